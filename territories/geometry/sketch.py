"""A layer of a map file as its review draws it: every shape as it lies in the file, with a place for its label."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Geometry, MultiPolygon

from territories.geometry import lettering
from territories.geometry.lettering import Label, Room
from territories.geometry.outline import loaded, path, stored
from territories.geometry.plan import label_rooms
from territories.geometry.regions import Layer, Scenery, span_for, whole, without_specks

# As shares of the regions' longer side: the margin, and how far out scenery may widen the view.
MARGIN, REACH = 0.02, 0.25
# Scenery of these kinds would cover the regions, so it is drawn only once it is chosen.
VEILED = (Scenery.HIDDEN, Scenery.COPY)


class SketchedShape(NamedTuple):
    # In the layer's `shapes`.
    place: int
    # As SVG path data.
    d: str
    label: Label
    is_veiled: bool


class Sketch(NamedTuple):
    view_box: str
    # The largest first, so that one inside another can be seen and tapped.
    shapes: list[SketchedShape]


def sketch(layer: Layer, labels: Sequence[str]) -> Sketch:
    """`labels` has one for each of the layer's `shapes`."""
    span = span_for(layer.regions)
    left, top, right, bottom = shapely.total_bounds([each.shape for each in layer.regions or layer.scenery])
    scale = span / max(right - left, bottom - top)
    scaled = shapely.transform(
        np.array([each.shape for each in layer.shapes]), lambda points: (points - (left, top)) * scale
    )
    shapes = [_coarse(shape, span) for shape in scaled]
    regions, scenery = shapes[: len(layer.regions)], shapes[len(layer.regions) :]
    land = shapely.box(*shapely.total_bounds(regions or scenery))
    near = land.buffer(span * REACH, join_style="mitre")
    bounds = shapely.total_bounds(
        [land, *shapely.intersection(shapely.envelope(scenery), near)] if scenery else land
    )
    view = shapely.box(*bounds).buffer(span * MARGIN, join_style="mitre")
    rooms = label_rooms(regions, []) + [
        label_rooms([_open_ground(each, land, view)], [])[0] for each in scenery
    ]
    drawn = [
        SketchedShape(place, path(stored(shape)), _fitted_label(label, room, span), each.scenery in VEILED)
        for place, (each, shape, label, room) in enumerate(
            zip(layer.shapes, shapes, labels, rooms, strict=True)
        )
    ]
    left, top, right, bottom = map(round, view.bounds)
    return Sketch(
        f"{left} {top} {right - left} {bottom - top}",
        sorted(drawn, key=lambda each: -shapes[each.place].area),
    )


def _coarse(shape: Geometry, span: float) -> MultiPolygon:
    """The shape with few points. One that is too small to see becomes a dot."""
    simple = without_specks(whole(shape), (span / 900) ** 2).simplify(span / 1500)
    return loaded(stored(simple) or stored(shape.envelope.centroid.buffer(span / 400, 2)))


def _open_ground(scenery: MultiPolygon, land: Geometry, view: Geometry) -> Geometry:
    """Where scenery's label goes: in view and, if there is room, clear of the regions' labels."""
    seen = scenery.intersection(view)
    clear = seen.difference(land)
    if clear.area > 0.05 * seen.area:
        return clear
    return seen if seen.area else scenery


def _fitted_label(text: str, rooms: list[list[int]], span: float) -> Label:
    label = lettering.fit(tuple(Room(*room) for room in rooms), lettering.wrappings(text), round(span / 28))
    # In a tiny shape it overflows, so that zooming in can still make it legible.
    return label._replace(size=max(label.size, round(span / 300)))
