"""Taking a person's name out of every season of a campaign."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q

from campaign import names
from campaign.access import Access
from campaign.models import Campaign, Player, Role
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer, lock, perform
from campaign.services.rows import load
from encounters.ledger import people
from encounters.services.ledger_change import logged, open_book


class Namesake(NamedTuple):
    """The same person in another season, as an organiser of this one may know of them."""

    player: Player
    may_change: bool
    may_see: bool

    def __str__(self) -> str:
        return f"{self.player} in {self.season}"

    @property
    def season(self) -> str:
        return self.player.campaign.name if self.may_see else "a season for members only"


def anonymise(writer: Writer, player_id: int) -> Outcome:
    """In the writer's campaign alone."""
    with open_book(writer) as book:
        player = load(writer, Player, pk=player_id)
        people.anonymise(book, player)
        # The admin's own history keeps the name that a row had when it was edited.
        edits = LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(Player), object_id=player.pk
        )
        edits.update(object_repr=player.name)
        return Outcome(done=logged(book))


def anonymise_in_every_season(
    writer: Writer, player_id: int, organiser_id: int, spared: Collection[int] = ()
) -> Outcome:
    """Perform it outside any campaign: it locks each season itself.

    It warns of the seasons that the organiser may not change. `spared` are the keys of namesakes who are other people.
    """
    # In one order, so that two such changes cannot each hold a season that the other waits for.
    for season in seasons_around(_player(player_id).campaign):
        lock(season.pk)
    player = _player(player_id)
    others = [
        each for each in namesakes(player, User.objects.get(pk=organiser_id)) if each.player.pk not in spared
    ]
    outcome = perform(partial(anonymise, player_id=player.pk), player.campaign, writer.author).outcome
    for other in others:
        if other.may_change:
            perform(partial(anonymise, player_id=other.player.pk), other.player.campaign, writer.author)
            outcome.done.append(f"That is done in {other.season} too.")
        else:
            outcome.warnings.append(
                f"The name is still in {other.season}. Ask its organiser to anonymise it there."
            )
    return outcome


def _player(player_id: int) -> Player:
    if not (player := Player.objects.select_related("campaign").filter(pk=player_id).first()):
        raise Refusal("not-found", "That player is no longer in the campaign.")
    return player


def seasons_around(campaign: Campaign) -> list[Campaign]:
    """The campaign, and every one that led to it or followed from one of those. They are in the order of their keys."""
    found, newest = {campaign.pk: campaign}, [campaign]
    while newest:
        linked = Campaign.objects.filter(Q(previous__in=newest) | Q(sequels__in=newest))
        newest = list(linked.exclude(pk__in=found).distinct())
        found |= {season.pk: season for season in newest}
    return [found[pk] for pk in sorted(found)]


def namesakes(player: Player, organiser: User) -> Iterator[Namesake]:
    """The players of the other seasons who share a name or an alias with this one, or are tied to the same account."""
    accounts = player.campaign.memberships.filter(player=player).values("user")
    for season in seasons_around(player.campaign):
        if season == player.campaign:
            continue
        access = Access.of(organiser, season)
        tied = set(season.memberships.filter(user__in=accounts).values_list("player", flat=True))
        for other in season.players.all():
            if other.pk in tied or _spellings(other) & _spellings(player):
                yield Namesake(other, access.is_at_least(Role.ORGANISER), access.may_see(season))


def _spellings(player: Player) -> set[str]:
    """Players who were anonymised have none: they are numbered afresh in each season, and are not the same person."""
    if player.name.startswith(people.ANONYMOUS):
        return set()
    return {names.key(name) for name in (player.name, *names.split(player.aliases))}
