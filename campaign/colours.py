"""The colours that tell Masters and factions apart."""

import re

from campaign.refusal import Refusal, quoted

# Map tints that carry dark lettering. Neighbours in the list differ in lightness as well as hue.
PALETTE = (
    "#cf6a5a", "#8fb8de", "#e8c547", "#5f9e75", "#b99bd1", "#e8964a", "#4f86b8", "#b9cf7a", "#c4628f", "#7fcfc3",
    "#a67c52", "#f0b3b8", "#7a74b8", "#9aa34a", "#3f9aa3", "#f2cf9b", "#8d949e", "#a9dba6", "#a8645f", "#c9cdf0",
)  # fmt: skip
CUSTOMARY = {
    "red": "#cf6a5a",
    "green": "#5f9e75",
    "blue": "#4f86b8",
    "purple": "#a583c4",
    "yellow": "#e8c547",
    "brown": "#a67c52",
    "orange": "#e8964a",
    "teal": "#5fb8ae",
}


def nth_colour(number: int) -> str:
    return PALETTE[(number - 1) % len(PALETTE)]


def read_colour(text: str) -> str:
    """A colour's name or hex code, as `#rrggbb`."""
    from PIL import ImageColor

    name = "".join(text.lower().split())
    if name in CUSTOMARY:
        return CUSTOMARY[name]
    if re.fullmatch(r"#[0-9a-f]{3}|#?[0-9a-f]{6}", name):
        name = "#" + name.lstrip("#")
    elif name not in ImageColor.colormap:
        raise Refusal(
            "unreadable", f"{quoted(text)} is not a colour. Use a name like teal, or #3f9aa3.", "colour"
        )
    return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(name))
