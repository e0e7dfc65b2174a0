"""The standings by Master, player or faction, as documented JSON."""

from collections.abc import Iterable
from typing import Any

from encounters.ledger.line_up import player_of_each_master
from encounters.presenters.groupings import Grouping
from encounters.presenters.moment import Moment
from encounters.presenters.standings import Standing


def of_masters(moment: Moment, rows: Iterable[Standing]) -> list[dict[str, Any]]:
    """These rows, each with whose its Master was at that moment."""
    player_of = player_of_each_master(moment.cast, moment.position)
    items = []
    for row in rows:
        player = moment.cast.players.get(player_of.get(row.master.pk))
        items.append(row.json() | {"played_by": player.name if player else None})
    return items


def of_groups(moment: Moment, by: str) -> list[dict[str, Any]]:
    return [row.json() for row in Grouping(moment, by).standings()]


def flattened(item: dict[str, Any]) -> dict[str, Any]:
    """A group's row, with its Masters in one cell."""
    return item | {"masters": "; ".join(item["masters"])}
