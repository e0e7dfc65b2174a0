"""The club's own picture: taking it in, and handing it to a drawing."""

import base64

from campaign.models import Campaign
from campaign.photos.process import reencode
from campaign.source import Source
from territories.geometry.plan_format import Plan
from territories.maps.inks import PAPER
from territories.models import Picture

# The longer side of a stored picture: at most this many pixels, and always this many map units.
LONGEST_PIXELS = 2400
LONGEST_UNITS = 4000


def read_picture(source: Source) -> Picture:
    """An uploaded picture as an unsaved JPEG: upright, no larger than a page needs, and without metadata."""
    jpeg = reencode(source, longest_side=LONGEST_PIXELS, quality=84, background=PAPER)
    size = (jpeg.width, jpeg.height)
    width, height = (max(1, round(side * LONGEST_UNITS / max(size))) for side in size)
    return Picture(data=jpeg.data, width=width, height=height)


def stored_bytes(campaign: Campaign) -> bytes:
    return bytes(Picture.objects.filter(campaign=campaign).values_list("data", flat=True).first() or b"")


def address(campaign: Campaign, plan: Plan) -> str:
    """Where a page finds the picture. Empty if the plan is not drawn on one."""
    return campaign.url("map-image") if plan.get("picture") else ""


def embedded(campaign: Campaign, plan: Plan) -> str:
    """The picture as a data address, if this plan is drawn on one."""
    if not plan.get("picture"):
        return ""
    return _data_address(stored_bytes(campaign))


def embedded_small(stored: bytes, longest_side: int) -> str:
    """A smaller copy as a data address. It takes a child process, so it pays only if it is drawn many times."""
    source = Source("the map's picture", stored)
    return _data_address(reencode(source, longest_side=longest_side, quality=90, background=PAPER).data)


def _data_address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
