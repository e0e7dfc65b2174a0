"""Ranks in words, and what the overview needs to tell a reader with no account their own."""

from encounters.ledger.cast import Cast
from encounters.presenters.standings import Standing


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def everyones_places(cast: Cast, rows: list[Standing]) -> dict[str, object]:
    """Every visitor is sent the same page, from which `me.js` picks the player whom that browser remembers."""
    masters = [
        {
            "number": row.master.number,
            "name": row.master.name,
            "place": ordinal(row.rank),
            "player": row.master.played_by.number if row.master.played_by else None,
        }
        for row in rows
        if not row.master.retired_on
    ]
    return {"players": [player.number for player in cast.players.values()], "masters": masters}
