"""The club's own picture, and placing territories on it."""

import json
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import organiser_required, reader_required
from campaign.forms import locked, show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.uploads import UploadForm
from territories.maps import picture, store
from territories.maps.placing import check_shape
from territories.models import Atlas, Shape

MOST_CORNERS = 500


class PictureForm(UploadForm):
    file = forms.FileField(
        label="Picture", help_text="PNG, JPEG or WebP.", widget=forms.FileInput({"accept": "image/*"})
    )


@reader_required
def image(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if not (data := picture.stored_bytes(campaign)):
        raise Http404
    return HttpResponse(data, "image/jpeg")


@organiser_required
def upload(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    form = PictureForm(request.POST, request.FILES) if request.method == "POST" else PictureForm()
    try:
        if form.is_valid():
            taken = picture.read_picture(form.source())
            with locked(campaign):
                store.use_picture(campaign, taken)
            return redirect(campaign.url("map-editor"))
    except Refusal as refusal:
        show_refusal(form, refusal)
    intro = (
        "It takes the place of the map that you have now. You then put each territory on it, as a pin or "
        "an outline. Placings on an earlier picture of the same proportions are kept."
    )
    return render(
        request,
        "form_page.html",
        {"title": "Use your own picture", "intro": intro, "form": form, "button": "Upload"},
    )


@organiser_required
def editor(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    with locked(campaign):
        plan = store.plan_of(campaign)
        if not plan.get("picture"):
            return redirect(campaign.url("map-picture"))
        shapes = {shape.pk: shape for shape in Shape.objects.filter(territory__campaign=campaign)}
        if request.method == "POST":
            try:
                # Only what was moved is posted, so two organisers can place different territories.
                shapes |= _posted(request.POST.get("placed", ""), campaign, plan["box"][2:])
                store.replace(
                    campaign, Atlas.Source.PICTURE, [s for s in shapes.values() if s.pin or s.outline]
                )
                messages.success(request, "The map is saved.")
                return redirect(campaign.url("map"))
            except Refusal as refusal:
                messages.error(request, refusal.message)
    lands = [
        {
            "number": land.number,
            "name": land.name,
            "pin": shape.pin,
            "ring": shape.outline[0][0] if shape.outline else [],
        }
        for land in campaign.territories.all()
        for shape in [shapes.get(land.pk) or Shape()]
    ]
    context = {
        "lands": lands,
        "width": plan["box"][2],
        "height": plan["box"][3],
        "placed": request.POST.get("placed", "[]"),
    }
    return render(request, "territories/editor.html", context)


def _posted(text: str, campaign: Campaign, size: list[int]) -> dict[int, Shape]:
    from territories.geometry import outline

    territories = {land.number: land for land in campaign.territories.all()}
    try:
        placed: list[Any] = [
            (territories[each["number"]], each["pin"], list(each["ring"])) for each in json.loads(text)
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise Refusal("unreadable", "What was placed could not be read, so the map is as it was.") from None
    shapes = {}
    for land, pin, ring in placed:
        rings = [[ring]] if ring else []
        check_shape(rings, pin, str(land))
        if len(ring) > MOST_CORNERS:
            raise Refusal("limit", f"The outline of {land} can have at most {MOST_CORNERS} corners.")
        if not all(0 <= x <= size[0] and 0 <= y <= size[1] for x, y in [*ring, *([pin] if pin else [])]):
            raise Refusal("unreadable", f"{land} lies outside the picture. Place it again.")
        if ring and outline.loaded(rings).is_empty:
            raise Refusal("unreadable", f"The outline of {land} encloses nothing. Draw it again.")
        shapes[land.pk] = Shape(territory=land, outline=rings, pin=None if ring else pin)
    return shapes
