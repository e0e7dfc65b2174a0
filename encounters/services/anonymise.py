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
from campaign.models import Campaign, Master, Player, Role
from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer, lock, perform
from campaign.services.rows import load
from encounters.ledger import battle_reports, people
from encounters.ledger.scrubbing import ANONYMOUS
from encounters.services.ledger_change import logged, open_book


class OtherSeason(NamedTuple):
    """A season before or after a player's own, as an organiser of theirs may know of it."""

    campaign: Campaign
    # Its players who seem to be the same person.
    namesakes: list[Player]
    may_change: bool
    may_see: bool

    def __str__(self) -> str:
        return self.campaign.name if self.may_see else "a season for members only"


def anonymise(writer: Writer, player_id: int, other_names: Collection[str] = ()) -> Outcome:
    """In the writer's campaign alone. `other_names` are what the person is called in other seasons."""
    with open_book(writer) as book:
        player = load(writer, Player, pk=player_id)
        named_after = _masters_named_after(player)
        people.anonymise(book, player, other_names)
        # The admin's own history keeps the name that a row had when it was edited.
        players = ContentType.objects.get_for_model(Player)
        LogEntry.objects.filter(content_type=players, object_id=player.pk).update(object_repr=player.name)
        warnings = [
            f"The name may still be in that of the Master {master}. Edit them." for master in named_after
        ]
        return Outcome(done=logged(book), warnings=warnings)


def _masters_named_after(player: Player) -> list[Master]:
    """Separate crews with a name such as "Mo's Seamus". Reports use those names, so they are not changed unasked."""
    words = {word for name in _names(player) for word in names.words(name) if len(word) > 1}
    words |= {f"{word}s" for word in words}
    crews = player.campaign.masters.exclude(crew_of=None)
    return [crew for crew in crews if words.intersection(names.words(crew.name))]


def scrub_names(writer: Writer, spellings: Collection[str]) -> Outcome:
    """For a season in which the person is no player, but may be named in a ruling or a note."""
    with open_book(writer) as book:
        people.scrub_names(book, spellings)
    return Outcome()


def delete_uploads(writer: Writer, account_ids: Collection[int]) -> Outcome:
    """For a season in which the person may have been an organiser, and no player."""
    battle_reports.delete_photos(writer.campaign, writer.campaign.photos.filter(account__in=account_ids))
    return Outcome()


def anonymise_in_every_season(
    writer: Writer, player_id: int, organiser_id: int, spared: Collection[int] = ()
) -> Outcome:
    """Perform it outside any campaign: it locks each season itself.

    It warns of the seasons that the organiser may not change. `spared` are the keys of namesakes who are other people.
    """
    # In one order, so that two such changes cannot each hold a season that the other waits for.
    for campaign in seasons_around(_player(player_id).campaign):
        lock(campaign.pk)
    player = _player(player_id)
    seasons = list(other_seasons(player, User.objects.get(pk=organiser_id), spared))
    spellings = {
        name
        for each in (player, *(other for season in seasons for other in season.namesakes))
        for name in _names(each)
    }
    accounts = list(player.campaign.memberships.filter(player=player).values_list("user", flat=True))
    outcome = perform(
        partial(anonymise, player_id=player.pk, other_names=spellings), player.campaign, writer.author
    ).outcome
    for season in seasons:
        if season.may_change:
            # Their account may have put pictures on that season's notices, even if they did not play in it.
            perform(partial(delete_uploads, account_ids=accounts), season.campaign, writer.author)
        if not season.may_change:
            is_there = "is still" if season.namesakes else "may still be"
            outcome.warnings.append(
                f"The name {is_there} in {season}. Ask its organiser to take it out there."
            )
        elif season.namesakes:
            for other in season.namesakes:
                perform(
                    partial(anonymise, player_id=other.pk, other_names=spellings),
                    season.campaign,
                    writer.author,
                )
            outcome.done.append(f"That is done in {season} too.")
        else:
            perform(partial(scrub_names, spellings=spellings), season.campaign, writer.author)
    return outcome


def _player(player_id: int) -> Player:
    if not (player := Player.objects.select_related("campaign").filter(pk=player_id).first()):
        raise Refusal("not-found", "That player is no longer in the campaign.")
    return player


def seasons_around(campaign: Campaign) -> list[Campaign]:
    """The campaign, and every one that led to it or followed from one of those, in the order of their keys."""
    found, newest = {campaign.pk: campaign}, [campaign]
    while newest:
        linked = Campaign.objects.filter(Q(previous__in=newest) | Q(sequels__in=newest))
        newest = list(linked.exclude(pk__in=found).distinct())
        found |= {season.pk: season for season in newest}
    return [found[pk] for pk in sorted(found)]


def other_seasons(player: Player, organiser: User, spared: Collection[int] = ()) -> Iterator[OtherSeason]:
    """A namesake shares a name or an alias with the player, or is tied to the same account."""
    accounts = player.campaign.memberships.filter(player=player).values("user")
    keys = set(map(names.key, _names(player)))
    for season in seasons_around(player.campaign):
        if season == player.campaign:
            continue
        access = Access.of(organiser, season)
        tied = set(season.memberships.filter(user__in=accounts).values_list("player", flat=True))
        namesakes = [
            other
            for other in season.players.exclude(pk__in=spared)
            if other.pk in tied or not keys.isdisjoint(map(names.key, _names(other)))
        ]
        yield OtherSeason(season, namesakes, access.is_at_least(Role.ORGANISER), access.may_see(season))


def _names(player: Player) -> list[str]:
    """A player who was anonymised has none: each season numbers them afresh, so one name may be two people's."""
    return [] if player.name.startswith(ANONYMOUS) else [player.name, *names.split(player.aliases)]
