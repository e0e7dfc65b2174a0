"""Remembering what a mended line became, so that the line as first written is a repeat of that game.

Only hashes of the line are kept, each in a `Submission` that undoing the import deletes.
"""

import datetime as dt
import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from campaign import dates, names
from campaign.refusal import Refusal
from encounters.importers.reading import Choices, Found, Reading
from encounters.importers.result_dates import Candidate
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.ledger.repeats import Repeats
from encounters.models import LogLine

# The key of a `Submission`'s answer that holds the game's number. A primary key would not survive an archive.
BECAME = "mended_into"


class Written(NamedTuple):
    """A result, and the hashes by which it is known."""

    found: Found
    # Which of its line's results it is, from 1. A cell may hold several.
    ordinal: int
    keys: list[str]
    # What its keys were, if it was first imported when its day and month could not be told apart.
    unsettled_keys: list[str]


def what_each_became(
    cast: Cast, unmended: Reading, mended: Reading, candidates: list[Candidate], choices: Choices
) -> dict[str, Dated]:
    """The game that each mended line now gives, by the hashes of the line as first written."""
    games = {id(found): game for found, game in candidates}
    now = {(each.found.line, each.ordinal): each for each in _written(cast, mended, choices)}
    became: dict[str, Dated] = {}
    for first in _written(cast, unmended, choices):
        later = now.get((first.found.line, first.ordinal))
        is_mended = later and first.found.line in choices.mended and later.keys != first.keys
        if later and is_mended and (game := games.get(id(later.found))):
            became |= dict.fromkeys(first.keys, game)
    return became


def remember(book: Book, became: Mapping[str, Dated], line: LogLine) -> None:
    """Stores what `what_each_became` gave, once the import's games are stored."""
    if not became:
        return
    stored = Repeats(book.cast, list(became.values()))
    for key, game in became.items():
        if number := stored.number_of(game):
            answer = {"import": line.at.isoformat(), BECAME: number}
            book.campaign.submissions.update_or_create(key=key, defaults={"answer": answer})


def recall(cast: Cast, reading: Reading, candidates: list[Candidate], choices: Choices) -> list[Candidate]:
    """The candidates, with each line that an earlier import mended read as the game that it became.

    Such a line loses any problem that it had, and the reading gains a note.
    """
    rows = cast.campaign.submissions.filter(answer__has_key=BECAME).values_list("key", "answer")
    known = {key: answer[BECAME] for key, answer in rows}
    if not known or choices.allow_repeats:
        return candidates
    games = {id(found): game for found, game in candidates}
    entries = cast.campaign.entries.games().exclude(void=True, recorded__undone=True)
    for found, _, keys, unsettled_keys in _written(cast, reading, choices):
        number = next((known[key] for key in (*keys, *unsettled_keys) if key in known), None)
        if number and (entry := entries.filter(number=number).first()):
            games[id(found)], found.problem = Dated(entry.date, cast.report(entry)), None
            reading.notes.append(f"An earlier import mended {found.place} into game {entry.number}.")
    return [Candidate(found, games[id(found)]) for found in reading.found if id(found) in games]


def _written(cast: Cast, reading: Reading, choices: Choices) -> Iterator[Written]:
    order = choices.order or dates.order_shown_by(reading.dates)
    in_line: Counter[int] = Counter()
    undated: Counter[str] = Counter()
    for found in reading.found:
        in_line[found.line] += 1
        count = in_line[found.line]
        wordings = list(_wordings(cast, found, count))
        if not found.date:
            # With no date, only their order tells apart two lines that read the same.
            undated.update(wordings)
            yield Written(found, count, [_key(each, undated[each]) for each in wordings], [])
            continue
        keys = unsettled = [_key(each, found.date.text) for each in wordings]
        with suppress(Refusal):
            day = found.date.settle(order)
            keys = [_key(each, day) for each in wordings]
        yield Written(found, count, keys, unsettled)


def _wordings(cast: Cast, found: Found, count: int) -> Iterator[str]:
    """Its text, which serves if it cannot be read, and its sides, which are the same in any export of a chat."""
    if found.text:
        yield f"{count} {found.text}"
    if found.report:
        sides = (
            f"{cast.masters[side.master].number} {names.key(side.player)} {side.stake} {side.vp}"
            for side in found.report.sides
        )
        yield "\n".join(sorted(sides))


def _key(wording: str, when: dt.date | str | int) -> str:
    """These are stored, so they must not change."""
    return hashlib.sha256(f"mended\n{when}\n{wording}".encode(errors="replace")).hexdigest()
