"""The campaign's tables as documented JSON, and as flat rows."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from encounters.models import Entry
from encounters.reports.moment import Moment
from encounters.reports.receipts import receipts
from encounters.reports.standings import Standing, holdings, standings

Item = dict[str, Any]


class Listing(NamedTuple):
    items: Callable[[Moment], list[Item]]
    columns: Sequence[str]
    # Those that fit a terminal.
    brief: Sequence[str]

    def rows(self, items: list[Item], columns: Sequence[str] = ()) -> list[list[Any]]:
        """With a header. `stake_a` is `item["a"]["stake"]`."""
        columns = columns or self.columns
        return [
            list(columns),
            *([item[c] if c in item else item[c[-1]][c[:-2]] for c in columns] for item in items),
        ]


def encounters(moment: Moment) -> QuerySet[Entry]:
    return moment.so_far(moment.cast.campaign.entries.filter(act=""))


GAME = (
    "date",
    *(f"{c}_{side}" for side in "ab" for c in ("master", "player", "stake", "vp")),
    "soulstones",
    "conceded",
)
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
        lambda moment: [each.json() for each in receipts(moment.cast, encounters(moment))],
        ("number", *GAME, "outcome", "void", "lapsed_a", "lapsed_b"),
        ("number", "date", "void", "line"),
    ),
}
