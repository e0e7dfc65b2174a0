"""The map as a file that stands alone: title, frame and legend are part of the drawing."""

import math
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from territories.geometry import lettering
from territories.maps import draw
from territories.maps.inks import FONT_FAMILY, INK, OXBLOOD, PAPER, WASH, patterns

WIDTH = 1600
MARGIN = 40
INNER = WIDTH - 2 * MARGIN
COLUMNS = 4
ROW = 40


class LegendLine(NamedTuple):
    tint: draw.Tint
    note: str


class PaintedMap(NamedTuple):
    title: str
    subtitle: str
    plan: Mapping[str, Any]
    paints: Sequence[draw.Paint]
    legend: Sequence[LegendLine]
    changed_on: str = ""

    @property
    def unplaced(self) -> list[draw.Paint]:
        lands = self.plan.get("lands", {})
        return [paint for paint in self.paints if str(paint.pk) not in lands]


def standalone(sheet: PaintedMap, picture: str = "") -> str:
    """`picture` is a data address: the file must need nothing from elsewhere."""
    title_size = min(64, INNER / max(lettering.width(sheet.title), 1))
    parts = [
        f'<text x="{WIDTH // 2}" y="92" font-size="{title_size:.0f}" text-anchor="middle">{escape(sheet.title)}</text>',
        f'<text x="{WIDTH // 2}" y="134" font-size="26" text-anchor="middle" fill="{OXBLOOD}">'
        f"{escape(sheet.subtitle)}</text>",
    ]
    top = 164
    if sheet.plan:
        x, y, across, down = sheet.plan["box"]
        scale = min(INNER / across, 1.2 * INNER / down)
        left, width, height = (WIDTH - across * scale) / 2, across * scale, round(down * scale)
        labels = "names" if sheet.plan["unit"] * scale >= draw.LEGIBLE_UNIT else "numbers"
        frame = f'x="{left:.0f}" y="{top}" width="{width:.0f}" height="{height}"'
        parts += [
            f'<svg {frame} viewBox="{x} {y} {across} {down}">{draw.body(sheet.plan, sheet.paints, picture, [labels])}</svg>',
            f'<rect {frame} fill="none" stroke="{INK}" stroke-width="3"/>',
        ]
        top += height + 28
    keys = [
        _key(line.tint.colour, line.tint.texture, line.tint.initials, line.tint.name, line.note)
        for line in sheet.legend
    ]
    keys += [_key(PAPER, "salt", "", "Salted"), _key(PAPER, 0, "", "Unclaimed")]
    if sheet.changed_on:
        band = f'<rect x="3" y="3" width="46" height="24" fill="none" stroke="{OXBLOOD}" stroke-width="5"/>'
        keys.append(_key(PAPER, 0, "", f"Changed {sheet.changed_on}") + band)
    keys += [_unplaced(paint) for paint in sheet.unplaced]
    rows = math.ceil(len(keys) / COLUMNS)
    for n, key in enumerate(keys):
        parts.append(
            f'<g transform="translate({MARGIN + n // rows * (INNER // COLUMNS)} {top + n % rows * ROW})">{key}</g>'
        )
    height = top + rows * ROW + MARGIN - 10
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="{FONT_FAMILY}" '
        f'font-weight="600" fill="{INK}"><title>{escape(sheet.title)}</title><defs>{patterns(14, "key-")}</defs>'
        f'<rect width="{WIDTH}" height="{height}" fill="{PAPER}"/>{"".join(parts)}</svg>'
    )


def swatch(colour: str, texture: int | str, initials: str) -> str:
    """A legend's sample, 52 by 30. It needs `patterns(…, "key-")` in the same document."""
    fills = [
        PAPER,
        colour,
        *([f"url(#key-{texture if texture == 'salt' else f'x{texture}'})"] if texture else []),
    ]
    ground, *washes = (f'<path d="M1 1h50v28H1z" fill="{fill}"/>' for fill in fills)
    return f'<g stroke="{INK}">{ground}<g fill-opacity="{WASH}">{"".join(washes)}</g></g>' + (
        f'<text x="26" y="21" font-size="17" text-anchor="middle" fill="{INK}" stroke="{PAPER}" stroke-opacity=".8" '
        f'stroke-width="4" stroke-linejoin="round" paint-order="stroke">{escape(initials)}</text>'
    )


def _key(colour: str, texture: int | str, initials: str, name: str, note: str = "") -> str:
    room = (INNER / COLUMNS - 90) / 22 - lettering.width(note)
    return swatch(colour, texture, initials) + (
        f'<text x="62" y="23" font-size="22">{escape(lettering.shortened(name, room))}'
        f'<tspan dx="9" fill="{OXBLOOD}">{escape(note)}</tspan></text>'
    )


def _unplaced(paint: draw.Paint) -> str:
    tint = paint.tint or draw.Tint("", "", "", PAPER, 0)
    texture = "salt" if paint.salted else tint.texture
    key = _key(tint.colour, texture, tint.initials, f"#{paint.number} {paint.name}", "off map")
    return f"<g {draw.attributes(paint)}>{key}</g>"
