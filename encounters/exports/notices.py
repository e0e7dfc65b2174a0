"""Notices as documented JSON."""

from typing import Any

from django.db.models import QuerySet

from encounters.ledger import order
from encounters.models import Notice
from encounters.presenters.moment import Moment

COLUMNS = ("id", "date", "title", "text", "pinned")
BRIEF = ("id", "date", "title", "pinned")


def notices_up_to(moment: Moment) -> QuerySet[Notice]:
    notices = moment.cast.campaign.notices.all()
    if moment.position is None:
        return notices
    return notices.filter(date__lte=order.date_at(moment.position - 1))


def as_json(notices: QuerySet[Notice]) -> list[dict[str, Any]]:
    return [
        {
            "id": notice.number,
            "date": notice.date.isoformat(),
            "title": notice.title,
            "text": notice.text,
            "pinned": notice.pinned,
        }
        for notice in notices
    ]
