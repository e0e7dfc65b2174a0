"""Importing results, all or none: `plan` works out what a file would do, and `carry_out` stores that."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from campaign import names
from campaign.models import Version
from campaign.refusal import counted, listed
from campaign.source import FileProblem, Source
from campaign.tabular import layout as tables
from encounters.importers import chat, chat_zip, mends, result_dates, result_rows, result_table
from encounters.importers.reading import Choices, Found, Reading
from encounters.importers.result_dates import Candidate
from encounters.ledger import placing, record
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.ledger.record import Accepted, Dated
from encounters.ledger.repeats import REPOST_DAYS, Repeats, Repost
from encounters.models import Entry, LogLine
from encounters.presenters.name_warnings import has_one_player, misspelling_warning, near_names, with_players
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


class Question(NamedTuple):
    """A result that may be another game, told again some days later."""

    found: Found
    repost: Repost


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
    # What had to be assumed about dates, as sentences.
    assumptions: list[str] = field(default_factory=list)
    # Possible reposts, where the organiser can be asked. Those that are legal are also among the new games.
    questions: list[Question] = field(default_factory=list)
    # What each mended line became, by its hashes as first written, and the fingerprint of the unmended file.
    mended: dict[str, Dated] = field(default_factory=dict)
    unmended_fingerprint: str = ""
    # Names in the file that are nobody's, but nearly a known player's.
    near_names: list[str] = field(default_factory=list)

    @property
    def problems(self) -> list[FileProblem]:
        return [found.problem for found in self.reading.found if found.problem]

    @property
    def summary(self) -> str:
        """Its line in the log."""
        return f"Imported {counted(len(self.new), 'game')} from {self.source.name}"

    def said(self) -> Iterator[str]:
        """What to tell the organiser, apart from the problems and the new games."""
        yield from self.reading.notes
        yield from self.assumptions
        yield from (f"Passed over line {number}: {text}" for number, text in self.reading.passed_over)
        yield from (f"Skipped {found.place}: it repeats {what}." for found, what in self.repeats)
        yield from (f"Warning: {warning}" for warning in self.warnings)
        if self.new_players:
            yield f"New players: {listed(self.new_players, most=30)}."


def table_in(source: Source) -> tables.Layout | None:
    """The layout of a file that is a table of results. None means that it should be read as text."""
    return None if chat_zip.is_zipped_chat(source) else result_table.find_table(source)


def plan(book: ReadOnlyBook, source: Source, layout: tables.Layout | None, choices: Choices) -> Plan:
    """Reads a file and judges its games, writing nothing. `layout` is None for text."""
    cast = book.cast
    reading = _read(book, source, layout, choices)
    if not reading.found and not choices.left_out:
        raise source.refusal(f"no results were found in it. One looks like this: {EXAMPLE}")
    made = _plan_of(book, source, reading, choices)
    if layout and reading.may_be_newest_first and made.problems:
        reading = result_rows.read_rows(layout, cast, choices, from_the_bottom=True)
        turned_over = _plan_of(book, source, reading, choices)
        if len(turned_over.problems) < len(made.problems):
            made = turned_over
    if choices.mended and not made.problems:
        _note_mends(book, made, _read(book, source, layout, replace(choices, mended={})), choices)
    return made


def _read(book: ReadOnlyBook, source: Source, layout: tables.Layout | None, choices: Choices) -> Reading:
    cast = book.cast
    return result_rows.read_rows(layout, cast, choices) if layout else chat.read_text(source, cast, choices)


def _note_mends(book: ReadOnlyBook, made: Plan, unmended: Reading, choices: Choices) -> None:
    """Adds to the plan what is needed to know the file again as it was first written."""
    today = book.campaign.today()
    candidates = result_dates.with_dates(made.reading, choices, today)
    made.mended = mends.what_each_became(book.cast, unmended, made.reading, candidates, choices)
    if not result_dates.has_dates(unmended):
        fingerprints = list(_fingerprints(book, result_dates.with_dates(unmended, choices, today)))
        made.unmended_fingerprint = fingerprints[-1] if fingerprints else ""


def _plan_of(book: ReadOnlyBook, source: Source, reading: Reading, choices: Choices) -> Plan:
    cast, made = book.cast, Plan(source, reading)
    today = book.campaign.today()
    candidates = result_dates.with_dates(reading, choices, today)
    made.assumptions = result_dates.assumptions(reading, choices, candidates, today)

    # A file with no dates takes the day of each import, so dates cannot show that its games are repeats.
    already_imported = 0
    if candidates and not result_dates.has_dates(reading):
        fingerprints = list(_fingerprints(book, candidates))
        made.fingerprint = fingerprints[-1]
        already_imported = _count_already_imported(book, fingerprints)
    imported = {id(found) for found, _ in candidates[:already_imported]}
    candidates = mends.recall(cast, reading, candidates, choices)
    as_written = {id(found): game for found, game in candidates}
    if choices.players_meant:
        candidates = [
            Candidate(found, with_players(game, choices.players_meant)) for found, game in candidates
        ]

    repeats = Repeats(cast, [candidate.game for candidate in candidates], days=REPOST_DAYS)
    fresh = _skip_repeats(made, candidates, repeats, imported, choices)
    made.warnings += result_dates.stray_date_warnings(candidates, fresh)
    if fresh:
        _judge(book, made, candidates, fresh, repeats, choices)
    players = (side.player for new in made.new for side in new.accepted.game.report.sides)
    unknown = {names.key(name): name for name in players if not cast.player_named(name)}
    made.new_players = list(unknown.values())
    misspelt = (misspelling_warning(cast, name) for name in made.new_players[:MOST_PLAYERS_COMPARED])
    made.warnings += filter(None, misspelt)
    if choices.asks_about_names:
        made.near_names = near_names(
            cast, (as_written[id(new.found)] for new in made.new), MOST_PLAYERS_COMPARED
        )
    return made


def _fingerprints(book: ReadOnlyBook, candidates: list[Candidate]) -> Iterator[str]:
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
    made: Plan, candidates: list[Candidate], repeats: Repeats, imported: set[int], choices: Choices
) -> list[Candidate]:
    """Returns the candidates that are new. Adds the others to the plan's repeats, and any doubts to its warnings.

    `imported` has the `id` of each result that an earlier file with no dates began with.
    """
    fresh = []
    fresh_places = set()
    for candidate in candidates:
        found, game = candidate
        original = "a game of an earlier import" if id(found) in imported else repeats.same(game)
        # The rematch column excuses a repeat of a row above, but not a repeat of a game already recorded.
        is_rematch = found.rematch and original in fresh_places
        if original and not choices.allow_repeats and not is_rematch:
            made.repeats.append(Skipped(found, original))
            continue
        repost = repeats.repost_of(game)
        if repost and choices.asks_about_reposts and not (choices.allow_repeats or found.rematch):
            made.questions.append(Question(found, repost))
        elif near := _near_repeat(repeats, game):
            made.warnings.append(f"The game in {found.place} is the same as {near}.")
        if has_one_player(game):
            made.warnings.append(f"In {found.place}, {game.report.a.player} plays both sides.")
        repeats.add(game, found.place)
        fresh_places.add(found.place)
        fresh.append(candidate)
    return fresh


def _near_repeat(repeats: Repeats, game: Dated) -> str:
    """What a game resembles, such as "game 7, 3 days apart". A day apart, the players need not be the same."""
    if repost := repeats.repost_of(game):
        return str(repost)
    called = repeats.a_day_apart(game)
    return f"{called}, a day apart" if called else ""


def _judge(
    book: ReadOnlyBook,
    made: Plan,
    candidates: list[Candidate],
    fresh: list[Candidate],
    repeats: Repeats,
    choices: Choices,
) -> None:
    """Adds each legal `fresh` game to the plan, in date order, and gives each illegal one its problem.

    `candidates` are all of the file's games. Those that are already stored show where the fresh ones go.
    """
    fresh_ids = {id(candidate) for candidate in fresh}
    by_date = sorted(candidates, key=lambda candidate: candidate.game.date)
    in_file = [placing.InFile(candidate.game, id(candidate) in fresh_ids) for candidate in by_date]
    in_order = [candidate for candidate in by_date if id(candidate) in fresh_ids]
    games = [candidate.game for candidate in in_order]
    judgement = record.judge(book, games, before=placing.places_before(repeats, in_file))
    made.at_the_end = judgement.at_the_end
    verdicts = list(zip(in_order, judgement.verdicts, strict=True))
    refused = {found.place for (found, _), verdict in verdicts if not isinstance(verdict, Accepted)}
    made.questions = [
        each for each in made.questions if refused.isdisjoint((each.found.place, each.repost.called))
    ]
    for (found, game), verdict in verdicts:
        if isinstance(verdict, Accepted):
            made.new.append(NewGame(found, verdict))
            continue
        # A win that is told again is illegal, since its first telling took the stake.
        is_another_game = choices.allow_repeats or found.rematch or found.line in choices.not_reposts
        if not is_another_game and (repost := repeats.repost_of(game, ignoring=refused)):
            _take_as_repost(made, found, repost, choices)
            continue
        if near := _near_repeat(repeats, game):
            verdict.message = f"This looks like {near}. {verdict.message}"
        found.refuse(verdict)
    made.questions.sort(key=lambda question: question.found.line)


def _take_as_repost(made: Plan, found: Found, repost: Repost, choices: Choices) -> None:
    """Asks about an illegal game that reads like another. Where nobody can be asked, skips it."""
    if choices.asks_about_reposts:
        made.questions.append(Question(found, repost))
    else:
        made.repeats.append(Skipped(found, str(repost)))
        made.warnings.append(f"The game in {found.place} was left out: it could not have been played again.")


def carry_out(
    book: Book, made: Plan, progress: record.Progress = iter, drafts: Sequence[Entry] | None = None
) -> list[Entry]:
    """Stores a plan that has no problems. The campaign must not have changed since the plan was made.

    `drafts` are as for `record.store`.
    """
    if not made.new:
        return []
    numbers = Version.take_numbers(book.campaign.pk, Entry.Kind.ENCOUNTER, len(made.new))
    line = book.log(LogLine.Action.IMPORTED, made.summary, details=f"Games {numbers[0]} to {numbers[-1]}")
    for fingerprint in filter(None, (made.fingerprint, made.unmended_fingerprint)):
        book.campaign.submissions.update_or_create(
            key=fingerprint, defaults={"answer": {"import": line.at.isoformat()}}
        )
    games = [accepted for _, accepted in made.new]
    if not made.at_the_end:
        games = placing.make_room(book, games)
    judgement = record.Judgement([*games], made.at_the_end)
    entries = record.store(book, judgement, numbers, line, progress, drafts)
    mends.remember(book, made.mended, line)
    return entries
