"""The map as a PNG. resvg reads files that an SVG names, so it is given only SVG that this code wrote."""

import re

from territories.geometry.lettering import FONT
from territories.maps import document
from territories.maps.document import PaintedMap

BEYOND_THE_FONT = re.compile("[\u0500-\u1dff\u2117-\U0010ffff]")


def as_png(painted: PaintedMap, picture: str = "") -> bytes:
    import resvg_py

    drawing = document.standalone(painted, picture)
    # Loading the system's fonts is slow, and is worth it only for letters that the bundled one lacks.
    own_font_will_do = not BEYOND_THE_FONT.search(drawing)
    width = document.WIDTH * (2 if len(painted.paints) > 150 else 1)
    return bytes(
        resvg_py.svg_to_bytes(drawing, font_files=[FONT], skip_system_fonts=own_font_will_do, width=width)
    )
