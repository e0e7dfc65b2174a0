"""A link to pass on, with its QR code where a phone could follow it."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils.safestring import mark_safe

from campaign import network
from campaign.addresses import absolute


def qr_context(request: HttpRequest, path: str) -> dict[str, str]:
    """The context of `_qr.html`: the whole link, and its QR code unless only this computer could open it."""
    import segno

    link = absolute(request, path)
    if network.is_loopback(urlsplit(link).hostname or ""):
        return {"link": link, "qr": ""}
    drawing = segno.make(link, micro=False).svg_inline(
        omitsize=True, svgclass="qr", light="#fff", title="QR code for this link"
    )
    return {"link": link, "qr": mark_safe(drawing)}
