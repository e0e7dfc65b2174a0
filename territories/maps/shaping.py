"""Laying out and planning a map. For a large one that takes seconds, so it is done outside the campaign's lock.

The geometry is given each territory's place in the list, and not its key: see `outside_the_lock`.
Shapely is slow to import, so it is imported only when it is needed.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from campaign.services.slow_work import outside_the_lock
from territories.geometry.plan_format import Plan

if TYPE_CHECKING:
    from territories.geometry.outline import Outline
    from territories.geometry.plan import Plot

T = TypeVar("T")

# With no more territories than this, the work is too brief to be worth running a service twice.
SMALL_MAP = 100


class Survey(NamedTuple):
    """All that is worked out from a map's shapes."""

    plan: Plan
    # The keys of each two territories whose shapes share a border.
    touching: list[tuple[int, int]]


def generated(districts: Mapping[int, int | None], seed: int) -> dict[int, "Outline"]:
    """A new island. `districts` has each territory's district, and both are known by their keys."""
    if not districts:
        return {}
    keys = list(districts)
    outlines = _calculate(len(keys), _generate, _by_place(districts), seed)
    return {keys[place]: outline for place, outline in outlines.items()}


def grown(drawn: Mapping[int, "Outline"], districts: Mapping[int, int | None]) -> dict[int, "Outline"]:
    """Outlines for the territories that have none, and for any neighbour that one of them splits."""
    keys = list(districts)
    placed = {place: drawn[key] for place, key in enumerate(keys) if key in drawn}
    outlines = _calculate(len(keys), _grow, placed, _by_place(districts))
    return {keys[place]: outline for place, outline in outlines.items()}


def planned(plots: Mapping[int, "Plot"], picture: tuple[int, int] | None) -> Plan:
    """As `geometry.plan.plan`."""
    from territories.geometry.plan import plan

    keys = list(plots)
    return _by_key(_calculate(len(keys), plan, dict(enumerate(plots.values())), picture), keys)


def surveyed(plots: Mapping[int, "Plot"], picture: tuple[int, int] | None) -> Survey:
    """As `planned`, with the borders too. They are one calculation, so a service is put off only once for both."""
    keys = list(plots)
    found = _calculate(len(keys), survey, dict(enumerate(plots.values())), picture)
    return Survey(_by_key(found.plan, keys), [(keys[one], keys[other]) for one, other in found.touching])


def survey(plots: Mapping[int, "Plot"], picture: tuple[int, int] | None) -> Survey:
    """As `surveyed`, worked out on the spot."""
    from territories.geometry.plan import plan
    from territories.geometry.touching import touching

    return Survey(plan(plots, picture), touching({key: plot.outline for key, plot in plots.items()}))


def _by_key(plan: Plan, keys: Sequence[int]) -> Plan:
    """A copy of a plan that knows its territories by their places in the list."""
    keyed = plan.copy()
    if "lands" in keyed:
        keyed["lands"] = {str(keys[int(place)]): land for place, land in keyed["lands"].items()}
    return keyed


def _calculate(territories: int, function: Callable[..., T], *arguments: object) -> T:
    return outside_the_lock(function, *arguments) if territories > SMALL_MAP else function(*arguments)


def _by_place(districts: Mapping[int, int | None]) -> dict[int, int]:
    """The same grouping, with territories and districts each numbered in the order that they come."""
    numbers = {district: number for number, district in enumerate(dict.fromkeys(districts.values()))}
    return {place: numbers[district] for place, district in enumerate(districts.values())}


def _generate(districts: Mapping[int, int], seed: int) -> dict[int, "Outline"]:
    from territories.geometry import generate, outline

    return {place: outline.stored(shape) for place, shape in generate.generate(districts, seed).items()}


def _grow(drawn: Mapping[int, "Outline"], districts: Mapping[int, int]) -> dict[int, "Outline"]:
    from territories.geometry import grow, outline

    shapes = grow.grow({place: outline.loaded(rings) for place, rings in drawn.items()}, districts)
    return {place: outline.stored(shape) for place, shape in shapes.items()}
