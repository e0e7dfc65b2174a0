"""Recording encounters, one or fifty thousand, by the same steps."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaign import names
from campaign.dates import spoken
from campaign.models import Player, Version
from campaign.refusal import Refusal
from campaign.text import clean_name, clean_text
from encounters.ledger import derive, order, state
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.ledger.faults import check_figures, faults, since_at
from encounters.models import Entry, LogLine
from encounters.rules.control import victor
from encounters.rules.legality import Code
from encounters.rules.report import Report
from encounters.rules.values import SIDES, Effects, Encounter

# Explaining a refusal reads the whole board, and nobody mends more than this many at once.
MOST_REFUSALS = 1_000
Progress = Callable[[Sequence[Any]], Iterable[Any]]


class Dated(NamedTuple):
    date: dt.date
    report: Report


class Accepted(NamedTuple):
    """A game that is legal at its place, with what it does there."""

    game: Dated
    position: int
    event: Encounter
    effects: Effects


class Judgement(NamedTuple):
    verdicts: list[Accepted | Refusal]
    at_the_end: bool


def record(book: Book, game: Dated, before: Entry | None = None, reason: str = "") -> Entry:
    """Puts a game last on its day, or just `before` another entry of that day."""
    return record_with_effects(book, game, before, reason)[0]


def record_with_effects(
    book: Book, game: Dated, before: Entry | None, reason: str = ""
) -> tuple[Entry, Effects]:
    position = None
    if before:
        position = before.position
        order.make_room(book, position)
    judgement = judge(book, [game], position)
    if isinstance(verdict := judgement.verdicts[0], Refusal):
        raise verdict
    number = Version.take_numbers(book.campaign.pk, Entry.Kind.ENCOUNTER)
    line = book.log(
        LogLine.Action.RECORDED,
        f"Recorded game {number[0]}",
        reason,
        kind=Entry.Kind.ENCOUNTER,
        number=number[0],
    )
    return store(book, judgement, number, line)[0], verdict.effects


def judge(book: ReadOnlyBook, games: Sequence[Dated], position: int | None = None) -> Judgement:
    """Tries games, given in date order, each at its own place. It writes nothing, and passes over a refused one."""
    book.require_open()
    campaign, cast, today = book.campaign, book.cast, book.campaign.today()
    last = campaign.entries.values_list("position", flat=True).last() or state.START
    positions = list(_positions(book, games, last)) if position is None else [position]
    at_the_end = last < positions[0]

    def live(**where: int) -> QuerySet[Entry]:
        return campaign.entries.filter(void=False, **where)

    start = None if at_the_end else positions[0]
    replay = state.replay_before(cast, start)
    between = (
        []
        if at_the_end
        else list(cast.events(live(position__gte=positions[0], position__lt=positions[-1])))[::-1]
    )
    stored_since = since_at(cast, start)
    moved_on: dict[int, str] = {}

    def since(territory: int) -> str:
        if territory not in moved_on:
            moved_on[territory] = stored_since(territory)
        return moved_on[territory]

    def play(event: Any, at: int) -> Effects:
        effects = replay.play(event)
        for change in effects.changes:
            if not change.before or change.before.holder != change.after.holder:
                moved_on[change.territory] = spoken(order.date_at(at))
        return effects

    verdicts: list[Accepted | Refusal] = []
    refused = 0
    for game, place in zip(games, positions, strict=True):
        if refused >= MOST_REFUSALS:
            verdicts.append(
                Refusal(
                    "not-checked", f"It was not checked, because {refused:,} games before it were refused."
                )
            )
            continue
        while between and between[-1][1] < place:
            _, at, earlier = between.pop()
            play(earlier, at)
        event = game.report.encounter()
        try:
            order.check_date(game.date, today)
            check_figures(game.report)
            for fault in faults(cast, replay, game.date, event, since):
                if fault.code != Code.CAMPAIGN_WON or is_won(book) or not live(position__gt=place).exists():
                    raise fault
        except Refusal as refusal:
            verdicts.append(refusal.with_traceback(None))
            refused += 1
            continue
        a, b = (
            s._replace(declined=s.stake is None and not replay.board.is_landless(s.master)) for s in event[:2]
        )
        event = event._replace(a=a, b=b)
        verdicts.append(Accepted(game, place, event, play(event, place)))
    return Judgement(verdicts, at_the_end)


def is_won(book: ReadOnlyBook) -> bool:
    """A winning share held part-way through, and lost again later, is no victory."""
    end = state.replay_before(book.cast, None)
    return victor(end.board, end.rules) is not None


def store(
    book: Book, judgement: Judgement, numbers: range, line: LogLine, progress: Progress = iter
) -> list[Entry]:
    accepted = [verdict for verdict in judgement.verdicts if isinstance(verdict, Accepted)]
    add_players(book, (side.player for each in accepted for side in each.game.report[:2]))
    entries: list[Entry] = []
    for number, each in zip(numbers, progress(accepted), strict=True):
        entry = unsaved(book, each, number=number, recorded=line)
        entries.append(entry)
        if len(entries) % derive.BATCH == 0:
            Entry.objects.bulk_create(entries[-derive.BATCH :])
    Entry.objects.bulk_create(entries[len(entries) - len(entries) % derive.BATCH :])

    if judgement.at_the_end:
        rows = derive.Rows(book.cast)
        for entry, each in zip(entries, accepted, strict=True):
            rows.add(entry.pk, each.position, each.effects)
        derive.append(book, rows)
    else:
        stakes = {entry.side(letter, "stake_id") for entry in entries for letter in SIDES}
        derive.refresh(book, accepted[0].position, stakes - {None})
    derive.count(book, ((each.event, 1) for each in accepted))
    return entries


def unsaved(book: ReadOnlyBook, accepted: Accepted, **more: Any) -> Entry:
    values = game_values(book, accepted.game) | more
    for letter, side, _ in accepted.event.sides():
        values |= {f"{letter}_declined": side.declined, f"{letter}_buff": buff_of(book, side.stake)}
    return Entry(campaign=book.campaign, kind=Entry.Kind.ENCOUNTER, position=accepted.position, **values)


def game_values(book: ReadOnlyBook, game: Dated) -> dict[str, Any]:
    """A report as the columns of `GameValues`. Its players have been added."""
    report, cast = game.report, book.cast
    found = {
        "date": game.date,
        "soulstones": report.soulstones,
        "conceded": report.conceded,
        "notes": clean_text(report.notes, "A note"),
    }
    for letter, side in zip(SIDES, (report.a, report.b), strict=True):
        found |= {
            f"{letter}_master_id": side.master,
            f"{letter}_player_id": cast.players_by_key[names.key(side.player)].pk,
            f"{letter}_stake_id": None if side.stake is None else cast.territories[side.stake].pk,
            f"{letter}_vp": side.vp,
        }
    return found


def buff_of(book: ReadOnlyBook, stake: int | None) -> str:
    return "" if stake is None else book.cast.territories[stake].buff


def add_players(book: Book, typed: Iterable[str]) -> None:
    cast = book.cast
    new: dict[str, str] = {}
    for name in typed:
        if not cast.player_named(name):
            new.setdefault(names.key(name), clean_name(name, "A player's name"))
    if not all(new.values()):
        raise Refusal("unreadable", "A player is missing. Say who played each Master.")
    if new:
        numbers = Version.take_numbers(book.campaign.pk, Player.page, len(new))
        for player in Player.objects.bulk_create(
            Player(campaign=book.campaign, name=name, key=key, number=number)
            for (key, name), number in zip(new.items(), numbers, strict=True)
        ):
            cast.players[player.pk] = cast.players_by_key[player.key] = player


def _positions(book: ReadOnlyBook, games: Sequence[Dated], last: int) -> Iterator[int]:
    """Each game goes last on its day. `last` is the ledger's last position."""
    days = (order.day_start(games[0].date), order.day_end(games[-1].date))
    taken: Iterable[int] = [last] if last else []
    if last >= order.day_end(games[0].date):
        taken = book.campaign.entries.filter(position__gte=days[0], position__lt=days[1]).values_list(
            "position", flat=True
        )
    free = {order.date_at(position): position + 1 for position in taken}
    for game in games:
        position = free.get(game.date, order.day_start(game.date))
        free[game.date] = position + 1
        yield position
