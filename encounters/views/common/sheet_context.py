"""What the game sheet's page shows."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from campaign.access import Access
from campaign.models import Campaign
from campaign.qr import qr_context
from encounters.game_sheet import storage
from encounters.game_sheet.rules.table import Table
from encounters.ledger.cast import Cast
from encounters.models import Sheet
from encounters.views.common.sheet_panels import CampPanel, clock_of, due_lines


class SheetReport(NamedTuple):
    """The report of a finished game."""

    line: str
    # The record form, filled in with this game.
    record_url: str


def sheet_context(request: HttpRequest, sheet: Sheet) -> dict[str, object]:
    """For `game_sheet.html`. The view adds any `refusal`, and a step's `form` and `title`."""
    table, campaign = storage.table_of(sheet), sheet.campaign
    is_visible = may_see_campaign(request, campaign)
    context: dict[str, object] = {
        "sheet": sheet,
        "table": table,
        "score": _score(table),
        "clock": clock_of(table),
        "panels": [CampPanel(table, side) for side in table.camps],
        "fell_due": due_lines(table),
        "finished": _report(sheet, table, is_visible) if table.finished else None,
        "visible_campaign": campaign if is_visible else None,
    }
    if "share" in request.GET:
        context |= qr_context(request, sheet.get_absolute_url())
    return context


def may_see_campaign(request: HttpRequest, campaign: Campaign) -> bool:
    """A sheet's link opens the sheet alone, so its reader may have no right to see the campaign."""
    return Access().may_see(campaign) or Access.of(request.user, campaign).may_see(campaign)


def _score(table: Table) -> str:
    first, second = table.camps.values()
    return f"{first.name} {first.vp}–{second.vp} {second.name}"


def _report(sheet: Sheet, table: Table, is_visible: bool) -> SheetReport:
    finished = storage.report_of(sheet, table)
    record_url = f"{sheet.campaign.url('record')}?{urlencode(finished.form_values)}"
    if not is_visible:
        # A hidden campaign's pages answer 404 rather than ask for a sign-in.
        record_url = f"{reverse('login')}?{urlencode({'next': record_url})}"
    return SheetReport(_line_with_crews(sheet, table) or finished.line, record_url)


def _line_with_crews(sheet: Sheet, table: Table) -> str:
    """A sheet keeps its Masters' names, but not which of those separate crews share. Empty if none do."""
    cast, report = Cast(sheet.campaign, for_showing=False), storage.numbered_report(sheet, table)
    keys = {master.number: pk for pk, master in cast.masters.items()}
    if not cast.crews or any(side.master not in keys for side in report.sides):
        return ""
    a, b = (side._replace(master=keys[side.master]) for side in report.sides)
    return cast.printed(report._replace(a=a, b=b))
