"""Drawing a plan as SVG. It paints what it is handed, and never knows who holds what."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from territories.geometry import lettering
from territories.geometry.lettering import Label, Room
from territories.geometry.plan_format import Plan, PlannedDistrict, PlannedLand
from territories.maps.inks import FONT_FAMILY, INK, OXBLOOD, PAPER, RIPPLE, SEA, WASH, patterns, star

# The widths in pixels at which a stylesheet may swap numbers for names: see `map.css`.
GRAINS = (320, 480, 680, 900, 1150)
# Names can be read once a typical territory is this many pixels wide.
LEGIBLE_UNIT = 66


class Tint(NamedTuple):
    """How the land of one Master, player or faction is coloured. The legend has a line for each."""

    key: str
    name: str
    initials: str
    colour: str
    texture: int


class Paint(NamedTuple):
    """How one territory is to be shown."""

    pk: int
    number: int
    name: str
    url: str
    holder: str = ""
    tint: Tint | None = None
    salted: bool = False
    changed: bool = False
    # Whether its holder has the bonus of its district.
    has_bonus: bool = False


class ViewBox(NamedTuple):
    """The part of the map's plane that is shown, in map units."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def of(cls, plan: Plan) -> "ViewBox":
        left, top, width, height = plan["box"]
        return cls(left, top, width, height)

    def __str__(self) -> str:
        return f"{self.left} {self.top} {self.width} {self.height}"


class Placed(NamedTuple):
    """A territory that has a place on the map."""

    paint: Paint
    land: PlannedLand

    @property
    def breadth(self) -> int:
        """A rough size: the width of the first room for its label. A pin has none."""
        return _rooms(self.land)[0].width if "rooms" in self.land else 0


def inline(plan: Plan, paints: Sequence[Paint], title: str, picture: str = "") -> str:
    """The map for a page, with both sizes of label for the stylesheet to choose between."""
    box = ViewBox.of(plan)
    pixels_for_names = round(box.width / plan["unit"] * LEGIBLE_UNIT)
    grain = next((grain for grain in GRAINS if pixels_for_names <= grain), "none")
    return (
        f'<svg class="map" viewBox="{box}" role="group" aria-label="{escape(title)}" '
        f'data-grain="{grain}" data-needs="{pixels_for_names}">'
        f"{body(plan, paints, picture, ('names', 'numbers'))}</svg>"
    )


def body(plan: Plan, paints: Sequence[Paint], picture: str, labels: Sequence[str]) -> str:
    """The contents of the map's `<svg>`.

    `picture` is the address of the club's own picture, if it has one. `labels` lists the kinds of label
    to draw: "names", "numbers" or both.
    """
    box, unit = ViewBox.of(plan), plan["unit"]
    line_width = min(unit / 110, box.width / 700)
    placed = [Placed(paint, land) for paint in paints if (land := plan["lands"].get(str(paint.pk)))]
    if picture:
        # Draw the larger shapes first, so that one placed inside another stays on top.
        placed.sort(key=lambda territory: -territory.breadth)
    parts = [
        f"<defs>{patterns(min(unit / 7.5, box.width / 45))}</defs>",
        *_background(plan, picture),
        f'<g class="lands" stroke="{INK}" stroke-width="{line_width:.1f}" stroke-linejoin="round" '
        f'fill-rule="evenodd" fill-opacity="{0.6 if picture else WASH}">',
        *(_land(paint, land, unit) for paint, land in placed),
        "</g>",
        f'<g pointer-events="none" aria-hidden="true" font-family="{FONT_FAMILY}" font-weight="600">',
        *_borders(plan, line_width, with_coast=not picture),
        f'<g text-anchor="middle" fill="{INK}">',
        *(_plaque(district, line_width) for district in plan["districts"]),
        *(_labels(placed, kind, unit, box.width) for kind in labels),
        "</g></g>",
    ]
    return "".join(parts)


def pieces(plan: Plan, paint: Paint) -> dict[str, str]:
    """What `inline` draws for one placed territory, for a script to swap in: its `land` and its two labels.

    The land's outline is left empty, since the script has that already.
    """
    land, unit, map_width = plan["lands"][str(paint.pk)], plan["unit"], ViewBox.of(plan).width
    labels = {kind: label_text(_label(paint, land, kind, unit, map_width)) for kind in ("names", "numbers")}
    return {"land": _land(paint, {**land, "d": ""}, unit), **labels}


def _background(plan: Plan, picture: str) -> Iterator[str]:
    """The club's picture, or else the sea and the bare island."""
    box = ViewBox.of(plan)
    frame = f'x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}"'
    if picture:
        yield f'<image href="{escape(picture)}" {frame} preserveAspectRatio="none"/>'
        return
    yield f'<rect {frame} fill="{SEA}"/>'
    yield f'<defs><path id="coast" d="{plan["coast"]}" fill-rule="evenodd"/></defs>'
    yield '<g fill="none" stroke-linejoin="round">'
    # Each ripple is a wide stroke along the coast, with all but its edge painted over in the sea's colour.
    span = max(box.width, box.height)
    for reach, strength in ((0.052, 0.3), (0.031, 0.55), (0.014, 0.9)):
        yield f'<use href="#coast" stroke="{RIPPLE}" opacity="{strength}" stroke-width="{span * reach:.0f}"/>'
        yield f'<use href="#coast" stroke="{SEA}" stroke-width="{span * (reach - 0.0022):.0f}"/>'
    yield f'<use href="#coast" fill="{PAPER}"/></g>'


def _borders(plan: Plan, line_width: float, with_coast: bool) -> Iterator[str]:
    """The districts' borders, drawn as roads: a heavy line with a pale one down its middle."""
    road = min(max(line_width, ViewBox.of(plan).width / 1200), line_width * 2.2)
    borders = "".join(district["d"] for district in plan["districts"])
    yield f'<g fill="none" stroke="{INK}" stroke-width="{line_width * 3.4:.1f}" stroke-linejoin="round">'
    yield f'<defs><path id="borders" d="{borders}"/></defs>'
    yield f'<use href="#borders" stroke-width="{road * 7.5:.1f}"/>'
    yield f'<use href="#borders" stroke="{PAPER}" stroke-width="{road * 3.6:.1f}"/>'
    if with_coast:
        yield f'<use href="#coast" stroke-width="{line_width * (4 if borders else 2):.1f}"/>'
    yield "</g>"


def _land(paint: Paint, land: PlannedLand, unit: int) -> str:
    """One territory, as a link that holds its tooltip and its shape."""
    tooltip = f"#{paint.number} {paint.name}: {paint.holder or 'unclaimed'}"
    if paint.salted:
        tooltip += ", salted"
    if paint.has_bonus:
        tooltip += ", with its district’s bonus"
    link = f' href="{escape(paint.url)}"' if paint.url else ""
    key = paint.tint.key if paint.tint else ""
    colour = paint.tint.colour if paint.tint else PAPER
    opacity = ' fill-opacity="1"' if "pin" in land else ""
    return (
        f'<a{link} {attributes(paint)} data-key="{key}" fill="{colour}"{opacity}>'
        f"<title>{escape(tooltip)}</title>{''.join(_shape(paint, land, unit))}</a>"
    )


def _shape(paint: Paint, land: PlannedLand, unit: int) -> Iterator[str]:
    """A territory's pin or outline, and over it any texture, salt, star for a bonus, and band that marks a change."""
    shape_id = f"t{paint.number}"
    if "pin" in land:
        x, y = land["pin"]
        if paint.has_bonus:
            yield star(x, y, unit * 0.42)
        yield f'<circle id="{shape_id}" cx="{x}" cy="{y}" r="{unit * 0.23:.0f}"/>'
    else:
        yield f'<path id="{shape_id}" d="{land["d"]}"/>'
    if paint.tint and paint.tint.texture:
        yield f'<use href="#{shape_id}" fill="url(#x{paint.tint.texture})"/>'
    if paint.salted:
        yield f'<use href="#{shape_id}" fill="url(#salt)"/>'
    if paint.has_bonus and "rooms" in land:
        x, y, _, height = land["rooms"][0]
        yield star(x, y, min(height * 0.62, unit * 0.4))
    if paint.changed:
        yield band(paint.number, unit)


def band(number: int, unit: int) -> str:
    """What marks a territory as lately changed. It goes last within the territory's link."""
    inside = f'href="#t{number}" fill="none" clip-path="url(#in-t{number})"'
    return (
        f'<clipPath id="in-t{number}"><use href="#t{number}"/></clipPath>'
        f'<use {inside} stroke="{PAPER}" stroke-width="{unit * 0.2:.0f}"/>'
        f'<use class="changed" {inside} stroke="{OXBLOOD}" stroke-width="{unit * 0.16:.0f}"/>'
    )


def attributes(paint: Paint) -> str:
    """The `data-` attributes by which scripts find a territory and read its state."""
    salted = "true" if paint.salted else "false"
    return f'data-territory="{paint.number}" data-holder="{escape(paint.holder)}" data-salted="{salted}"'


def _labels(placed: Sequence[Placed], kind: str, unit: int, map_width: int) -> str:
    halo = f'stroke="{PAPER}" stroke-opacity=".72" stroke-linejoin="round" paint-order="stroke"'
    texts = "".join(label_text(_label(paint, land, kind, unit, map_width)) for paint, land in placed)
    return f'<g class="{kind}" {halo}>{texts}</g>'


def _label(paint: Paint, land: PlannedLand, kind: str, unit: int, map_width: int) -> Label:
    """A territory's number and its holder's initials, with its name too where that is wanted and fits."""
    heading = (str(paint.number), paint.tint.initials) if paint.tint else (str(paint.number),)
    if "pin" in land:
        x, y = land["pin"]
        side = round(unit * 0.33)
        return lettering.fit((Room(x, y, side, side),), (heading,), unit // 4)
    rooms = _rooms(land)
    if kind == "names" and (label := _name_label(paint, " · ".join(heading), rooms, unit, map_width)):
        return label
    scale = 0.17 if kind == "names" else 0.27
    on_one_line = (" ".join(heading),)
    return lettering.fit(rooms, (heading, on_one_line), round(max(unit * scale, map_width / 60)))


def _name_label(
    paint: Paint, heading: str, rooms: tuple[Room, ...], unit: int, map_width: int
) -> Label | None:
    """The name under its heading, or None if it would be too small. "salted" is added if there is room."""
    largest = round(min(max(unit * 0.145, map_width / 85), map_width / 30))
    smallest = min(unit * 0.098, map_width / 45)
    endings = [("salted",), ()] if paint.salted else [()]
    for ending in endings:
        layouts = tuple((heading, *lines, *ending) for lines in lettering.wrappings(paint.name))
        label = lettering.fit(rooms, layouts, largest)
        if label.size >= smallest:
            return label
    return None


def _rooms(land: PlannedLand) -> tuple[Room, ...]:
    return tuple(Room(x, y, width, height) for x, y, width, height in land["rooms"])


def label_text(label: Label) -> str:
    first, *rest = label.lines
    step = round(label.size * lettering.LEADING)
    baseline = round(label.y - step * len(rest) / 2 + label.size * 0.33)
    spans = "".join(f'<tspan x="{label.x}" dy="{step}">{escape(line)}</tspan>' for line in rest)
    return (
        f'<text x="{label.x}" y="{baseline}" font-size="{label.size}" stroke-width="{label.size // 4}">'
        f"{escape(first)}{spans}</text>"
    )


def _plaque(district: PlannedDistrict, line_width: float) -> str:
    x, y, width, size = district["plaque"]
    return (
        f'<rect x="{x - width // 2}" y="{y - size * 0.72:.0f}" width="{width}" height="{size * 1.44:.0f}" '
        f'rx="{size // 8}" stroke="{PAPER}" stroke-width="{line_width:.1f}"/>'
        f'<text x="{x}" y="{y + size * 0.34:.0f}" font-size="{size}" letter-spacing="{size * 0.12:.1f}" '
        f'fill="{PAPER}">{escape(district["name"])}</text>'
    )
