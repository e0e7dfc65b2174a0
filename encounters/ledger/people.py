"""Retiring a Master; merging, anonymising and deleting people."""

import datetime as dt

from campaign import names
from campaign.dates import spoken
from campaign.models import Master, Player
from campaign.refusal import Refusal
from encounters.ledger import decrees, order, state
from encounters.ledger.book import Book
from encounters.ledger.deletion import is_part_of_history
from encounters.ledger.scrubbing import Scrubber, scrub_campaign
from encounters.models import Entry, LogLine, Revision, WaitingGame
from encounters.rules.values import Act, Decree


def retire(
    book: Book, master: Master, date: dt.date, act: Act | None, heir: Master | None, reason: str
) -> None:
    """Retires a Master from `date`. Their land stays theirs (no `act`), is released, or is granted to the heir."""
    book.require_open()
    if retired_on := _retired_on(master):
        raise Refusal("master-retired", f"{master} already retired on {spoken(retired_on)}.")
    order.check_date(date, book.campaign.today())
    if act == Act.GRANT and heir in (None, master):
        raise Refusal("unknown-master", "Choose another Master to receive the land.", "heir")
    later = state.games(book.campaign).involving(master).filter(date__gt=date).last()
    if later:
        raise Refusal(
            "has-history",
            f"{master} played {later} on {spoken(later.date)}. Choose that date or a later one.",
            "date",
        )
    if act:
        land = state.board_before(book.cast, order.day_end(date)).land_of(master.pk)
        receiver = heir.pk if heir and act == Act.GRANT else None
        acts = [Decree(act, number, receiver) for number in land]
        decrees.issue(book, date, acts, reason or f"{master} retired")
    Master.objects.filter(pk=master.pk).update(retired_on=date)
    book.cast.forget()
    book.log(LogLine.Action.DECREED, f"{master} retired on {spoken(date)}", reason)


def bring_back(book: Book, master: Master) -> None:
    book.require_open()
    if not _retired_on(master):
        raise Refusal("not-retired", f"{master} is not retired, so there is nothing to do.")
    Master.objects.filter(pk=master.pk).update(retired_on=None)
    book.cast.forget()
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
    for games in (Entry.objects, Revision.objects, WaitingGame.objects):
        games.filter(a_player=player).update(a_player=into)
        games.filter(b_player=player).update(b_player=into)
    book.campaign.waiting.filter(reported_by=player).update(reported_by=into)
    if not book.campaign.memberships.filter(player=into).exists():
        book.campaign.memberships.filter(player=player).update(player=into)
    into.aliases = "; ".join(names.split(f"{into.aliases};{player.name};{player.aliases}"))
    into.save()
    book.log(LogLine.Action.SET_UP, f"Merged the player {player} into {into}")
    player.delete()
    book.cast.forget()


def anonymise(book: Book, player: Player) -> None:
    """Renames a player, and takes their names out of every note, reason and log line."""
    _reload(player)
    campaign = book.campaign
    memberships = campaign.memberships.filter(player=player)
    usernames = memberships.values_list("user__username", flat=True)
    spellings = [player.name, *names.split(player.aliases), *usernames]
    memberships.update(player=None)

    player.name, player.aliases = _anonymous_name(book, player), ""
    player.save()
    staying = [*campaign.players.values_list("name", flat=True), *book.cast.names.values()]
    scrub_campaign(campaign, Scrubber(spellings, staying, replacement=player.name))
    book.cast.forget()
    book.log(LogLine.Action.SET_UP, f"Anonymised {player}")


def _anonymous_name(book: Book, player: Player) -> str:
    """`Former player 7`, with letters added if another player already has that name."""
    others = book.campaign.players.exclude(pk=player.pk)
    name = f"Former player {player.number}"
    while others.filter(key=names.key(name)).exists():
        name += "a"
    return name


def check_removable(person: Master | Player) -> None:
    """Refuses someone whom the campaign's history names. It only reads, so it needs no lock."""
    if not is_part_of_history(person):
        return
    advice = (
        "You can anonymise them, or merge them with another player. If they have left, retire their Master."
        if isinstance(person, Player)
        else "You can retire them instead. If they only hold land at the start, change the opening position."
    )
    message = f"{person} is part of the campaign's history, so cannot be deleted. {advice}"
    raise Refusal("has-history", message)


def remove(book: Book, person: Master | Player) -> None:
    """Deletes someone whom nothing in the ledger names."""
    check_removable(person)
    person.delete()
    book.cast.forget()
