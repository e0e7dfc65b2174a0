"""The page of one day's recap."""

import datetime as dt

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.dates import spoken
from campaign.models import Campaign
from encounters.presenters.cards.recaps import recap_preview
from encounters.presenters.recaps import played_around, recap_of
from encounters.views.common.moments import today_for
from encounters.views.common.recap_context import recap_context


@reader_required
def recap_page(request: HttpRequest, campaign: Campaign, day: dt.date) -> HttpResponse:
    recap = recap_of(campaign, day, today_for(request, campaign))
    earlier, later = played_around(campaign, day)
    context: dict[str, object] = {"earlier": earlier, "later": later}
    if not recap:
        # A link to it may have been posted before its games were voided or dated again.
        context["title"] = f"No recap for {spoken(day)}"
        return render(request, "encounters/news/no_recap.html", context, status=404)
    context["link_preview"] = recap_preview(recap)
    return render(request, "encounters/news/recap.html", context | recap_context(request, campaign, recap))
