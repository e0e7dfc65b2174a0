"""Settling the date of each result in a file, and saying what that took for granted."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from campaign import dates
from campaign.refusal import Refusal, listed, quoted
from encounters.importers.reading import Choices, Found, Reading
from encounters.ledger.record import Dated

MOST_PLACES_NAMED = 5
# A date this far from the rest of its file may have the wrong year. More days than a few are another season.
FAR = dt.timedelta(days=240)
MOST_STRAY_DAYS = 3
SHORT_FIGURES = re.compile(r"(\d{2})[-/. ]+\d{1,2}[-/. ]+\d{2}")


class Candidate(NamedTuple):
    """A result that has been read and dated, but not judged yet."""

    found: Found
    game: Dated


def has_dates(reading: Reading) -> bool:
    return any(found.date for found in reading.found)


def with_dates(reading: Reading, choices: Choices, today: dt.date) -> list[Candidate]:
    """Settles the date of each result that was read. One whose date cannot be settled gets a problem instead."""
    order = choices.order or dates.order_shown_by(reading.dates)
    # In a file that dates its other games or its messages, a missing date is a slip and does not mean today.
    fallback = choices.date or (None if has_dates(reading) or reading.has_stamps else today)
    candidates = []
    for found in reading.found:
        if found.problem or not found.report:
            continue
        try:
            date = found.date.settle(order) if found.date else fallback
            if not date:
                raise Refusal("unreadable", "It has no date. Add one, or give a date for lines that lack it.")
            candidates.append(Candidate(found, Dated(date, found.report)))
        except Refusal as refusal:
            found.refuse(refusal)
    return candidates


def assumptions(reading: Reading, choices: Choices, candidates: list[Candidate], today: dt.date) -> list[str]:
    """A sentence for each thing that was assumed about dates, with the lines that rest on it."""
    evidence = next((date for date in reading.dates if not (date.day_first and date.month_first)), None)
    places = defaultdict(list)
    for found, game in candidates:
        if not (written := found.date):
            which = "the date that was given" if choices.date else "today's"
            places[f"A game with no date takes {which}, {dates.spoken(game.date)}"].append(found.place)
            continue
        if written.assumed:
            places[written.assumed].append(found.place)
        if _could_be_year_first(written.text, game.date, today):
            places["A year of two figures is taken to come last, not first"].append(found.place)
        could_be_either = (
            written.day_first and written.month_first and written.day_first != written.month_first
        )
        if could_be_either and evidence and not choices.order:
            first = "day" if evidence.day_first else "month"
            places[f"Dates are read with the {first} first, as in {quoted(evidence.text)}"].append(
                found.place
            )
    return [f"{sentence}: {listed(where, most=MOST_PLACES_NAMED)}." for sentence, where in places.items()]


def stray_date_warnings(candidates: list[Candidate], fresh: list[Candidate]) -> Iterator[str]:
    """A warning for each date of a `fresh` game that is far from those of the file's other games."""
    games_on = Counter(game.date for found, game in candidates if found.date)
    spells: list[list[dt.date]] = []
    for day in sorted(games_on):
        if not spells or day - spells[-1][-1] >= FAR:
            spells.append([])
        spells[-1].append(day)
    if len(spells) < 2:
        return
    main = max(reversed(spells), key=lambda spell: sum(games_on[day] for day in spell))
    strays = {day for spell in spells if spell is not main and len(spell) <= MOST_STRAY_DAYS for day in spell}
    places = defaultdict(list)
    for found, game in fresh:
        if found.date and game.date in strays:
            places[game.date].append(found.place)
    for day, where in places.items():
        nearest = main[0] if day < main[0] else main[-1]
        yield (
            f"Check the year in {listed(where, most=MOST_PLACES_NAMED)}: {dates.spoken(day)} is far from "
            f"the file's other dates, such as {dates.spoken(nearest)}."
        )


def _could_be_year_first(text: str, read_as: dt.date, today: dt.date) -> bool:
    """Whether a date such as 21/03/17 would be in a more recent year if its year came first."""
    found = SHORT_FIGURES.fullmatch(text)
    return found is not None and read_as.year < 2000 + int(found[1]) <= today.year
