"""Reading regions from GeoJSON, and projecting them flat."""

import json
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import shapely

from campaign import limits
from campaign.refusal import Refusal
from territories.geometry.outline import mended
from territories.geometry.regions import Layer, Region, joined, past_limit
from territories.geometry.svg_tree import tidy

NAME_LIKE = re.compile(r"name|title|label|nom|naam|territory|neighbou?rhood", re.IGNORECASE)
UNNAMED = "No names"


def layers(text: str, is_known: Callable[[Region], bool], wanted: str = "") -> list[Layer]:
    """The same shapes under each property that could name them, the likeliest first."""
    if sum(1 for _ in re.finditer(r"\[\s*-?[0-9]", text)) > limits.MAP_POINTS:
        raise past_limit("points", limits.MAP_POINTS)
    try:
        features = list(_features(json.loads(text), {}, 0))
    except RecursionError:
        raise past_limit("levels of nesting", limits.MAP_DEPTH) from None
    except json.JSONDecodeError as error:
        raise Refusal("unreadable", f"it is not whole GeoJSON: {error.msg} at line {error.lineno}.") from None
    except (ValueError, TypeError, KeyError, IndexError, AttributeError, OverflowError) as error:
        raise Refusal("unreadable", "it is JSON, but its features or coordinates are not GeoJSON.") from error
    if len(features) > limits.MAP_ELEMENTS:
        raise past_limit("elements", limits.MAP_ELEMENTS)
    if not features:
        return []
    shapes = [mended(shape) for shape in _projected(np.array([shape for shape, _ in features]))]

    def regions(key: str) -> list[Region]:
        return [
            Region(
                said.get(key, ""),
                shape,
                said.get("district", "") if key != "district" else "",
                (said.get("number", ""),),
            )
            for shape, (_, said) in zip(shapes, features, strict=True)
            if shape.area
        ]

    def likelihood(key: str) -> float:
        values = {said[key] for _, said in features if said.get(key)}
        wordy = [value for value in values if re.search(r"[^\W\d]{2}", value)]
        known = sum(is_known(Region(value, None)) for value in wordy)
        fitting = 1 if key.lower() == "name" else 0.7 if NAME_LIKE.search(key) else 0
        return (len(values) * (0.3 + fitting) + len(wordy) * 0.5 + known * 2) / len(features)

    keys = list(dict.fromkeys(key for _, said in features for key in said))[:200]
    likely = sorted(keys, key=likelihood, reverse=True)[:6]
    found = [
        Layer(key, joined(regions(key)))
        for key in dict.fromkeys([*likely, *([wanted] if wanted in keys else []), UNNAMED])
    ]
    return [layer for layer in found if layer.regions]


def _features(item: Any, said: dict[str, str], depth: int) -> Iterator[tuple[Any, dict[str, str]]]:
    if depth > limits.MAP_DEPTH:
        raise RecursionError
    kind = item["type"] if item else None
    if kind == "Topology":
        raise Refusal("unreadable", "it is TopoJSON. Convert it to GeoJSON first.")
    if kind == "Feature":
        values = {"id": item.get("id"), **(item.get("properties") or {})}
        said = {tidy(key): tidy(str(value)) for key, value in values.items() if type(value) in (str, int)}
        parts = [shape for shape, _ in _features(item.get("geometry"), said, depth + 1)]
        if parts:
            yield shapely.MultiPolygon([polygon for part in parts for polygon in part.geoms]), said
    elif kind in ("FeatureCollection", "GeometryCollection"):
        for part in item["features" if kind == "FeatureCollection" else "geometries"]:
            yield from _features(part, said, depth + 1)
    elif kind in ("Polygon", "MultiPolygon"):
        every = [item["coordinates"]] if kind == "Polygon" else item["coordinates"]
        closed = [
            [_ring(ring) for ring in rings if len(ring) > 2] for rings in every if rings and len(rings[0]) > 2
        ]
        if closed:
            yield shapely.MultiPolygon([(rings[0], rings[1:]) for rings in closed]), said


def _ring(positions: list[Any]) -> Any:
    points = np.array([position[:2] for position in positions], dtype=float)
    if points.shape[1:] != (2,) or not (abs(points) < 1e12).all():
        raise ValueError
    return points


def _projected(shapes: Any) -> Any:
    """North up. Degrees become Mercator, or plate carrée for a whole world; other units are already flat."""
    points = shapely.get_coordinates(shapes)
    x, y = points.T
    if abs(x).max() > 360 or abs(y).max() > 90.1:
        return shapely.transform(shapes, lambda xy: xy * (1, -1))
    if np.ptp(x % 360) < min(np.ptp(x), 200) - 1:
        x = x % 360  # It straddles the date line.
    if np.ptp(y) < 100 and abs(y).max() < 85:
        y = np.degrees(np.log(np.tan(math.pi / 4 + np.radians(y) / 2)))
    return shapely.set_coordinates(shapes, np.column_stack([x, -y]))
