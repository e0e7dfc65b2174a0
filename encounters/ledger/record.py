"""Recording encounters, one or fifty thousand, by the same two steps: `judge` them, then `store` them."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from campaign import names
from campaign.models import Player, Version
from campaign.refusal import Refusal
from campaign.text import clean_name, clean_text
from encounters.ledger import derive, order, state
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.ledger.faults import check_figures, faults, first_to_refuse
from encounters.ledger.inserts import insert_models
from encounters.ledger.rehearsal import Rehearsal
from encounters.models import Entry, LogLine
from encounters.models.sides import Columns, GameSide, side_columns
from encounters.rules.control import victor
from encounters.rules.report import Report
from encounters.rules.values import SIDES, Effects, Encounter

# Explaining a refusal reads the whole board, and nobody mends more than this many at once.
MOST_REFUSALS = 1_000


class Dated(NamedTuple):
    """A game's report, and the day on which it was played."""

    date: dt.date
    report: Report


class Accepted(NamedTuple):
    """A game that is legal at its place, with what it does there."""

    game: Dated
    position: int
    event: Encounter
    effects: Effects


class Judgement(NamedTuple):
    # One for each game, in the order that they were given.
    verdicts: list[Accepted | Refusal]
    # Whether the games all come after the last stored entry, so that storing them needs no replay.
    at_the_end: bool


# Wraps the games as they are stored, so that a command can draw a progress bar.
Progress = Callable[[Sequence[Accepted]], Iterable[Accepted]]


def record(book: Book, game: Dated, before: Entry | None = None, reason: str = "") -> Entry:
    """Puts a game last on its day, or just `before` another entry of that day."""
    entry, _ = record_with_effects(book, game, before, reason)
    return entry


def record_with_effects(
    book: Book, game: Dated, before: Entry | None, reason: str = ""
) -> tuple[Entry, Effects]:
    """Like `record`, but also returns what the game did, which saves reading that back."""
    position = None
    if before:
        position = before.position
        order.make_room(book, position)
    judgement = judge(book, [game], position)
    (verdict,) = judgement.verdicts
    if isinstance(verdict, Refusal):
        raise verdict
    numbers = Version.take_numbers(book.campaign.pk, Entry.Kind.ENCOUNTER)
    (number,) = numbers
    summary = f"Recorded game {number}"
    line = book.log(LogLine.Action.RECORDED, summary, reason, kind=Entry.Kind.ENCOUNTER, number=number)
    (entry,) = store(book, judgement, numbers, line)
    return entry, verdict.effects


def judge(
    book: ReadOnlyBook,
    games: Sequence[Dated],
    position: int | None = None,
    before: Mapping[int, int] | None = None,
) -> Judgement:
    """Says of each game whether it is legal, and what it would do. It writes nothing.

    The games must be in date order. Each goes last on its day, unless `position` places a single game.
    `before` gives some games, by index, the position of a stored entry to go just before: see `placing`.
    Later games see the effects of the accepted ones before them, and none of the refused ones.
    """
    book.require_open()
    today = book.campaign.today()
    last = book.campaign.entries.values_list("position", flat=True).last() or state.START
    positions = list(_positions(book, games, last)) if position is None else [position]
    for index, taken in (before or {}).items():
        positions[index] = taken
    at_the_end = last < positions[0]
    rehearsal = Rehearsal(book.cast, None if at_the_end else positions[0], positions[-1])

    verdicts: list[Accepted | Refusal] = []
    refused = 0
    for game, place in zip(games, positions, strict=True):
        if refused >= MOST_REFUSALS:
            message = f"It was not checked, because {refused:,} games before it were refused."
            verdicts.append(Refusal("not-checked", message))
            continue
        try:
            order.check_date(game.date, today)
            verdicts.append(_try_game(book, rehearsal, game, place))
        except Refusal as refusal:
            # A traceback would keep its frames alive for as long as the verdict.
            verdicts.append(refusal.with_traceback(None))
            refused += 1
    return Judgement(verdicts, at_the_end)


def _try_game(book: ReadOnlyBook, rehearsal: Rehearsal, game: Dated, position: int) -> Accepted:
    """Plays one game at its position, or raises the first reason why it cannot be played there."""
    check_figures(game.report)
    rehearsal.advance_to(position)
    encounter = game.report.encounter()
    found = faults(book.cast, rehearsal.replay, game.date, encounter, rehearsal.held_since, position)
    if fault := first_to_refuse(found, lambda: _victory_stands(book, position)):
        raise fault
    encounter = encounter.played_on(rehearsal.replay.board)
    return Accepted(game, position, encounter, rehearsal.play(encounter, position))


def _victory_stands(book: ReadOnlyBook, position: int) -> bool:
    """Whether a winning share held at `position` ends the campaign. It does not if later entries take it away."""
    return is_won(book) or not book.campaign.entries.live().filter(position__gte=position).exists()


def is_won(book: ReadOnlyBook) -> bool:
    """Whether a Master holds the winning share at the end of the ledger."""
    end = state.replay_before(book.cast, None)
    return victor(end.board, end.rules) is not None


def store(
    book: Book,
    judgement: Judgement,
    numbers: range,
    line: LogLine,
    progress: Progress = iter,
    drafts: Sequence[Entry] | None = None,
) -> list[Entry]:
    """Saves the accepted games under these numbers, with their new players and everything derived from them.

    `drafts` are their entries, if `drafts.draft` built those before the lock.
    """
    accepted = [verdict for verdict in judgement.verdicts if isinstance(verdict, Accepted)]
    typed = players_in(accepted)
    add_players(book, typed)
    players = {name: book.cast.players_by_key[names.key(name)].pk for name in typed}
    entries = [unsaved(book, verdict) for verdict in accepted] if drafts is None else list(drafts)
    for batch in derive.batches(zip(entries, numbers, progress(accepted), strict=True)):
        for entry, number, verdict in batch:
            # These columns of a draft are known only now.
            report = verdict.game.report
            entry.number, entry.position, entry.recorded = number, verdict.position, line
            entry.a_player_id, entry.b_player_id = players[report.a.player], players[report.b.player]
        insert_models(Entry, [entry for entry, _, _ in batch])

    if judgement.at_the_end:
        rows = derive.Rows(book.cast)
        for entry, verdict in zip(entries, accepted, strict=True):
            rows.add(entry.pk, verdict.position, verdict.effects)
        derive.append(book, rows)
    else:
        stakes = {pk for entry in entries for pk in entry.territory_ids}
        derive.refresh(book, accepted[0].position, stakes)
    derive.tally(book, [derive.Counted(verdict.position, verdict.event, 1) for verdict in accepted])
    return entries


def unsaved(book: ReadOnlyBook, accepted: Accepted, **more: object) -> Entry:
    """The entry for an accepted game, not yet saved. `more` gives further columns."""
    columns = game_values(book, accepted.game) | more
    for letter, side, _ in accepted.event.sides():
        columns |= side_columns(letter, declined=side.declined, buff=buff_of(book, side.stake))
    return Entry(campaign=book.campaign, kind=Entry.Kind.ENCOUNTER, position=accepted.position, **columns)


def game_values(book: ReadOnlyBook, game: Dated) -> Columns:
    """A game as the columns of `GameValues`. Both its players must exist: see `add_players`."""
    report = game.report
    a, b = stored_sides(book, report)
    return {
        "date": game.date,
        "soulstones": report.soulstones,
        "conceded": report.conceded,
        "notes": clean_text(report.notes, "A note"),
        **a.columns(),
        **b.columns(),
    }


def stored_sides(book: ReadOnlyBook, report: Report) -> list[GameSide]:
    """A report's sides as they are stored: with primary keys for its players' names and stakes' numbers."""
    cast = book.cast
    sides = []
    for letter, side in zip(SIDES, report.sides, strict=True):
        player = cast.players_by_key[names.key(side.player)]
        stake_id = None if side.stake is None else cast.territories[side.stake].pk
        sides.append(GameSide(letter, side.master, player.pk, stake_id, side.vp))
    return sides


def buff_of(book: ReadOnlyBook, stake: int | None) -> str:
    return "" if stake is None else book.cast.territories[stake].buff


def players_in(games: Iterable[Accepted]) -> list[str]:
    """Each spelling of a player's name in these games, once, in order."""
    return list(dict.fromkeys(side.player for each in games for side in each.game.report.sides))


def add_players(book: Book, typed: Iterable[str]) -> None:
    """Creates a player for each of these names that the campaign does not know yet."""
    if not (players := new_players(book, typed)):
        return
    numbers = Version.take_numbers(book.campaign.pk, Player.page, len(players))
    for player, number in zip(players, numbers, strict=True):
        player.number = number
    for player in Player.objects.bulk_create(players):
        book.cast.players[player.pk] = player
        book.cast.players_by_key[player.key] = player


def new_players(book: ReadOnlyBook, typed: Iterable[str]) -> list[Player]:
    """A player for each of these names that the campaign does not know yet, unsaved and with no number."""
    names_by_key: dict[str, str] = {}
    for name in typed:
        if not book.cast.player_named(name):
            names_by_key.setdefault(names.key(name), clean_name(name, "A player's name"))
    if not all(names_by_key.values()):
        raise Refusal("unreadable", "A player is missing. Say who played each Master.")
    return [Player(campaign=book.campaign, name=name, key=key) for key, name in names_by_key.items()]


def _positions(book: ReadOnlyBook, games: Sequence[Dated], last: int) -> Iterator[int]:
    """The position of each game, which goes last on its day. `last` is the ledger's last position."""
    first_day, last_day = games[0].date, games[-1].date
    taken: Iterable[int]
    if last >= order.day_end(first_day):
        span = book.campaign.entries.filter(
            position__gte=order.day_start(first_day), position__lt=order.day_end(last_day)
        )
        taken = span.values_list("position", flat=True)
    else:
        # Nothing is stored after the first game's day, so only the last entry can share a day with a game.
        taken = [last] if last else []
    next_free = {order.date_at(position): position + 1 for position in taken}
    for game in games:
        position = next_free.get(game.date, order.day_start(game.date))
        next_free[game.date] = position + 1
        yield position
