"""Challenges as documented JSON."""

import datetime as dt
from typing import Any

from django.db.models import QuerySet

from campaign.dates import EARLIEST
from campaign.models import Campaign
from encounters.models import Challenge
from encounters.presenters.challenges import Contender, shown
from encounters.presenters.moment import Moment


def sent_up_to(campaign: Campaign, day: dt.date | None) -> QuerySet[Challenge]:
    """Those sent by the end of that day, or all of them."""
    if day is None or day >= campaign.today():
        return campaign.challenges.all()
    return campaign.challenges.filter(sent__lte=dt.datetime.combine(max(day, EARLIEST), dt.time.max, campaign.zone))


def as_json(today: Moment, challenges: QuerySet[Challenge]) -> list[dict[str, Any]]:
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
        for each in shown(today, challenges)
    ]


def _side(side: Contender) -> dict[str, Any]:
    return {
        "master": side.master.name,
        "player": side.player.name if side.player else None,
        "stake": side.stake.number if side.stake else None,
    }
