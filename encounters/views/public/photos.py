"""A picture on a notice or a battle report."""

from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.shortcuts import get_object_or_404

from campaign.access import reader_required
from campaign.models import Campaign


@reader_required
def photo_file(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    """A browser must ask again each time, so a picture that is removed or made private is shown no more."""
    photo = get_object_or_404(campaign.photos, number=number)
    headers = {"ETag": f'"{photo.checksum}"', "Cache-Control": "private, no-cache"}
    if campaign.visibility != Campaign.Visibility.PUBLIC:
        headers["X-Robots-Tag"] = "noindex"
    if headers["ETag"] in request.headers.get("If-None-Match", ""):
        return HttpResponseNotModified(headers=headers)
    return HttpResponse(bytes(photo.file.data), "image/jpeg", headers=headers)
