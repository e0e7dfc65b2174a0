"""The map's own colours and textures. A map looks printed on paper, so they are the same in a dark scheme."""

import math

INK = "#26201a"
PAPER = "#f7f0e0"
SEA = "#cfdcd8"
RIPPLE = "#7f9a9c"
OXBLOOD = "#7c1d1d"
GOLD = "#f6d365"
# Paler than any Master's colour, so that a star shows on yellow land too.
PALE_GOLD = "#fff5cf"
# How much of a colour shows over the paper.
WASH = 0.78
FONT_FAMILY = "Vollkorn,Georgia,serif"

# Marks that tell apart holders of like colours, on a tile of 10 by 10. Diagonal lines are kept for salt.
TEXTURES = (
    "",
    '<circle cx="2.5" cy="2.5" r="1.1"/><circle cx="7.5" cy="7.5" r="1.1"/>',
    '<path d="M0 2h10v1H0zM0 7h10v1H0z"/>',
    '<path d="M2 0v10h1V0zM7 0v10h1V0z"/>',
    '<path d="M4.5 2h1v6h-1zM2 4.5h6v1H2z"/>',
    '<path fill-rule="evenodd" d="M5 2a3 3 0 100 6 3 3 0 000-6zm0 1a2 2 0 110 4 2 2 0 010-4z"/>',
    '<path d="M0 0h5v5H0zM5 5h5v5H5z" opacity=".55"/>',
)


def patterns(tile: float, prefix: str = "") -> str:
    """The SVG `<pattern>` of each texture, with ids from `x1` up, and that of salt, with the id `salt`."""
    tiling = 'patternUnits="userSpaceOnUse" width="10" height="10"'
    scale = f"scale({tile / 10:.3g})"
    textures = "".join(
        f'<pattern id="{prefix}x{index}" {tiling} patternTransform="{scale}">'
        f'<g fill="{INK}" opacity=".3">{marks}</g></pattern>'
        for index, marks in enumerate(TEXTURES)
        if marks
    )
    salt = (
        f'<pattern id="{prefix}salt" {tiling} patternTransform="{scale} rotate(45) scale(.8)">'
        '<path d="M0 0h4.5v10H0z" fill="#fff" opacity=".85"/>'
        f'<path d="M4.5 0h1.1v10H4.5z" fill="{INK}" opacity=".7"/></pattern>'
    )
    return textures + salt


def star(x: float, y: float, radius: float) -> str:
    """The star that marks the land of a district whose bonus is held."""
    corners = ((radius * (0.52 if corner % 2 else 1), corner * math.pi / 5) for corner in range(10))
    points = " ".join(
        f"{x + reach * math.sin(angle):.0f},{y - reach * math.cos(angle):.0f}" for reach, angle in corners
    )
    # It has a stroke width of its own, or it would take the heavy outline of a chosen territory.
    return (
        f'<polygon class="bonus" points="{points}" fill="{PALE_GOLD}" fill-opacity="1" '
        f'stroke="{INK}" stroke-width="{max(radius / 28, 1):.1f}"/>'
    )
