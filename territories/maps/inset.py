"""A small map that picks out a few territories, and shows the rest only in outline."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from territories.geometry.lettering import Label
from territories.geometry.plan_format import Plan, PlannedLand
from territories.maps.draw import Paint, Placed, ViewBox, attributes, label_text
from territories.maps.inks import FONT_FAMILY, INK, PAPER, SEA, patterns


def inset(plan: Plan, picked: Sequence[Paint], title: str, picture: str = "") -> str:
    """`picture` is the address of the club's own picture, if it has one."""
    layers = [picked_out(plan, picked), numbers(plan, picked, _pin_size(plan))]
    return framed(plan, "inset", title, picture, layers)


def framed(plan: Plan, css_class: str, title: str, picture: str, layers: Iterable[str]) -> str:
    """The `<svg>` of a small map: the land in outline, with these layers over it."""
    box, span = ViewBox.of(plan), span_of(plan)
    return "".join(
        [
            f'<svg class="{css_class}" viewBox="{box}" role="img" aria-label="{escape(title)}">',
            f"<defs>{patterns(span / 45)}</defs>",
            *_background(plan, picture, span / 600),
            *layers,
            "</svg>",
        ]
    )


def picked_out(plan: Plan, paints: Sequence[Paint]) -> str:
    """A layer with these territories in their holders' colours."""
    shapes = "".join(_picked(paint, land, _pin_size(plan)) for paint, land in _placed(plan, paints))
    line = f'stroke="{INK}" stroke-width="{span_of(plan) / 220:.1f}" stroke-linejoin="round"'
    return f'<g {line} fill-rule="evenodd">{shapes}</g>'


def numbers(plan: Plan, paints: Sequence[Paint], size: int) -> str:
    """A layer with these territories' numbers."""
    texts = "".join(_number(paint, land, size) for paint, land in _placed(plan, paints))
    return (
        f'<g font-family="{FONT_FAMILY}" font-weight="600" text-anchor="middle" fill="{INK}" '
        f'stroke="{PAPER}" stroke-linejoin="round" paint-order="stroke">{texts}</g>'
    )


def centre(land: PlannedLand) -> tuple[int, int]:
    """Its pin, or the middle of the room for its label."""
    x, y, *_ = land["pin"] if "pin" in land else land["rooms"][0]
    return x, y


def span_of(plan: Plan) -> int:
    """The map's longer side."""
    box = ViewBox.of(plan)
    return max(box.width, box.height)


def _pin_size(plan: Plan) -> int:
    """A pin, and a number, must be large enough to see however small the map is drawn."""
    return span_of(plan) // 24


def _placed(plan: Plan, paints: Sequence[Paint]) -> list[Placed]:
    return [Placed(paint, land) for paint in paints if (land := plan["lands"].get(str(paint.pk)))]


def _background(plan: Plan, picture: str, line_width: float) -> Iterator[str]:
    box = ViewBox.of(plan)
    frame = f'x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}"'
    if picture:
        yield f'<image href="{escape(picture)}" {frame} preserveAspectRatio="none"/>'
    else:
        yield f'<rect {frame} fill="{SEA}"/><path d="{plan["coast"]}" fill="{PAPER}" fill-rule="evenodd"/>'
    outlines = "".join(land["d"] for land in plan["lands"].values() if "pin" not in land)
    yield f'<path d="{outlines}" fill="none" stroke="{INK}" stroke-width="{line_width:.1f}" opacity=".45"/>'


def _picked(paint: Paint, land: PlannedLand, pin_radius: int) -> str:
    if "pin" in land:
        x, y = land["pin"]
        shape = f'circle cx="{x}" cy="{y}" r="{pin_radius}"'
    else:
        shape = f'path d="{land["d"]}"'
    colour = paint.tint.colour if paint.tint else PAPER
    salt = f'<{shape} fill="url(#salt)"/>' if paint.salted else ""
    return f'<g {attributes(paint)}><{shape} fill="{escape(colour)}"/>{salt}</g>'


def _number(paint: Paint, land: PlannedLand, size: int) -> str:
    x, y = centre(land)
    return label_text(Label(x=x, y=y, size=size, lines=(str(paint.number),)))
