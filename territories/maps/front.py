"""Small maps about borders: the front between two sets of territories, and every border as a line."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from campaign.models import Campaign
from territories import neighbours
from territories.geometry.plan_format import Plan, PlannedLand
from territories.maps import inset, picture, store
from territories.maps.draw import Paint
from territories.maps.inks import INK, OXBLOOD, PAPER
from territories.neighbours import Pair

# Where each territory is drawn, by its number.
Lands = Mapping[int, PlannedLand]
# With more territories than this, only those on the front are numbered.
MOST_NUMBERS = 16


def front_map(campaign: Campaign, ours: Sequence[Paint], theirs: Sequence[Paint], title: str) -> str:
    """SVG of two sets of territories, with the borders between them picked out. Empty if there is no map.

    Shapes that meet get a heavy line along their border. Any other border, such as a ferry, is a dashed line
    from one territory to the other. A page that shows it needs `borders.css`.
    """
    if not (plan := store.plan_of(campaign)):
        return ""
    paints = [*ours, *theirs]
    lands = _lands(plan, paints)
    own, other = ({paint.number for paint in side} & lands.keys() for side in (ours, theirs))
    front = {
        (one, two): shapes_meet
        for (one, two), shapes_meet in sorted(neighbours.borders_as_drawn(campaign).items())
        if (one in own and two in other) or (one in other and two in own)
    }
    span = inset.span_of(plan)
    marks = [
        *_bands([border for border, shapes_meet in front.items() if shapes_meet], lands, span),
        _lines([border for border, shapes_meet in front.items() if not shapes_meet], lands, span / 110, True),
    ]
    on_the_front = {number for border in front for number in border}
    numbered = [paint for paint in paints if paint.number in on_the_front or len(paints) <= MOST_NUMBERS]
    return inset.framed(
        plan,
        "front-map",
        title,
        picture.address(campaign, plan),
        [inset.picked_out(plan, paints), *marks, inset.numbers(plan, numbered, span // 24)],
    )


def network_map(
    campaign: Campaign, paints: Sequence[Paint], borders: Collection[Pair], suggested: Collection[Pair]
) -> str:
    """SVG of the whole map, with a line across each border and a dashed one for each suggestion."""
    if not (plan := store.plan_of(campaign)):
        return ""
    lands, size = _lands(plan, paints), min(inset.span_of(plan) // 26, round(plan["unit"] * 0.36))
    discs = "".join(
        '<circle cx="{}" cy="{}" r="{}"/>'.format(*inset.centre(land), round(size * 0.8))
        for land in lands.values()
    )
    layers = [
        _lines(sorted(borders), lands, size / 8, is_dashed=False),
        _lines(sorted(suggested), lands, size / 8, is_dashed=True),
        f'<g fill="{PAPER}" stroke="{INK}" stroke-width="{size / 14:.1f}">{discs}</g>',
        inset.numbers(plan, paints, size),
    ]
    title = "The map, with a line between each two neighbours"
    return inset.framed(plan, "network-map", title, picture.address(campaign, plan), layers)


def _bands(borders: Sequence[Pair], lands: Lands, span: int) -> Iterator[str]:
    """Each territory's outline is stroked, and the stroke is shown only inside its neighbours across the front."""
    across = neighbours.by_territory(borders)
    shapes = "".join(f'<path id="front-{number}" d="{lands[number]["d"]}"/>' for number in across)
    yield f"<defs>{shapes}</defs>"
    for number, others in across.items():
        inside = "".join(f'<use href="#front-{other}" clip-rule="evenodd"/>' for other in sorted(others))
        yield (
            f'<clipPath id="facing-{number}">{inside}</clipPath>'
            f'<g data-front="{number}" clip-path="url(#facing-{number})" fill="none" stroke-linejoin="round">'
            f'<use href="#front-{number}" stroke="{PAPER}" stroke-width="{span / 36:.0f}"/>'
            f'<use href="#front-{number}" stroke="{OXBLOOD}" stroke-width="{span / 55:.0f}"/></g>'
        )


def _lines(borders: Iterable[Pair], lands: Lands, width: float, is_dashed: bool) -> str:
    """From the middle of one territory to that of the other. The pale line beneath sets it off from any picture."""
    steps = "".join(
        "M{} {}L{} {}".format(*inset.centre(lands[one]), *inset.centre(lands[other]))
        for one, other in borders
        if one in lands and other in lands
    )
    if not steps:
        return ""
    dashes = f' class="dashed" stroke-dasharray="{width * 2.4:.0f} {width * 1.6:.0f}"' if is_dashed else ""
    return (
        f'<g fill="none"><path d="{steps}" stroke="{PAPER}" stroke-width="{width * 2:.1f}"/>'
        f'<path d="{steps}" stroke="{OXBLOOD}" stroke-width="{width:.1f}"{dashes}/></g>'
    )


def _lands(plan: Plan, paints: Iterable[Paint]) -> Lands:
    return {paint.number: land for paint in paints if (land := plan["lands"].get(str(paint.pk)))}
