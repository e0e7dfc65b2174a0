"""Taking a campaign away: its tables, or its whole archive."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render

from campaign.access import organiser_required
from campaign.downloads import table_file
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.archive.write import write_archive
from encounters.exports.tables import TABLES, tables_suffice
from encounters.ledger.cast import Cast
from encounters.views.common.zip_download import zip_download

TITLES = {"masters": "Masters", "territories": "Territories, at the opening position", "results": "Results"}


@organiser_required
def export(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    cast = Cast(campaign)
    if (name := request.GET.get("table", "")) in TABLES:
        return table_file(request, campaign, name, TABLES[name](cast))
    return render(
        request, "encounters/organise/export.html", {"titles": TITLES, "suffice": tables_suffice(cast)}
    )


@organiser_required
def download_archive(request: HttpRequest, campaign: Campaign) -> HttpResponseBase:
    try:
        return zip_download(partial(write_archive, campaign), f"{campaign.slug}-{campaign.today()}.zip")
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(campaign.url("export"))
