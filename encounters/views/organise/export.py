"""Taking a campaign away: its tables, or its whole archive."""

import io

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import organiser_required
from campaign.downloads import table_file
from campaign.models import Campaign
from encounters.archive.write import write_archive
from encounters.exports.tables import TABLES, tables_suffice
from encounters.ledger.cast import Cast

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
def download_archive(request: HttpRequest, campaign: Campaign) -> FileResponse:
    file = io.BytesIO()
    write_archive(campaign, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{campaign.slug}-{campaign.today()}.zip")
