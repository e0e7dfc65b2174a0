"""Sharing a campaign, exporting it, and bringing one back from its archive."""

import io
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import limits
from campaign.access import organiser_required
from campaign.downloads import table_file
from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.uploads import UploadForm
from encounters.archive.read import read_archive
from encounters.archive.write import write_archive
from encounters.exports import tables
from encounters.ledger.cast import Cast


@organiser_required
def export(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    cast = Cast(campaign)
    if (name := request.GET.get("table", "")) in tables.TABLES:
        return table_file(request, campaign, name, tables.TABLES[name](cast))
    return render(
        request,
        "encounters/organise/export.html",
        {"tables": list(tables.TABLES), "suffice": tables.tables_suffice(cast)},
    )


@organiser_required
def archive(request: HttpRequest, campaign: Campaign) -> FileResponse:
    file = io.BytesIO()
    write_archive(campaign, file)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{campaign.slug}-{campaign.today()}.zip")


class ArchiveForm(UploadForm):
    file = forms.FileField(
        label="Archive", help_text="Up to 20 MB here. The import_campaign command takes larger ones."
    )
    slug = forms.SlugField(
        label="Address", required=False, max_length=50, help_text="Leave it empty to keep the one it had."
    )


@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    user: Any = request.user
    if not user.is_superuser:
        raise PermissionDenied("Only the site admin can add a campaign.")
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    try:
        if form.is_valid():
            source = form.source()
            campaign = read_archive(
                source.name, io.BytesIO(source.data), form.cleaned_data["slug"], limits.UNZIPPED_BYTES
            )
            campaign.adopt(user)
            messages.success(request, f"{campaign} is imported, whole.")
            return redirect(campaign)
    except Refusal as refusal:
        show_refusal(form, refusal)
    return render(
        request, "form_page.html", {"title": "Import a campaign archive", "form": form, "button": "Import"}
    )
