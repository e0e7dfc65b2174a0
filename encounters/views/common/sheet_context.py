"""What the game sheet's page shows."""

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from campaign.access import Access
from campaign.qr import qr_context
from encounters.game_sheet import storage
from encounters.game_sheet.rules.fold import fold
from encounters.models import Sheet


def sheet_context(request: HttpRequest, sheet: Sheet) -> dict[str, object]:
    """For `game_sheet.html`. The view adds `key`, any `refusal`, and a step's `form` and `title`."""
    table, campaign = fold(sheet.start, sheet.events), sheet.campaign
    may_read = Access().may_see(campaign) or Access.of(request.user, campaign).may_see(campaign)
    context: dict[str, object] = {
        "sheet": sheet,
        "table": table,
        "camps": [
            (side, camp, camp.buff and table.terms.get(camp.buff.grants))
            for side, camp in table.camps.items()
        ],
        "figures": [
            (f, [mate.name for mate in table.unit_of(f) if mate is not f]) for f in table.figures.values()
        ],
        "fell_due": [
            (words, n > 0 and table.fell_due[n - 1][0] == side)
            for n, (side, words) in enumerate(table.fell_due)
        ],
        "active": table.camps[table.active],
        "home": campaign if may_read else None,
    }
    if "share" in request.GET:
        context |= qr_context(request, sheet.get_absolute_url())
    if table.finished:
        line, values = storage.report_of(sheet, table)
        record_url = f"{campaign.url('record')}?{urlencode(values)}"
        if not may_read:
            record_url = f"{reverse('login')}?{urlencode({'next': record_url})}"
        context |= {"line": line, "record_url": record_url}
    return context
