"""Opening a sheet, and storing each step on it."""

import datetime as dt
from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from campaign import limits, names
from campaign.forms import locked
from campaign.models import Campaign, Master
from campaign.refusal import Refusal
from encounters.game_sheet.rules.fold import fold
from encounters.game_sheet.rules.table import SIDES, Buff, Table
from encounters.models import Sheet
from encounters.presenters.standings import Held
from encounters.rules.report import Report, ReportedSide, printed

# When a campaign is full, a sheet that has lain this long makes room; sooner if it is unused, or if a member asks.
IDLE, IDLE_UNUSED = dt.timedelta(days=1), dt.timedelta(minutes=10)


def open_sheet(
    campaign: Campaign, sides: list[tuple[Master, Held | None]], for_a_member: bool = False
) -> Sheet:
    start: dict[str, Any] = {
        "phases": names.split(campaign.phases) if campaign.kit else [],
        "terms": [entry.term() for entry in campaign.kit_entries.all()] if campaign.kit else [],
    }
    for letter, (master, stake) in zip(SIDES, sides, strict=True):
        start[letter] = {
            "name": master.name,
            "master": master.number,
            "number": stake and stake.territory.number,
            "stake": str(stake.territory) if stake else "",
            "salted": bool(stake and stake.salted),
            "buff": _buff(stake, campaign.kit),
        }
    with locked(campaign):
        if campaign.sheets.count() >= limits.SHEETS:
            now = timezone.now()
            spare = campaign.sheets.filter(counter=0, touched__lt=now - IDLE_UNUSED).last()
            idle = IDLE_UNUSED if for_a_member else IDLE
            if not (spare := spare or campaign.sheets.filter(touched__lt=now - idle).last()):
                advice = (
                    "Try again in ten minutes."
                    if for_a_member
                    else "A member who signs in can make room, or try tomorrow."
                )
                raise Refusal("limit", f"A campaign can have at most {limits.SHEETS} sheets in use. {advice}")
            spare.delete()
        return campaign.sheets.create(start=start)


def _buff(stake: Held | None, kit: bool) -> Buff | None:
    if not stake or stake.salted:
        return None
    land = stake.territory
    grants = land.grants.name if kit and land.grants else ""
    return (
        Buff(land.buff, land.duration, land.then, land.until, grants, land.rank)
        if land.buff or grants
        else None
    )


def step(sheet: Sheet, seen: int | None, event: Mapping[str, Any]) -> None:
    """Stores the event, or an undo, only if the sheet is still as the tapping page showed it."""
    stale = Refusal("stale", "The sheet had moved on, so that tap was not counted. Check it, and tap again.")
    # A new figure depends on nothing that the other player may have done meanwhile.
    seen = sheet.counter if event["do"] == "figure" else seen
    if seen != sheet.counter:
        raise stale
    if event["do"] == "undo":
        if not sheet.events:
            raise Refusal("impossible-step", "There is nothing to undo.")
        events = sheet.events[:-1]
    else:
        # A full sheet can still be finished.
        if len(sheet.events) >= limits.SHEET_EVENTS and event["do"] != "finish":
            raise Refusal("limit", f"A sheet can hold at most {limits.SHEET_EVENTS:,} steps.")
        events = [*sheet.events, event]
        fold(sheet.start, events)
    if not Sheet.objects.filter(pk=sheet.pk, counter=seen).update(
        events=events, counter=seen + 1, touched=timezone.now()
    ):
        raise stale


def report_of(sheet: Sheet, table: Table) -> tuple[str, dict[str, Any]]:
    """A finished game's line, and the record form's values."""
    end, start = table.finished or {}, sheet.start
    a, b = (
        ReportedSide(start[s]["master"], end[f"{s}_player"], start[s]["number"], table.camps[s].vp)
        for s in SIDES
    )
    line = printed(
        Report(a, b, end["soulstones"], end["conceded"]),
        {start[s]["master"]: start[s]["name"] for s in SIDES},
    )
    values = {
        "date": sheet.created.astimezone(sheet.campaign.zone).date(),
        "soulstones": end["soulstones"],
        "conceded": end["conceded"],
    }
    for letter, side in zip(SIDES, (a, b), strict=True):
        values |= {
            f"{letter}_{name}": "" if value is None else value for name, value in side._asdict().items()
        }
    return line, values
