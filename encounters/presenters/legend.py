"""The lines of the legend that a page shows under the map."""

from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe

from territories.maps import document


class LegendButton(NamedTuple):
    """A line of the legend. Pressing it lights up the land that has its `key`."""

    key: str
    name: str
    note: str
    swatch: SafeString


def legend_button(line: document.LegendLine) -> LegendButton:
    tint = line.tint
    swatch = document.swatch(tint.colour, tint.texture, tint.initials)
    return LegendButton(tint.key, tint.name, line.note, mark_safe(swatch))
