"""Retiring a Master; merging, anonymising and deleting people."""

import datetime as dt
from collections.abc import Collection
from itertools import count, product
from string import ascii_lowercase

from campaign import limits, names
from campaign.models import Master, Player, Version
from campaign.refusal import Refusal, listed
from encounters.ledger import battle_reports, challenges, decrees, nights, removal, retirements, state
from encounters.ledger.book import Book
from encounters.ledger.scrubbing import ANONYMOUS, STRANGER, Scrubber, scrub_campaign
from encounters.models import Entry, LogLine, Revision, WaitingGame
from encounters.rules.values import Act, Retirement


def retire(
    book: Book, master: Master, date: dt.date, act: Act | None, heir: Master | None, reason: str
) -> None:
    """Retires a Master from `date`. Their land stays theirs (no `act`), is released, or is granted to the heir."""
    book.cast.forget()
    decrees.issue(
        book, date, [retirement_of(master.pk, act, heir.pk if heir else None)], reason or f"{master} retired"
    )


def retirement_of(master_id: int, act: Act | None, heir_id: int | None) -> Retirement:
    """From a choice about the land, as `retire` takes it."""
    if act == Act.GRANT and heir_id is None:
        raise Refusal("unknown-master", "Choose another Master to receive the land.", "heir")
    return Retirement(master_id, heir_id if act == Act.GRANT else None, keeps_land=act is None)


def bring_back(book: Book, master: Master) -> None:
    """Lets a retired Master play again. Their land stays where it went."""
    book.require_open()
    if not _retired_on(master):
        raise Refusal("not-retired", f"{master} is not retired, so there is nothing to do.")
    state.retirements_in_force(master).update(came_back=True)
    retirements.mark(book, master)
    book.log(LogLine.Action.DECREED, f"{master} came out of retirement")


def _retired_on(master: Master) -> dt.date | None:
    """The stored date of retirement. `master` itself may have been loaded before the lock was taken."""
    try:
        return Master.objects.values_list("retired_on", flat=True).get(pk=master.pk)
    except Master.DoesNotExist:
        raise Refusal("not-found", f"{master} is no longer in this campaign.") from None


def _reload(player: Player) -> None:
    """Reads the player again, so that saving them cannot write back a name or aliases that have since changed."""
    try:
        player.refresh_from_db()
    except Player.DoesNotExist:
        # The message does not name them: the name in hand may have been anonymised since.
        raise Refusal("not-found", "That player has since been merged with another, or deleted.") from None


def merge(book: Book, player: Player, into: Player) -> None:
    """Makes two players one: `into` takes over the games of `player`, and gains their names as aliases."""
    if player == into:
        raise Refusal("unreadable", "Choose another player to merge with.", "into")
    _reload(player)
    _reload(into)
    aliases = _merged_aliases(player, into)
    for games in (Entry.objects, Revision.objects, WaitingGame.objects):
        games.filter(a_player=player).update(a_player=into)
        games.filter(b_player=player).update(b_player=into)
    book.campaign.masters.filter(played_by=player).update(played_by=into)
    book.campaign.awards.filter(player=player).update(player=into)
    nights.merge_players(book.cast, player, into)
    challenges.merge_players(book.cast, player, into)
    battle_reports.merge_players(player, into)
    book.campaign.waiting.filter(reported_by=player).update(reported_by=into)
    book.campaign.dropped_reports.filter(reported_by=player).update(reported_by=into)
    book.campaign.dropped_reports.filter(opponent=player).update(opponent=into)
    if not book.campaign.memberships.filter(player=into).exists():
        book.campaign.memberships.filter(player=player).update(player=into)
    into.aliases = aliases
    into.save()
    book.log(LogLine.Action.SET_UP, f"Merged the player {player} into {into}")
    player.delete()
    book.cast.forget()


def _merged_aliases(player: Player, into: Player) -> str:
    """Refuses too long a list: dropping a name would leave it behind in the notes if they were anonymised."""
    aliases = "; ".join(dict.fromkeys(names.split(f"{into.aliases};{player.name};{player.aliases}")))
    if len(aliases) > limits.TEXT:
        raise Refusal(
            "limit",
            f"Together, {player} and {into} would have {len(aliases):,} characters of aliases, and a player can "
            f"have at most {limits.TEXT:,}. Remove some of their aliases first.",
            "into",
        )
    return aliases


def anonymise(book: Book, player: Player, other_names: Collection[str] = ()) -> None:
    """Renames a player, and takes their names, `other_names` too, out of every text. Their uploads go."""
    _reload(player)
    campaign = book.campaign
    memberships = campaign.memberships.filter(player=player)
    usernames = memberships.values_list("user__username", flat=True)
    spellings = [player.name, *names.split(player.aliases), *usernames]
    battle_reports.delete_photos(campaign, battle_reports.uploads_of(player))
    memberships.update(player=None)

    player.name, player.aliases = _anonymous_name(book, player), ""
    player.save()
    book.cast.forget()
    _scrub(book, [*spellings, *_nobodys(book, other_names)], player.name)
    book.log(LogLine.Action.SET_UP, f"Anonymised {player}")


def scrub_names(book: Book, spellings: Collection[str]) -> None:
    """Takes the names of someone who is no player here out of every text."""
    if unclaimed := _nobodys(book, spellings):
        _scrub(book, unclaimed, STRANGER)
        Version.touch(book.campaign.pk)


def _nobodys(book: Book, spellings: Collection[str]) -> list[str]:
    """Those that are not the name or an alias of a player who stays."""
    return [name for name in spellings if not book.cast.player_named(name)]


def _scrub(book: Book, spellings: Collection[str], replacement: str) -> None:
    staying = [*(player.name for player in book.cast.players.values()), *book.cast.names.values()]
    scrub_campaign(book.campaign, Scrubber(spellings, staying, replacement))


def _anonymous_name(book: Book, player: Player) -> str:
    """`Former player 7`, with letters added if another player already has that name."""
    others = book.campaign.players.exclude(pk=player.pk)
    taken = set(others.values_list("key", flat=True))
    endings = ("".join(letters) for length in count() for letters in product(ascii_lowercase, repeat=length))
    choices = (f"{ANONYMOUS} {player.number}{ending}" for ending in endings)
    return next(name for name in choices if names.key(name) not in taken)


def check_removable(person: Master | Player) -> None:
    """Refuses someone whom the campaign's history or its final standings name. It only reads, so it needs no lock."""
    for refusal in removal.refusals([person]):
        raise refusal


def links_lost_with(person: Master | Player) -> str:
    """A sentence about the Masters who are linked to someone who is to be deleted. Empty if there are none."""
    if isinstance(person, Player):
        masters = listed([master.name for master in person.masters.all()])
        return masters and f"{masters} will have no usual player."
    crews = listed([crew.name for crew in person.crews.all()])
    return crews and f"{crews} will stay, but no longer as a separate crew of theirs."


def remove(book: Book, person: Master | Player) -> None:
    """Deletes someone whom nothing in the ledger names."""
    check_removable(person)
    nights.withdraw_deleted(book.cast, [person])
    person.delete()
    book.cast.forget()
