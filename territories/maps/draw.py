"""Drawing a plan as SVG. It paints what it is handed, and never knows who holds what."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from territories.geometry import lettering
from territories.maps.inks import FONT_FAMILY, INK, OXBLOOD, PAPER, RIPPLE, SEA, WASH, patterns

# The widths in pixels at which a stylesheet may swap numbers for names: see `map.css`.
GRAINS = (320, 480, 680, 900, 1150)
LEGIBLE_UNIT = 66


class Tint(NamedTuple):
    """One line of the legend."""

    key: str
    name: str
    initials: str
    colour: str
    texture: int


class Paint(NamedTuple):
    pk: int
    number: int
    name: str
    url: str
    holder: str = ""
    tint: Tint | None = None
    salted: bool = False
    changed: bool = False


def inline(plan: Mapping[str, Any], paints: Sequence[Paint], title: str, picture: str = "") -> str:
    """The map for a page, with both sizes of label for the stylesheet to choose between."""
    x, y, across, down = plan["box"]
    needs = round(across / plan["unit"] * LEGIBLE_UNIT)
    grain = next((grain for grain in GRAINS if needs <= grain), "none")
    return (
        f'<svg class="map" viewBox="{x} {y} {across} {down}" role="group" aria-label="{escape(title)}" '
        f'data-grain="{grain}" data-needs="{needs}">{body(plan, paints, picture, ("names", "numbers"))}</svg>'
    )


def body(plan: Mapping[str, Any], paints: Sequence[Paint], picture: str, labels: Sequence[str]) -> str:
    x, y, across, down = plan["box"]
    unit = plan["unit"]
    line = min(unit / 110, across / 700)
    placed = [(paint, land) for paint in paints if (land := plan["lands"].get(str(paint.pk)))]
    # Larger shapes first, so that one drawn inside another stays on top.
    placed.sort(key=lambda each: -each[1]["rooms"][0][2] if picture and "rooms" in each[1] else 0)
    frame = f'x="{x}" y="{y}" width="{across}" height="{down}"'
    parts = [f"<defs>{patterns(min(unit / 7.5, across / 45))}</defs>"]
    if picture:
        parts.append(f'<image href="{escape(picture)}" {frame} preserveAspectRatio="none"/>')
    else:
        parts += [f'<rect {frame} fill="{SEA}"/>', *_coast(plan["coast"], max(across, down))]
    parts.append(
        f'<g class="lands" stroke="{INK}" stroke-width="{line:.1f}" stroke-linejoin="round" '
        f'fill-rule="evenodd" fill-opacity="{0.6 if picture else WASH}">'
    )
    parts += [_land(paint, land, unit) for paint, land in placed]
    parts.append(
        f'</g><g pointer-events="none" aria-hidden="true" font-family="{FONT_FAMILY}" font-weight="600">'
    )
    parts.append(f'<g fill="none" stroke="{INK}" stroke-width="{line * 3.4:.1f}" stroke-linejoin="round">')
    # A district's border is a road: a heavy line with a pale one down its middle.
    road = min(max(line, across / 1200), line * 2.2)
    borders = "".join(district["d"] for district in plan["districts"])
    parts.append(f'<defs><path id="borders" d="{borders}"/></defs>')
    parts.append(f'<use href="#borders" stroke-width="{road * 7.5:.1f}"/>')
    parts.append(f'<use href="#borders" stroke="{PAPER}" stroke-width="{road * 3.6:.1f}"/>')
    if not picture:
        parts.append(f'<use href="#coast" stroke-width="{line * (4 if borders else 2):.1f}"/>')
    parts.append(f'</g><g text-anchor="middle" fill="{INK}">')
    parts += [_plaque(district, line) for district in plan["districts"]]
    for kind in labels:
        halo = f'stroke="{PAPER}" stroke-opacity=".72" stroke-linejoin="round" paint-order="stroke"'
        parts.append(f'<g class="{kind}" {halo}>')
        parts += [_text(_label(paint, land, unit, kind, across)) for paint, land in placed]
        parts.append("</g>")
    parts.append("</g></g>")
    return "".join(parts)


def _coast(coast: str, span: int) -> Iterator[str]:
    """Ripples round the shore, as an engraver would cut them: wide strokes, each mostly painted out again."""
    yield f'<defs><path id="coast" d="{coast}" fill-rule="evenodd"/></defs><g fill="none" stroke-linejoin="round">'
    for reach, strength in ((0.052, 0.3), (0.031, 0.55), (0.014, 0.9)):
        yield f'<use href="#coast" stroke="{RIPPLE}" opacity="{strength}" stroke-width="{span * reach:.0f}"/>'
        yield f'<use href="#coast" stroke="{SEA}" stroke-width="{span * (reach - 0.0022):.0f}"/>'
    yield f'<use href="#coast" fill="{PAPER}"/></g>'


def _land(paint: Paint, land: Mapping[str, Any], unit: int) -> str:
    own = f"t{paint.number}"
    if "pin" in land:
        shape = f'<circle id="{own}" cx="{land["pin"][0]}" cy="{land["pin"][1]}" r="{unit * 0.23:.0f}"/>'
    else:
        shape = f'<path id="{own}" d="{land["d"]}"/>'
    if paint.tint and paint.tint.texture:
        shape += f'<use href="#{own}" fill="url(#x{paint.tint.texture})"/>'
    if paint.salted:
        shape += f'<use href="#{own}" fill="url(#salt)"/>'
    if paint.changed:
        band = f'href="#{own}" fill="none" clip-path="url(#in-{own})"'
        shape += (
            f'<clipPath id="in-{own}"><use href="#{own}"/></clipPath>'
            f'<use {band} stroke="{PAPER}" stroke-width="{unit * 0.2:.0f}"/>'
            f'<use class="changed" {band} stroke="{OXBLOOD}" stroke-width="{unit * 0.16:.0f}"/>'
        )
    said = f"#{paint.number} {paint.name}: {paint.holder or 'unclaimed'}{', salted' if paint.salted else ''}"
    link = f' href="{escape(paint.url)}"' if paint.url else ""
    opacity = ' fill-opacity="1"' if "pin" in land else ""
    return (
        f'<a{link} {attributes(paint)} data-key="{paint.tint.key if paint.tint else ""}" '
        f'fill="{paint.tint.colour if paint.tint else PAPER}"{opacity}><title>{escape(said)}</title>{shape}</a>'
    )


def attributes(paint: Paint) -> str:
    salted = "true" if paint.salted else "false"
    return f'data-territory="{paint.number}" data-holder="{escape(paint.holder)}" data-salted="{salted}"'


def _label(paint: Paint, land: Mapping[str, Any], unit: int, kind: str, across: int) -> lettering.Label:
    """The name where it fits and is wanted; otherwise the number, with the holder's initials."""
    head = (str(paint.number), paint.tint.initials) if paint.tint else (str(paint.number),)
    if "pin" in land:
        return lettering.fit(((*land["pin"], round(unit * 0.33), round(unit * 0.33)),), (head,), unit // 4)
    rooms = tuple(map(tuple, land["rooms"]))
    if kind == "names":
        for tail in (("salted",), ()) if paint.salted else ((),):
            layouts = tuple((" · ".join(head), *lines, *tail) for lines in lettering.wrappings(paint.name))
            label = lettering.fit(rooms, layouts, round(min(max(unit * 0.145, across / 85), across / 30)))
            if label.size >= min(unit * 0.098, across / 45):
                return label
    return lettering.fit(
        rooms, (head, (" ".join(head),)), round(max(unit * (0.17 if kind == "names" else 0.27), across / 60))
    )


def _text(label: lettering.Label) -> str:
    x, y, size, (head, *rest) = label
    step = round(size * lettering.LEADING)
    top = round(y - step * len(rest) / 2 + size * 0.33)
    spans = "".join(f'<tspan x="{x}" dy="{step}">{escape(line)}</tspan>' for line in rest)
    return (
        f'<text x="{x}" y="{top}" font-size="{size}" stroke-width="{size // 4}">{escape(head)}{spans}</text>'
    )


def _plaque(district: Mapping[str, Any], line: float) -> str:
    x, y, across, size = district["plaque"]
    return (
        f'<rect x="{x - across // 2}" y="{y - size * 0.72:.0f}" width="{across}" height="{size * 1.44:.0f}" '
        f'rx="{size // 8}" stroke="{PAPER}" stroke-width="{line:.1f}"/>'
        f'<text x="{x}" y="{y + size * 0.34:.0f}" font-size="{size}" letter-spacing="{size * 0.12:.1f}" '
        f'fill="{PAPER}">{escape(district["name"])}</text>'
    )
