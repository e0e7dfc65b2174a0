"""Importing results, all or none: `plan` works out what a file would do, and `carry_out` stores that."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign import dates, names
from campaign.models import Version
from campaign.refusal import Refusal, counted, listed
from campaign.source import FileProblem, Source
from campaign.tabular import layout as tables
from encounters.importers import chat, result_rows, result_table
from encounters.importers.reading import Choices, Found, Reading
from encounters.ledger import record
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.ledger.record import Accepted, Dated
from encounters.ledger.repeats import Repeats
from encounters.models import Entry, LogLine
from encounters.presenters.receipts import has_one_player, misspelling_warning
from encounters.rules.notation import EXAMPLE

# Each look for a near name reads every player, so a file of strangers gets one only for its first few.
MOST_PLAYERS_COMPARED = 100


class NewGame(NamedTuple):
    """A result that will be recorded."""

    found: Found
    accepted: Accepted


class Skipped(NamedTuple):
    """A result that will not be recorded, and what it repeats, such as "game 7" or "line 3"."""

    found: Found
    repeats: str


class _Candidate(NamedTuple):
    """A result that has been read and dated, but not judged yet."""

    found: Found
    game: Dated


@dataclass
class Plan:
    """What importing would do. Nothing has been written."""

    source: Source
    reading: Reading
    new: list[NewGame] = field(default_factory=list)
    repeats: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)
    # Whether the new games all come after the last stored entry.
    at_the_end: bool = True
    # For a file with no dates: a hash of its games, by which it is known if it is imported again.
    fingerprint: str = ""

    @property
    def problems(self) -> list[FileProblem]:
        return [found.problem for found in self.reading.found if found.problem]

    def said(self) -> Iterator[str]:
        """What to tell the organiser, apart from the problems and the new games."""
        yield from self.reading.notes
        yield from (f"Passed over line {number}: {text}" for number, text in self.reading.passed_over)
        yield from (f"Skipped {found.place}: it repeats {what}." for found, what in self.repeats)
        yield from (f"Warning: {warning}" for warning in self.warnings)
        if self.new_players:
            yield f"New players: {listed(self.new_players, most=30)}."


def table_in(source: Source) -> tables.Layout | None:
    """The layout of a file that is a table of results. None means that it should be read as text."""
    return result_table.find_table(source)


def plan(book: ReadOnlyBook, source: Source, layout: tables.Layout | None, choices: Choices) -> Plan:
    """Reads a file and judges its games, writing nothing. `layout` is None for text."""
    cast = book.cast
    reading = (
        result_rows.read_rows(layout, cast, choices) if layout else chat.read_text(source, cast, choices)
    )
    if not reading.found and not choices.left_out:
        raise source.refusal(f"no results were found in it. One looks like this: {EXAMPLE}")
    made = Plan(source, reading)
    candidates = _with_dates(book, reading, choices)

    # A file with no dates takes the day of each import, so dates cannot show that its games are repeats.
    already_imported = 0
    if candidates and not _has_dates(reading):
        fingerprints = list(_fingerprints(book, candidates))
        made.fingerprint = fingerprints[-1]
        already_imported = _count_already_imported(book, fingerprints)

    repeats = Repeats(cast, [candidate.game for candidate in candidates])
    fresh = _skip_repeats(made, candidates, repeats, already_imported, choices.allow_repeats)
    if fresh:
        _judge(book, made, fresh, repeats)
    players = (side.player for new in made.new for side in new.accepted.game.report.sides)
    unknown = {names.key(name): name for name in players if not cast.player_named(name)}
    made.new_players = list(unknown.values())
    misspelt = (misspelling_warning(cast, name) for name in made.new_players[:MOST_PLAYERS_COMPARED])
    made.warnings += filter(None, misspelt)
    return made


def _has_dates(reading: Reading) -> bool:
    return any(found.date for found in reading.found)


def _with_dates(book: ReadOnlyBook, reading: Reading, choices: Choices) -> list[_Candidate]:
    """Settles the date of each result that was read. One whose date cannot be settled gets a problem instead."""
    order = choices.order or dates.order_shown_by(reading.dates)
    # In a file that dates its other games, a missing date is a slip and does not mean today.
    fallback = choices.date or (None if _has_dates(reading) else book.campaign.today())
    candidates = []
    for found in reading.found:
        if found.problem or not found.report:
            continue
        try:
            date = found.date.settle(order) if found.date else fallback
            if not date:
                raise Refusal("unreadable", "It has no date. Add one, or give a date for lines that lack it.")
            candidates.append(_Candidate(found, Dated(date, found.report)))
        except Refusal as refusal:
            found.refuse(refusal)
    return candidates


def _fingerprints(book: ReadOnlyBook, candidates: list[_Candidate]) -> Iterator[str]:
    """A hash of the first game, then of the first two, and so on. These are stored, so they must not change."""
    running = hashlib.sha256()
    for candidate in candidates:
        report = candidate.game.report
        sides = sorted(
            (book.cast.masters[side.master].number, names.key(side.player), str(side.stake), side.vp)
            for side in report.sides
        )
        running.update(repr((sides, report.soulstones)).encode())
        yield running.hexdigest()


def _count_already_imported(book: ReadOnlyBook, fingerprints: list[str]) -> int:
    """How many of a file's first games were the whole of an earlier import. Clubs add to one list each week."""
    imported = set(book.campaign.submissions.filter(answer__has_key="import").values_list("key", flat=True))
    return max(
        (count for count, fingerprint in enumerate(fingerprints, 1) if fingerprint in imported), default=0
    )


def _skip_repeats(
    made: Plan, candidates: list[_Candidate], repeats: Repeats, already_imported: int, allow_repeats: bool
) -> list[_Candidate]:
    """Returns the candidates that are new. Adds the others to the plan's repeats, and any doubts to its warnings."""
    fresh = []
    fresh_places = set()
    for index, candidate in enumerate(candidates):
        found, game = candidate
        original = "a game of an earlier import" if index < already_imported else repeats.same(game)
        # The rematch column excuses a repeat of a row above, but not a repeat of a game already recorded.
        is_rematch = found.rematch and original in fresh_places
        if original and not allow_repeats and not is_rematch:
            made.repeats.append(Skipped(found, original))
            continue
        if near := repeats.a_day_apart(game):
            made.warnings.append(f"The game in {found.place} is the same as {near}, a day apart.")
        if has_one_player(game):
            made.warnings.append(f"In {found.place}, {game.report.a.player} plays both sides.")
        repeats.add(game, found.place)
        fresh_places.add(found.place)
        fresh.append(candidate)
    return fresh


def _judge(book: ReadOnlyBook, made: Plan, candidates: list[_Candidate], repeats: Repeats) -> None:
    """Adds each legal game to the plan, in date order, and gives each illegal one its problem."""
    in_order = sorted(candidates, key=lambda candidate: candidate.game.date)
    judgement = record.judge(book, [candidate.game for candidate in in_order])
    made.at_the_end = judgement.at_the_end
    for (found, game), verdict in zip(in_order, judgement.verdicts, strict=True):
        if isinstance(verdict, Accepted):
            made.new.append(NewGame(found, verdict))
            continue
        if near := repeats.a_day_apart(game):
            verdict.message = f"This looks like {near}, a day apart. {verdict.message}"
        found.refuse(verdict)


def carry_out(book: Book, made: Plan, progress: record.Progress = iter) -> list[Entry]:
    """Stores a plan that has no problems, in the transaction in which it was made."""
    if not made.new:
        return []
    numbers = Version.take_numbers(book.campaign.pk, Entry.Kind.ENCOUNTER, len(made.new))
    summary = f"Imported {counted(len(numbers), 'game')} from {made.source.name}"
    line = book.log(LogLine.Action.IMPORTED, summary, details=f"Games {numbers[0]} to {numbers[-1]}")
    if made.fingerprint:
        book.campaign.submissions.update_or_create(
            key=made.fingerprint, defaults={"answer": {"import": line.at.isoformat()}}
        )
    judgement = record.Judgement([accepted for _, accepted in made.new], made.at_the_end)
    return record.store(book, judgement, numbers, line, progress)
