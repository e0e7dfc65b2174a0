"""The campaign's tables as documented JSON, and as flat rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from encounters.models import Entry
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import all_receipts
from encounters.presenters.standings import Standing, holdings, standings

Item = dict[str, Any]


class Listing(NamedTuple):
    items: Callable[[Moment], list[Item]]
    columns: Sequence[str]
    # Those that fit a terminal.
    brief: Sequence[str]

    def rows(self, items: Iterable[Item], columns: Sequence[str] = ()) -> Iterator[list[Any]]:
        """With a header. `stake_a` is `item["a"]["stake"]`."""
        columns = columns or self.columns
        yield list(columns)
        for item in items:
            yield [item[column] if column in item else item[column[-1]][column[:-2]] for column in columns]


def encounters(moment: Moment) -> QuerySet[Entry]:
    return moment.so_far(moment.cast.campaign.entries.filter(act=""))


GAME = (
    "date",
    *(f"{c}_{side}" for side in "ab" for c in ("master", "player", "stake", "vp")),
    "soulstones",
    "conceded",
)
RULING = ("id", "subject", "question", "answer")
LISTINGS = {
    "standings": Listing(
        lambda moment: [row.json() for row in standings(moment)],
        ("rank", "master", "master_id", "faction", *Standing._fields[2:]),
        ("rank", "master", "control", "held", "salted", "played", "won", "drawn", "lost"),
    ),
    "territories": Listing(
        lambda moment: [row.json() for row in holdings(moment)],
        ("number", "name", "district", "buff", "holder", "salted"),
        ("number", "name", "district", "holder", "salted"),
    ),
    "encounters": Listing(
        lambda moment: [each.json() for each in all_receipts(moment.cast, encounters(moment))],
        ("number", *GAME, "outcome", "void", "lapsed_a", "lapsed_b"),
        ("number", "date", "void", "line"),
    ),
    "rulings": Listing(
        lambda moment: [
            dict(zip(RULING, row, strict=True))
            for row in moment.cast.campaign.rulings.exclude(answer="").values_list("number", *RULING[1:])
        ],
        RULING,
        RULING,
    ),
}
