"""Retiring a Master; merging, anonymising and deleting people."""

import datetime as dt
import re
from collections.abc import Callable
from typing import Any

from django.db.models import Q

from campaign import names
from campaign.dates import spoken
from campaign.models import Master, Player
from campaign.refusal import Refusal
from encounters.ledger import decrees, order, state
from encounters.ledger.book import Book
from encounters.ledger.deletion import is_part_of_history
from encounters.models import Entry, LogLine, Revision, WaitingGame
from encounters.rules.values import SIDES, Act, Decree


def retire(
    book: Book, master: Master, date: dt.date, act: Act | None, heir: Master | None, reason: str
) -> None:
    """Their land stays (no `act`), is released, or is granted to the heir."""
    book.require_open()
    if retired_on := _retired_on(master):
        raise Refusal("master-retired", f"{master} already retired on {spoken(retired_on)}.")
    order.check_date(date, book.campaign.today())
    if act == Act.GRANT and heir in (None, master):
        raise Refusal("unknown-master", "Choose another Master to receive the land.", "heir")
    later = state.games(book.campaign).filter(Q(a_master=master) | Q(b_master=master), date__gt=date).last()
    if later:
        raise Refusal(
            "has-history",
            f"{master} played {later} on {spoken(later.date)}. Choose that date or a later one.",
            "date",
        )
    if act:
        land = state.board_before(book.cast, order.day_end(date)).land_of(master.pk)
        acts = [Decree(act, number, heir.pk if heir and act == Act.GRANT else None) for number in land]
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
    """`into` takes over the games, and answers to the other name from now on."""
    if player == into:
        raise Refusal("unreadable", "Choose another player to merge with.", "into")
    _reload(player)
    _reload(into)
    models: list[Any] = [Entry, Revision, WaitingGame]
    for model in models:
        for letter in SIDES:
            model.objects.filter(**{f"{letter}_player": player}).update(**{f"{letter}_player": into})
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
    account = campaign.memberships.filter(player=player)
    spellings = [player.name, *names.split(player.aliases), *account.values_list("user__username", flat=True)]
    account.update(player=None)
    player.name, player.aliases = f"Former player {player.number}", ""
    while campaign.players.filter(key=names.key(player.name)).exclude(pk=player.pk).exists():
        player.name += "a"
    player.save()
    others = [p.name for p in campaign.players.all()] + list(book.cast.names.values())
    # Longest first, and with the names that stay: anonymising "Jon" leaves "Jon B" whole.
    ordered = sorted({*spellings, *others}, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, ordered))})(?!\w)", re.IGNORECASE)
    gone = {names.key(spelling) for spelling in spellings}

    def is_theirs(word: str) -> bool:
        # A player called Will or May is not every "will" and "may".
        return names.key(word) in gone and (" " in word or word in spellings or not word.islower())

    def scrubbed(text: str) -> str:
        return pattern.sub(lambda found: player.name if is_theirs(found[0]) else found[0], text)

    texts: list[tuple[Any, tuple[str, ...]]] = [
        (campaign.entries.all(), ("notes",)),
        (Revision.objects.filter(entry__campaign=campaign), ("notes",)),
        (campaign.waiting.all(), ("notes", "author", "dispute")),
        (campaign.rulings.all(), ("subject", "question", "answer")),
        (campaign.log.all(), ("summary", "reason", "details", "author")),
    ]
    for rows, columns in texts:
        for column in columns:
            for pk, text in rows.exclude(**{column: ""}).values_list("pk", column):
                if (clean := scrubbed(text)) != text:
                    rows.filter(pk=pk).update(**{column: clean})
    for sheet in campaign.sheets.all():
        for event in (event for event in sheet.events if event["do"] == "finish"):
            event |= {f"{side}_player": scrubbed(event[f"{side}_player"]) for side in SIDES}
            sheet.save(update_fields=["events"])
    for kept in campaign.submissions.filter(answer__has_key="body"):
        kept.answer["body"] = _throughout(kept.answer["body"], scrubbed)
        kept.save()
    book.cast.forget()
    book.log(LogLine.Action.SET_UP, f"Anonymised {player}")


def _throughout(value: Any, change: Callable[[str], str]) -> Any:
    """Changes every text in an answer that is kept for the API's retries."""
    if isinstance(value, dict):
        return {key: _throughout(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [_throughout(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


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
