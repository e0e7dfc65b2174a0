"""A small map that picks out a few territories, and shows the rest only in outline."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from territories.geometry.lettering import Label
from territories.geometry.plan_format import Plan, PlannedLand
from territories.maps.draw import Paint, Placed, ViewBox, attributes, label_text
from territories.maps.inks import FONT_FAMILY, INK, PAPER, SEA, patterns

# Keeps the backdrop's patterns apart from those of a full map on the same page, which have another scale.
BACKDROP_PREFIX = "backdrop-"


def inset(plan: Plan, picked: Sequence[Paint], title: str, picture: str = "") -> str:
    """`picture` is the address of the club's own picture, if it has one."""
    layers = [picked_out(plan, picked), numbers(plan, picked, _pin_size(plan))]
    return framed(plan, "inset", title, picture, layers)


def framed(plan: Plan, css_class: str, title: str, picture: str, layers: Iterable[str]) -> str:
    """The `<svg>` of a small map: the land in outline, with these layers over it."""
    return _svg(plan, css_class, title, [_patterns(plan, ""), *_background(plan, picture), *layers])


def backdrop(plan: Plan, picture: str = "") -> str:
    """What every small map of one plan has in common. A page holds it once, unseen, for `on_the_backdrop`."""
    outline = f'<defs><g id="backdrop">{"".join(_background(plan, picture))}</g></defs>'
    return f'<svg class="backdrop" aria-hidden="true">{_patterns(plan, BACKDROP_PREFIX)}{outline}</svg>'


def on_the_backdrop(plan: Plan, picked: Sequence[Paint], title: str) -> str:
    """Like `inset`, but it weighs only as much as its picked territories."""
    layers = [picked_out(plan, picked, BACKDROP_PREFIX), numbers(plan, picked, _pin_size(plan))]
    return _svg(plan, "day-map", title, ['<use href="#backdrop"/>', *layers])


def picked_out(plan: Plan, paints: Sequence[Paint], prefix: str = "") -> str:
    """A layer with these territories in their holders' colours. `prefix` is that of the patterns' ids."""
    shapes = "".join(_picked(paint, land, _pin_size(plan), prefix) for paint, land in _placed(plan, paints))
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


def _svg(plan: Plan, css_class: str, title: str, layers: Iterable[str]) -> str:
    return (
        f'<svg class="{css_class}" viewBox="{ViewBox.of(plan)}" role="img" aria-label="{escape(title)}">'
        f"{''.join(layers)}</svg>"
    )


def _patterns(plan: Plan, prefix: str) -> str:
    return f"<defs>{patterns(span_of(plan) / 45, prefix)}</defs>"


def _background(plan: Plan, picture: str) -> Iterator[str]:
    box, line_width = ViewBox.of(plan), span_of(plan) / 600
    frame = f'x="{box.left}" y="{box.top}" width="{box.width}" height="{box.height}"'
    if picture:
        yield f'<image href="{escape(picture)}" {frame} preserveAspectRatio="none"/>'
    else:
        yield f'<rect {frame} fill="{SEA}"/><path d="{plan["coast"]}" fill="{PAPER}" fill-rule="evenodd"/>'
    outlines = "".join(land["d"] for land in plan["lands"].values() if "pin" not in land)
    yield f'<path d="{outlines}" fill="none" stroke="{INK}" stroke-width="{line_width:.1f}" opacity=".45"/>'


def _picked(paint: Paint, land: PlannedLand, pin_radius: int, prefix: str) -> str:
    if "pin" in land:
        x, y = land["pin"]
        shape = f'circle cx="{x}" cy="{y}" r="{pin_radius}"'
    else:
        shape = f'path d="{land["d"]}"'
    colour = paint.tint.colour if paint.tint else PAPER
    salt = f'<{shape} fill="url(#{prefix}salt)"/>' if paint.salted else ""
    return f'<g {attributes(paint)}><{shape} fill="{escape(colour)}"/>{salt}</g>'


def _number(paint: Paint, land: PlannedLand, size: int) -> str:
    x, y = centre(land)
    return label_text(Label(x=x, y=y, size=size, lines=(str(paint.number),)))
