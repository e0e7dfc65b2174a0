"""Club nights as documented JSON, and as flat rows."""

from typing import Any

from django.db.models import Prefetch, QuerySet

from encounters.ledger import order, table_games
from encounters.ledger.cast import Cast
from encounters.models import Attendance, Night, NightTable
from encounters.models.nights import Seat
from encounters.presenters.moment import Moment
from encounters.rules.values import SIDES

COLUMNS = ("number", "date", "title", "soulstones", "notes", "sitting_out", "tables")
BRIEF = ("number", "date", "title", "soulstones", "sitting_out", "tables")
NIGHTS_AT_ONCE = 100


def nights_up_to(moment: Moment) -> QuerySet[Night]:
    """Today, that is every night, those to come included."""
    nights = moment.cast.campaign.nights.all()
    if moment.position is None:
        return nights
    return nights.filter(date__lte=order.date_at(moment.position - 1))


def as_json(cast: Cast, nights: QuerySet[Night]) -> list[dict[str, Any]]:
    loaded = nights.prefetch_related(
        Prefetch("tables", NightTable.objects.select_related("entry")),
        Prefetch("attendance", Attendance.objects.exclude(sitting_out="")),
    )
    return [
        {
            "number": night.number,
            "date": night.date.isoformat(),
            "title": night.title,
            "soulstones": night.soulstones,
            "notes": night.notes,
            "sitting_out": [
                cast.players[each.player_id].name if each.player_id else cast.names[each.master_id]
                for each in night.attendance.all()
            ],
            "tables": [_table(cast, table) for table in night.tables.all()],
        }
        for night in loaded.iterator(NIGHTS_AT_ONCE)
    ]


def _table(cast: Cast, table: NightTable) -> dict[str, Any]:
    seats = zip(SIDES, table_games.as_played(table), strict=True)
    sides = {letter: _side(cast, seat) for letter, seat in seats}
    return {"number": table.number, **sides, "encounter": table.entry.number if table.entry else None}


def _side(cast: Cast, seat: Seat) -> dict[str, Any]:
    player = cast.players.get(seat.player_id)
    return {
        "master": cast.names[seat.master_id],
        "player": player.name if player else None,
        "stake": cast.numbers[seat.stake_id],
    }


def flattened(night: dict[str, Any]) -> dict[str, Any]:
    """A night's JSON with its two lists in words, to fit one row."""
    tables = (" v ".join(_in_words(table[letter]) for letter in SIDES) for table in night["tables"])
    return night | {"sitting_out": "; ".join(night["sitting_out"]), "tables": "; ".join(tables)}


def _in_words(side: dict[str, Any]) -> str:
    details = [side["player"], None if side["stake"] is None else f"#{side['stake']}"]
    return f"{side['master']} ({', '.join(filter(None, details))})" if any(details) else side["master"]
