"""A small map that picks out a few territories, and shows the rest only in outline."""

from collections.abc import Iterator, Sequence
from html import escape

from territories.geometry.lettering import Label
from territories.geometry.plan_format import Plan, PlannedLand
from territories.maps.draw import Paint, ViewBox, attributes, label_text
from territories.maps.inks import FONT_FAMILY, INK, PAPER, SEA, patterns

# Keeps the backdrop's patterns apart from those of a full map on the same page, which have another scale.
BACKDROP_PREFIX = "backdrop-"


def inset(plan: Plan, picked: Sequence[Paint], title: str, picture: str = "") -> str:
    """`picture` is the address of the club's own picture, if it has one."""
    return _drawn(plan, picked, title, "inset", _patterns(plan, "") + "".join(_background(plan, picture)), "")


def backdrop(plan: Plan, picture: str = "") -> str:
    """What every small map of one plan has in common. A page holds it once, unseen, for `on_the_backdrop`."""
    outline = f'<defs><g id="backdrop">{"".join(_background(plan, picture))}</g></defs>'
    return f'<svg class="backdrop" aria-hidden="true">{_patterns(plan, BACKDROP_PREFIX)}{outline}</svg>'


def on_the_backdrop(plan: Plan, picked: Sequence[Paint], title: str) -> str:
    """Like `inset`, but it weighs only as much as its picked territories."""
    return _drawn(plan, picked, title, "day-map", '<use href="#backdrop"/>', BACKDROP_PREFIX)


def _span(plan: Plan) -> int:
    box = ViewBox.of(plan)
    return max(box.width, box.height)


def _patterns(plan: Plan, prefix: str) -> str:
    return f"<defs>{patterns(_span(plan) / 45, prefix)}</defs>"


def _drawn(plan: Plan, picked: Sequence[Paint], title: str, css_class: str, under: str, prefix: str) -> str:
    """`under` is drawn first. `prefix` is that of the patterns' ids."""
    box, span = ViewBox.of(plan), _span(plan)
    placed = [(paint, land) for paint in picked if (land := plan["lands"].get(str(paint.pk)))]
    # A pin, and a number, must be large enough to see however small the map is drawn.
    size = span // 24
    return "".join(
        [
            f'<svg class="{css_class}" viewBox="{box}" role="img" aria-label="{escape(title)}">',
            under,
            f'<g stroke="{INK}" stroke-width="{span / 220:.1f}" stroke-linejoin="round" fill-rule="evenodd">',
            *(_picked(paint, land, size, prefix) for paint, land in placed),
            f'</g><g font-family="{FONT_FAMILY}" font-weight="600" text-anchor="middle" fill="{INK}" ',
            f'stroke="{PAPER}" stroke-linejoin="round" paint-order="stroke">',
            *(_number(paint, land, size) for paint, land in placed),
            "</g></svg>",
        ]
    )


def _background(plan: Plan, picture: str) -> Iterator[str]:
    box, line_width = ViewBox.of(plan), _span(plan) / 600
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
    x, y, *_ = land["pin"] if "pin" in land else land["rooms"][0]
    return label_text(Label(x=x, y=y, size=size, lines=(str(paint.number),)))
