"""The club's own picture, and placing territories on it."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import organiser_required, reader_required
from campaign.forms import show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.requests import CampaignRequest, posted
from campaign.source import Source
from campaign.submitting import go_on, submit
from campaign.uploads import carried
from territories.forms import PictureForm
from territories.maps.picture import read_picture, stored_bytes
from territories.maps.placements import Placement, read_placements
from territories.models import Picture, Shape
from territories.services import maps


@reader_required
def picture_file(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if not (data := stored_bytes(campaign)):
        raise Http404
    return HttpResponse(data, "image/jpeg")


@organiser_required
def upload_picture(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = PictureForm(posted(request), request.FILES or None)
    if form.is_valid():
        try:
            source = form.source()
            picture = read_picture(source)
            service = partial(maps.use_picture, picture=picture, stretch="stretch" in request.POST)
            then = campaign.url("map-editor")
            attempt = submit(request, campaign, service, then, asks_first=lambda used: bool(used.warnings))
            if attempt.kept:
                return go_on(request, attempt.outcome, previewed=True)
            if attempt.outcome.warnings:
                # The reduced picture is carried, since the upload may be many times its size.
                question = {"attempt": attempt, "carried": carried(Source(source.name, bytes(picture.data)))}
                return render(request, "territories/discard_placings.html", question)
        except Refusal as refusal:
            show_refusal(form, refusal)
    intro = (
        "It takes the place of the map that you have now. You then put each territory on it, as a pin or "
        "an outline. A resized copy keeps its pins and outlines, and you are asked before any are discarded."
    )
    context = {"title": "Use your own picture", "intro": intro, "form": form, "button": "Upload"}
    return render(request, "form_page.html", context)


@organiser_required
def editor(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    if not (picture := Picture.objects.filter(campaign=campaign).defer("data").first()):
        return redirect(campaign.url("map-picture"))
    if request.method == "POST":
        try:
            service = partial(
                maps.place_territories, placements=read_placements(request.POST.get("placed", ""))
            )
            attempt = submit(request, campaign, service, campaign.url("map"))
            if attempt.kept:
                return go_on(request, attempt.outcome)
        except Refusal as refusal:
            messages.error(request, refusal.message)
    shapes = {shape.pk: shape for shape in Shape.objects.filter(territory__campaign=campaign)}
    context = {
        "lands": [
            {"name": territory.name, **Placement.of(territory, shapes.get(territory.pk))._asdict()}
            for territory in campaign.territories.all()
        ],
        "width": picture.width,
        "height": picture.height,
        "placed": request.POST.get("placed", "[]"),
    }
    return render(request, "territories/editor.html", context)
