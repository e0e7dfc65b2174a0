"""Reading regions from GeoJSON, and projecting them flat."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from campaign import limits
from campaign.refusal import Refusal
from territories.geometry.outline import Floats, Geometries, mended
from territories.geometry.regions import Layer, Region, joined, past_limit
from territories.geometry.svg_tree import tidy

NAME_LIKE = re.compile(r"name|title|label|nom|naam|territory|neighbou?rhood", re.IGNORECASE)
UNNAMED = "No names"
# The start of a position, which lets points be counted without parsing the file.
POSITION = re.compile(r"\[\s*-?[0-9]")
TWO_LETTERS = re.compile(r"[^\W\d]{2}")
# How many of a file's properties are weighed as sources of names, and how many are then offered.
MOST_PROPERTIES, MOST_OFFERED = 200, 6

# An object as `json.loads` gives it. Nothing about it has been checked.
JsonObject = Mapping[str, Any]
Positions = Sequence[Sequence[float]]


class Feature(NamedTuple):
    shape: MultiPolygon
    properties: Mapping[str, str]

    def region(self, name_property: str) -> Region:
        district = "" if name_property == "district" else self.properties.get("district", "")
        name, number = self.properties.get(name_property, ""), self.properties.get("number", "")
        return Region(name, self.shape, district, also=(number,))


def layers(text: str, is_known: Callable[[Region], bool], wanted: str = "") -> list[Layer]:
    """The same shapes under each property that could name them, the likeliest first."""
    features = _parse(text)
    if not features:
        return []
    shapes = _projected(np.array([feature.shape for feature in features]))
    features = [
        feature._replace(shape=mended(shape)) for feature, shape in zip(features, shapes, strict=True)
    ]
    keys = list(dict.fromkeys(key for feature in features for key in feature.properties))[:MOST_PROPERTIES]
    offered = sorted(keys, key=lambda key: _likelihood(key, features, is_known), reverse=True)[:MOST_OFFERED]
    if wanted in keys:
        offered.append(wanted)
    found = [
        Layer(key, joined([feature.region(key) for feature in features if feature.shape.area]))
        for key in dict.fromkeys([*offered, UNNAMED])
    ]
    return [layer for layer in found if layer.regions]


def _likelihood(key: str, features: Sequence[Feature], is_known: Callable[[Region], bool]) -> float:
    """How likely a property is to hold the regions' names.

    Names differ from each other, are words, sit under a key like `name`, and may be territories' already.
    """
    values = {feature.properties[key] for feature in features if feature.properties.get(key)}
    words = [value for value in values if TWO_LETTERS.search(value)]
    known = sum(is_known(Region(word, Polygon())) for word in words)
    if key.lower() == "name":
        key_bonus = 1.0
    elif NAME_LIKE.search(key):
        key_bonus = 0.7
    else:
        key_bonus = 0.0
    return (len(values) * (0.3 + key_bonus) + len(words) * 0.5 + known * 2) / len(features)


def _parse(text: str) -> list[Feature]:
    if sum(1 for _ in POSITION.finditer(text)) > limits.MAP_POINTS:
        raise past_limit("points", limits.MAP_POINTS)
    try:
        features = list(_features(json.loads(text), depth=0))
    except RecursionError:
        raise past_limit("levels of nesting", limits.MAP_DEPTH) from None
    except json.JSONDecodeError as error:
        raise Refusal("unreadable", f"it is not whole GeoJSON: {error.msg} at line {error.lineno}.") from None
    except (ValueError, TypeError, KeyError, IndexError, AttributeError, OverflowError) as error:
        raise Refusal("unreadable", "it is JSON, but its features or coordinates are not GeoJSON.") from error
    if len(features) > limits.MAP_ELEMENTS:
        raise past_limit("elements", limits.MAP_ELEMENTS)
    return features


def _features(item: JsonObject | None, depth: int) -> Iterator[Feature]:
    """Every area in a GeoJSON object. Points and lines are passed over."""
    if depth > limits.MAP_DEPTH:
        raise RecursionError
    if not item:
        return
    kind = item["type"]
    if kind == "Topology":
        raise Refusal("unreadable", "it is TopoJSON. Convert it to GeoJSON first.")
    if kind == "Feature":
        properties = _properties(item)
        parts = list(_features(item.get("geometry"), depth + 1))
        if parts:
            shape = MultiPolygon([polygon for part in parts for polygon in part.shape.geoms])
            yield Feature(shape, properties)
    elif kind in ("FeatureCollection", "GeometryCollection"):
        for part in item["features" if kind == "FeatureCollection" else "geometries"]:
            yield from _features(part, depth + 1)
    elif kind in ("Polygon", "MultiPolygon"):
        polygons = [item["coordinates"]] if kind == "Polygon" else item["coordinates"]
        closed = [_closed_rings(rings) for rings in polygons if rings and len(rings[0]) > 2]
        if closed:
            yield Feature(MultiPolygon([(outer, holes) for outer, *holes in closed]), {})


def _properties(feature: JsonObject) -> dict[str, str]:
    """A feature's id and properties, of those that are text or whole numbers."""
    values = {"id": feature.get("id"), **(feature.get("properties") or {})}
    return {tidy(key): tidy(str(value)) for key, value in values.items() if type(value) in (str, int)}


def _closed_rings(rings: Sequence[Positions]) -> list[Floats]:
    return [_ring(positions) for positions in rings if len(positions) > 2]


def _ring(positions: Positions) -> Floats:
    """The positions as x and y, without any altitude. Raises ValueError unless they are sane numbers."""
    points = np.array([position[:2] for position in positions], dtype=float)
    if points.shape[1:] != (2,) or not (abs(points) < 1e12).all():
        raise ValueError
    return points


def _projected(shapes: Geometries) -> Geometries:
    """The shapes made flat, with north up.

    Degrees become Mercator, or plate carrée for a whole world. Other units are flat already.
    """
    x, y = shapely.get_coordinates(shapes).T
    if abs(x).max() > 360 or abs(y).max() > 90.1:
        return shapely.transform(shapes, lambda points: points * (1, -1))
    straddles_date_line = np.ptp(x % 360) < min(np.ptp(x), 200) - 1
    if straddles_date_line:
        x = x % 360
    if np.ptp(y) < 100 and abs(y).max() < 85:
        y = np.degrees(np.log(np.tan(math.pi / 4 + np.radians(y) / 2)))
    return shapely.set_coordinates(shapes, np.column_stack([x, -y]))
