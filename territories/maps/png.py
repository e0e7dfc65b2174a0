"""The map as a PNG."""

import re

from campaign.drawing.pictures import pictures
from campaign.drawing.process import Drawing
from territories.geometry.lettering import FONT
from territories.maps import document
from territories.maps.document import PaintedMap

BEYOND_THE_FONT = re.compile("[\u0500-\u1dff\u2117-\U0010ffff]")
# A map with more territories than this is drawn larger, so that its labels can be read.
MANY_TERRITORIES = 150
WAIT_SECONDS = 90


def as_drawing(painted: PaintedMap, picture: str = "") -> Drawing:
    svg = document.standalone(painted, picture)
    return Drawing(
        svg,
        width=document.WIDTH * (2 if len(painted.paints) > MANY_TERRITORIES else 1),
        font_files=(FONT,),
        # Loading the system's fonts is slow, and is worth it only for letters that the bundled one lacks.
        system_fonts=bool(BEYOND_THE_FONT.search(svg)),
    )


def as_png(painted: PaintedMap, picture: str = "") -> bytes:
    """Waits for the PNG, or raises `NotDrawn`. A view uses `png_response`, which limits how many wait."""
    return pictures.png(as_drawing(painted, picture), WAIT_SECONDS)
