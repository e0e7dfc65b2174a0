"""A link to pass on, with its QR code where a phone could follow it."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils.safestring import mark_safe

from campaign import network
from campaign.addresses import absolute
from campaign.models import Campaign
from campaign.reader_links import published_address


def qr_context(request: HttpRequest, path: str) -> dict[str, str]:
    """The context of `_qr.html`: the whole link, and its QR code unless only this computer could open it."""
    return _with_code(absolute(request, path))


def campaign_qr_context(request: HttpRequest, campaign: Campaign) -> dict[str, str]:
    """As `qr_context`, for the link that readers are given: the published website's, if there is one."""
    return _with_code(published_address(campaign) or absolute(request, campaign.get_absolute_url()))


def website_qr_context(campaign: Campaign) -> dict[str, str]:
    """For what stays on a wall, where only a published website's link would last. Empty if there is none."""
    address = published_address(campaign)
    return _with_code(address) if address else {}


def _with_code(link: str) -> dict[str, str]:
    import segno

    if network.is_loopback(urlsplit(link).hostname or ""):
        return {"link": link, "qr": ""}
    drawing = segno.make(link, micro=False).svg_inline(
        omitsize=True, svgclass="qr", light="#fff", title="QR code for this link"
    )
    return {"link": link, "qr": mark_safe(drawing)}
