"""The map as a file that stands alone: title, frame and legend are part of the drawing."""

import math
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from territories.geometry import lettering
from territories.geometry.plan_format import Plan
from territories.maps import draw
from territories.maps.inks import FONT_FAMILY, INK, OXBLOOD, PAPER, WASH, patterns, star

# The document's measurements, in pixels.
WIDTH = 1600
MARGIN = 40
INNER = WIDTH - 2 * MARGIN
HEADING_HEIGHT = 164
GAP_UNDER_MAP = 28
# The legend has this many columns, and rows of this height.
COLUMNS = 4
ROW = 40
# The mark of a district's bonus, to go over a swatch.
BONUS_KEY = star(26, 15, 12)


class LegendLine(NamedTuple):
    tint: draw.Tint
    note: str


class PaintedMap(NamedTuple):
    """A map with its colours, title and legend: all that is needed to draw it."""

    title: str
    subtitle: str
    plan: Plan
    paints: Sequence[draw.Paint]
    legend: Sequence[LegendLine]
    changed_on: str = ""
    # Whether any district has a bonus, held or not. The legend then explains its mark.
    has_bonuses: bool = False

    @property
    def unplaced(self) -> list[draw.Paint]:
        """The territories that have no place on the map."""
        lands = self.plan.get("lands", {})
        return [paint for paint in self.paints if str(paint.pk) not in lands]


class Section(NamedTuple):
    """A band across the document."""

    markup: str
    height: int


def standalone(sheet: PaintedMap, picture: str = "") -> str:
    """A painted map as a whole SVG file.

    `picture` is the address of the club's own picture. For a file to keep, give a `data:` address.
    """
    painted = sheet  # The parameter keeps the name with which it was released.
    framed_map = _framed_map(painted, picture, top=HEADING_HEIGHT)
    legend = _legend(painted, top=HEADING_HEIGHT + framed_map.height)
    height = HEADING_HEIGHT + framed_map.height + legend.height + MARGIN - 10
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
        f'font-family="{FONT_FAMILY}" font-weight="600" fill="{INK}">'
        f"<title>{escape(painted.title)}</title><defs>{patterns(14, 'key-')}</defs>"
        f'<rect width="{WIDTH}" height="{height}" fill="{PAPER}"/>'
        f"{_heading(painted)}{framed_map.markup}{legend.markup}</svg>"
    )


def _heading(painted: PaintedMap) -> str:
    title_size = min(64, INNER / max(lettering.width(painted.title), 1))
    return (
        f'<text x="{WIDTH // 2}" y="92" font-size="{title_size:.0f}" text-anchor="middle">'
        f"{escape(painted.title)}</text>"
        f'<text x="{WIDTH // 2}" y="134" font-size="26" text-anchor="middle" fill="{OXBLOOD}">'
        f"{escape(painted.subtitle)}</text>"
    )


def _framed_map(painted: PaintedMap, picture: str, top: int) -> Section:
    if not painted.plan:
        return Section("", 0)
    box = draw.ViewBox.of(painted.plan)
    scale = min(INNER / box.width, 1.2 * INNER / box.height)
    width, height = box.width * scale, round(box.height * scale)
    labels = "names" if painted.plan["unit"] * scale >= draw.LEGIBLE_UNIT else "numbers"
    frame = f'x="{(WIDTH - width) / 2:.0f}" y="{top}" width="{width:.0f}" height="{height}"'
    markup = (
        f'<svg {frame} viewBox="{box}">{draw.body(painted.plan, painted.paints, picture, [labels])}</svg>'
        f'<rect {frame} fill="none" stroke="{INK}" stroke-width="3"/>'
    )
    return Section(markup, height + GAP_UNDER_MAP)


def _legend(painted: PaintedMap, top: int) -> Section:
    """The legend's keys, running down each column in turn."""
    keys = _keys(painted)
    rows = math.ceil(len(keys) / COLUMNS)
    parts = []
    for index, key in enumerate(keys):
        column, row = divmod(index, rows)
        x, y = MARGIN + column * (INNER // COLUMNS), top + row * ROW
        parts.append(f'<g transform="translate({x} {y})">{key}</g>')
    return Section("".join(parts), rows * ROW)


def _keys(painted: PaintedMap) -> list[str]:
    keys = [_key(tint.colour, tint.texture, tint.initials, tint.name, note) for tint, note in painted.legend]
    keys += [_key(PAPER, "salt", "", "Salted"), _key(PAPER, 0, "", "Unclaimed")]
    if painted.has_bonuses:
        keys.append(_key(PAPER, 0, "", "Has its district’s bonus") + BONUS_KEY)
    if painted.changed_on:
        band = f'<rect x="3" y="3" width="46" height="24" fill="none" stroke="{OXBLOOD}" stroke-width="5"/>'
        keys.append(_key(PAPER, 0, "", f"Changed {painted.changed_on}") + band)
    return keys + [_unplaced_key(paint) for paint in painted.unplaced]


def swatch(colour: str, texture: int | str, initials: str) -> str:
    """A legend's sample of a tint, 52 by 30. It needs `patterns(…, "key-")` in the same document.

    `texture` is an index into `TEXTURES`, or "salt".
    """
    washes = _patch(colour)
    if texture == "salt":
        washes += _patch("url(#key-salt)")
    elif texture:
        washes += _patch(f"url(#key-x{texture})")
    return (
        f'<g stroke="{INK}">{_patch(PAPER)}<g fill-opacity="{WASH}">{washes}</g></g>'
        f'<text x="26" y="21" font-size="17" text-anchor="middle" fill="{INK}" stroke="{PAPER}" '
        'stroke-opacity=".8" stroke-width="4" stroke-linejoin="round" paint-order="stroke">'
        f"{escape(initials)}</text>"
    )


def _patch(fill: str) -> str:
    return f'<path d="M1 1h50v28H1z" fill="{fill}"/>'


def _key(colour: str, texture: int | str, initials: str, name: str, note: str = "") -> str:
    """One line of the legend: a swatch, a name cut to fit its column, and a note."""
    room = (INNER / COLUMNS - 90) / 22 - lettering.width(note)
    return swatch(colour, texture, initials) + (
        f'<text x="62" y="23" font-size="22">{escape(lettering.shortened(name, room))}'
        f'<tspan dx="9" fill="{OXBLOOD}">{escape(note)}</tspan></text>'
    )


def _unplaced_key(paint: draw.Paint) -> str:
    tint = paint.tint or draw.Tint(key="", name="", initials="", colour=PAPER, texture=0)
    texture = "salt" if paint.salted else tint.texture
    key = _key(tint.colour, texture, tint.initials, f"#{paint.number} {paint.name}", "off map")
    return f"<g {draw.attributes(paint)}>{key}</g>"
