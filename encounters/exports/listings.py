"""The campaign's tables as documented JSON, and as flat rows."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from campaign.models import Campaign
from encounters.exports import challenges, nights, notices
from encounters.exports.standings import flattened, of_groups, of_masters
from encounters.ledger.derive import batches
from encounters.models.entries import EntryQuerySet
from encounters.presenters.groupings import FIGURES
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import Receipt, all_receipts
from encounters.presenters.standings import holdings, standings
from encounters.rules.values import SIDES

# One row of a listing, as JSON.
Item = dict[str, Any]
RULINGS_AT_ONCE = 200


class Listing(NamedTuple):
    """One of the tables that the API and the `show` command offer."""

    items: Callable[[Moment], list[Item]]
    columns: Sequence[str]
    # The few columns that fit a terminal.
    brief: Sequence[str]
    # Puts into words whatever in an item would not fit a cell.
    flattened: Callable[[Item], Item] = dict

    def rows(self, items: Iterable[Item], columns: Sequence[str] = ()) -> Iterator[list[object]]:
        """The items as flat rows, under a header."""
        columns = columns or self.columns
        yield list(columns)
        for item in map(self.flattened, items):
            yield [_cell(item, column) for column in columns]


def as_json(items: Iterable[Item]) -> str:
    """A JSON array with an item to a line."""
    return "[" + ",\n ".join(json.dumps(item, ensure_ascii=False) for item in items) + "]"


def _cell(item: Item, column: str) -> object:
    """A game's sides are nested in its JSON, so the column `stake_a` is `item["a"]["stake"]`."""
    if column in item:
        return item[column]
    name, _, letter = column.rpartition("_")
    return item[letter][name]


def encounters(moment: Moment) -> EntryQuerySet:
    """The games up to this moment, void ones included."""
    return moment.so_far(moment.cast.campaign.entries.games().select_related("nighttable__night"))


def _answered_rulings(moment: Moment) -> list[Item]:
    rows = moment.cast.campaign.rulings.exclude(answer="").values_list(
        "number", "subject", "question", "answer"
    )
    return [dict(zip(RULING, row, strict=True)) for row in rows]


GAME = (
    "date",
    *(f"{name}_{letter}" for letter in SIDES for name in ("master", "player", "stake", "vp")),
    "soulstones",
    "conceded",
)
RULING = ("id", "subject", "question", "answer")
BRIEF_FIGURES = ("control", "held", "salted", "played", "won", "drawn", "lost")
STANDINGS_BY = {
    "master": Listing(
        lambda moment: of_masters(moment, standings(moment)),
        ("rank", "master", "master_id", "faction", *FIGURES, "played_by"),
        ("rank", "master", *BRIEF_FIGURES),
    ),
    "player": Listing(
        lambda moment: of_groups(moment, "player"),
        ("rank", "player", "player_id", "masters", *FIGURES),
        ("rank", "player", *BRIEF_FIGURES, "masters"),
        flattened,
    ),
    "faction": Listing(
        lambda moment: of_groups(moment, "faction"),
        ("rank", "faction", "masters", *FIGURES),
        ("rank", "faction", *BRIEF_FIGURES, "masters"),
        flattened,
    ),
}
LISTINGS = {
    "standings": STANDINGS_BY["master"],
    "territories": Listing(
        lambda moment: [
            row.json() | {"neighbours": moment.neighbours_of(row.territory)} for row in holdings(moment)
        ],
        ("number", "name", "district", "buff", "holder", "salted"),
        ("number", "name", "district", "holder", "salted"),
    ),
    "encounters": Listing(
        lambda moment: [receipt.json() for receipt in all_receipts(moment.cast, encounters(moment))],
        ("number", *GAME, "outcome", "void", "lapsed_a", "lapsed_b"),
        ("number", "date", "void", "line"),
    ),
    "nights": Listing(
        lambda moment: nights.as_json(moment.cast, nights.nights_up_to(moment)),
        nights.COLUMNS,
        nights.BRIEF,
        nights.flattened,
    ),
    "challenges": Listing(
        lambda moment: challenges.as_json(moment.cast, challenges.sent_up_to(moment)),
        challenges.COLUMNS,
        challenges.BRIEF,
    ),
    "notices": Listing(
        lambda moment: notices.as_json(notices.notices_up_to(moment)), notices.COLUMNS, notices.BRIEF
    ),
    "rulings": Listing(_answered_rulings, RULING, RULING),
}


def ruling_rows(campaign: Campaign, numbers: Iterable[int]) -> Iterator[Sequence[object]]:
    """Those of these rulings that are answered, in this order, with only a few in memory at once."""
    yield RULING
    answered = campaign.rulings.exclude(answer="").values_list("number", "subject", "question", "answer")
    for batch in batches(numbers, RULINGS_AT_ONCE):
        rows = {number: [number, *texts] for number, *texts in answered.filter(number__in=batch)}
        yield from (rows[number] for number in batch if number in rows)


def history_rows(receipts: Iterable[Receipt]) -> Iterator[list[object]]:
    """The encounters' columns, and two more at the end that only a decree's row fills."""
    columns = LISTINGS["encounters"].columns
    yield [*columns, "decree", "reason"]
    for receipt in receipts:
        entry = receipt.entry
        if entry.is_game:
            item: Item = receipt.json()
            cast = receipt.cast
            for letter, side in zip(SIDES, cast.report(entry).sides, strict=True):
                item[letter]["master"] = cast.name_in_a_report(side.master, side.player)
            yield [*(_cell(item, column) for column in columns), None, None]
        else:
            shared = {"number": f"D{entry.number}", "date": entry.date.isoformat(), "void": entry.void}
            yield [*map(shared.get, columns), receipt.text(), entry.notes]
