"""Importing results, all or none."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from campaign import dates, names
from campaign.models import Version
from campaign.refusal import Refusal, counted, listed
from campaign.source import FileProblem, Source
from campaign.tabular import layout as tables
from campaign.tabular.workbook import is_workbook
from encounters.importers import chat, result_rows
from encounters.importers.reading import Choices, Found, Reading
from encounters.ledger import record
from encounters.ledger.book import Book
from encounters.ledger.record import Accepted, Dated
from encounters.ledger.repeats import Repeats
from encounters.models import Entry, LogLine
from encounters.rules.notation import EXAMPLE

# A first line that matches this many headers is a table's, and no chatter.
HEADERS_OF_A_TABLE = 3


@dataclass
class Plan:
    """What importing would do. Nothing has been written."""

    source: Source
    reading: Reading
    new: list[tuple[Found, Accepted]] = field(default_factory=list)
    repeats: list[tuple[Found, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    new_players: list[str] = field(default_factory=list)
    at_the_end: bool = True
    fingerprint: str = ""

    @property
    def problems(self) -> list[FileProblem]:
        return [found.problem for found in self.reading.found if found.problem]

    def said(self) -> Iterator[str]:
        yield from self.reading.notes
        yield from (f"Passed over line {number}: {text}" for number, text in self.reading.passed_over)
        yield from (f"Skipped {found.place}: it repeats {what}." for found, what in self.repeats)
        yield from self.warnings
        if self.new_players:
            yield f"New players: {listed(self.new_players, most=30)}."


def table_in(source: Source) -> tables.Layout | None:
    layout = tables.find(source, result_rows.COLUMNS)
    return layout if is_workbook(source) or len(layout.found) >= HEADERS_OF_A_TABLE else None


def plan(book: Book, source: Source, layout: tables.Layout | None, choices: Choices) -> Plan:
    """`layout` is None for text."""
    cast = book.cast
    reading = (
        result_rows.read_rows(layout, cast, choices) if layout else chat.read_text(source, cast, choices)
    )
    if not reading.found and not choices.left_out:
        raise source.refusal(f"no results were found in it. One looks like this: {EXAMPLE}")
    made = Plan(source, reading)
    games = _dated(reading, choices, book)
    remembered = _remembered(book, made, games) if not any(found.date for found in reading.found) else 0
    repeats = Repeats(cast, [game for _, game in games])
    fresh, places = [], set[str]()
    for index, (found, game) in enumerate(games):
        what = "a game of an earlier import" if index < remembered else repeats.same(game)
        if what and not choices.allow_repeats and not (found.rematch and what in places):
            made.repeats.append((found, what))
            continue
        if near := repeats.a_day_apart(game):
            made.warnings.append(f"Warning: {found.place} is the same game as {near}, a day apart.")
        if names.key(game.report.a.player) == names.key(game.report.b.player):
            made.warnings.append(f"Warning: in {found.place}, {game.report.a.player} plays both sides.")
        repeats.add(game, found.place)
        places.add(found.place)
        fresh.append((found, game))
    if fresh:
        fresh.sort(key=lambda each: each[1].date)
        verdicts, made.at_the_end = record.judge(book, [game for _, game in fresh])
        for (found, game), verdict in zip(fresh, verdicts, strict=True):
            if isinstance(verdict, Refusal):
                if near := repeats.a_day_apart(game):
                    verdict.message = f"This looks like {near}, a day apart. {verdict.message}"
                found.refuse(verdict)
            else:
                made.new.append((found, verdict))
    typed = (side.player for _, each in made.new for side in each.game.report[:2])
    made.new_players = list({names.key(name): name for name in typed if not cast.player_named(name)}.values())
    return made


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


def _dated(reading: Reading, choices: Choices, book: Book) -> list[tuple[Found, Dated]]:
    order = choices.order or dates.order_shown_by(reading.dates)
    # In a file that dates its other games, a missing date is a slip and does not mean today.
    fallback = choices.date or (None if any(found.date for found in reading.found) else book.campaign.today())
    games = []
    for found in reading.found:
        try:
            if found.report and not found.problem:
                if not (date := found.date.settle(order) if found.date else fallback):
                    raise Refusal(
                        "unreadable", "It has no date. Add one, or give a date for lines that lack it."
                    )
                games.append((found, Dated(date, found.report)))
        except Refusal as refusal:
            found.refuse(refusal)
    return games


def _remembered(book: Book, made: Plan, games: list[tuple[Found, Dated]]) -> int:
    """How many of an undated file's first games made up a file that was imported before."""
    known = set(book.campaign.submissions.filter(answer__has_key="import").values_list("key", flat=True))
    running, remembered = hashlib.sha256(), 0
    for count, (_, game) in enumerate(games, 1):
        sides = sorted(
            (book.cast.masters[s.master].number, names.key(s.player), str(s.stake), s.vp)
            for s in game.report[:2]
        )
        running.update(repr((sides, game.report.soulstones)).encode())
        made.fingerprint = running.hexdigest()
        remembered = count if made.fingerprint in known else remembered
    return remembered
