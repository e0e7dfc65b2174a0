"""An archive is input like any other: what it holds is checked before a page can show it."""

from typing import Any

from django.db import models
from django.db.models import Max

from campaign import dates, limits, names
from campaign.models import Campaign, Named, Version
from campaign.refusal import Refusal
from campaign.source import Source
from campaign.text import UNSTORABLE
from encounters.game_sheet import storage
from encounters.game_sheet.rules.fold import fold
from encounters.ledger import order
from encounters.models import Entry, LogLine, Revision, Sheet
from territories.maps.picture import read_picture
from territories.maps.placing import check_shape
from territories.models import Picture, Shape


def cleaned(field: Any, value: Any) -> Any:
    if value is None or isinstance(field, models.JSONField) or (value == "" and field.empty_strings_allowed):
        return value
    if isinstance(field, models.BooleanField) and isinstance(value, bool):
        return value
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise Refusal("unreadable", "It holds a control character.")
    return field.clean(value, None)


def check_row(row: Any) -> None:
    if isinstance(row, Named):
        row.key = names.key(row.name)
        sound = bool(row.key)
    elif isinstance(row, Entry | Revision):
        sound = row.date >= dates.EARLIEST and order.date_at(row.position) == row.date
    elif isinstance(row, LogLine):
        sound = row.number is None or row.kind in Entry.Kind.values
    elif isinstance(row, Version):
        sound = all(type(last) is int and 0 <= last < 10**9 for last in row.numbers.values())
    else:
        sound = True
    if isinstance(row, Shape):
        check_shape(row.outline, row.pin, "this territory")
    if isinstance(row, Sheet) and (table := fold(row.start, row.events)).finished:
        storage.report_of(row, table)
    if isinstance(row, Picture):
        read_picture(Source("its picture", bytes(row.data)))
    if not sound:
        raise Refusal("unreadable", "Its values do not agree with each other.")


def check_campaign(campaign: Campaign) -> None:
    for rows, limit, what in (
        (campaign.masters, limits.MASTERS, "Masters"),
        (campaign.territories, limits.TERRITORIES, "territories"),
    ):
        if rows.count() > limit:
            raise Refusal("limit", f"A campaign can have at most {limit:,} {what}.")
    numbered: dict[str, Any] = {kind: campaign.entries.filter(kind=kind) for kind in Entry.Kind.values}
    numbered |= {"master": campaign.masters, "player": campaign.players, "ruling": campaign.rulings}
    given = Version.objects.filter(campaign=campaign).values_list("numbers", flat=True).first()
    for kind, rows in numbered.items():
        if given is None or (rows.aggregate(last=Max("number"))["last"] or 0) > given.get(kind, 0):
            raise Refusal("unreadable", f"It has a {kind} whose number was never given out.")
