"""Challenges as documented JSON, and as flat rows."""

import datetime as dt
from typing import Any

from django.db.models import QuerySet

from campaign.dates import EARLIEST
from encounters.ledger import order
from encounters.ledger.cast import Cast
from encounters.models import Challenge
from encounters.presenters.challenges import Contender, shown
from encounters.presenters.moment import Moment
from encounters.rules.values import SIDES

COLUMNS = (
    *("number", "status", "sent_on", "expires_on", "soulstones"),
    *(f"{name}_{letter}" for letter in SIDES for name in ("master", "player", "stake")),
    *("night", "table", "encounter"),
)
BRIEF = ("number", "status", "sent_on", "master_a", "player_a", "master_b", "player_b", "encounter")


def sent_up_to(moment: Moment) -> QuerySet[Challenge]:
    """Those that were sent by the end of the moment's day."""
    campaign = moment.cast.campaign
    day = campaign.today() if moment.position is None else max(order.date_at(moment.position - 1), EARLIEST)
    if day >= campaign.today():
        return campaign.challenges.all()
    return campaign.challenges.filter(sent__lte=dt.datetime.combine(day, dt.time.max, campaign.zone))


def as_json(cast: Cast, challenges: QuerySet[Challenge]) -> list[dict[str, Any]]:
    """Each as it stands today."""
    return [
        {
            "number": each.row.number,
            "status": each.status.value,
            "sent_on": each.row.sent_on.isoformat(),
            "expires_on": each.row.expires_on.isoformat(),
            "soulstones": each.row.soulstones,
            **{side.letter: _side(side) for side in each.sides},
            "night": each.row.table.night.number if each.row.table else None,
            "table": each.row.table.number if each.row.table else None,
            "encounter": each.row.entry.number if each.row.entry else None,
        }
        for each in shown(Moment(cast), challenges)
    ]


def _side(side: Contender) -> dict[str, Any]:
    return {
        "master": side.master.name,
        "player": side.player.name if side.player else None,
        "stake": side.stake.number if side.stake else None,
    }
