"""The map's own colours and textures. A map is a sheet of paper, so they are the same in a dark scheme."""

INK = "#26201a"
PAPER = "#f7f0e0"
SEA = "#cfdcd8"
RIPPLE = "#7f9a9c"
OXBLOOD = "#7c1d1d"
# How much of a colour shows over the paper.
WASH = 0.78
FONT_FAMILY = "Vollkorn,Georgia,serif"

# Drawn on a tile of 10 by 10. None is a diagonal line: that is salt.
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
    """`<pattern>`s named `x1` and on, and `salt`."""
    size = f'patternUnits="userSpaceOnUse" width="10" height="10" patternTransform="scale({tile / 10:.3g})'
    textures = "".join(
        f'<pattern id="{prefix}x{index}" {size}"><g fill="{INK}" opacity=".3">{marks}</g></pattern>'
        for index, marks in enumerate(TEXTURES)
        if marks
    )
    hatch = f'<path d="M0 0h4.5v10H0z" fill="#fff" opacity=".85"/><path d="M4.5 0h1.1v10H4.5z" fill="{INK}" opacity=".7"/>'
    return f'{textures}<pattern id="{prefix}salt" {size} rotate(45) scale(.8)">{hatch}</pattern>'
