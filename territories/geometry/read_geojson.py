"""Reading regions from GeoJSON, and projecting them flat."""

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon, Polygon

from campaign import limits, names
from campaign.refusal import Refusal, quoted
from territories.geometry.numbering import split_number
from territories.geometry.outline import Floats, Geometries, mended
from territories.geometry.regions import Layer, Region, joined, naming_notes, passed_over, past_limit
from territories.geometry.svg_tree import tidy
from territories.geometry.tangles import is_tangled

NAME_LIKE = re.compile(r"name|title|label|nom|naam|territory|neighbou?rhood", re.IGNORECASE)
# The properties that give a territory's number and its district, the likeliest first.
NUMBER_KEYS = ("number", "territorynumber", "territoryno", "no", "num", "nr", "#")
DISTRICT_KEYS = ("district", "districtname")
# GeoJSON's types and TopoJSON's, by `names.key`.
KINDS = {
    kind.lower(): kind
    for kind in (
        *("Feature", "FeatureCollection", "GeometryCollection", "Topology"),
        *("Polygon", "MultiPolygon", "Point", "MultiPoint", "LineString", "MultiLineString"),
    )
}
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
    # Empty for a point or a line.
    shape: MultiPolygon
    # By `names.key` of each property's name, so that its case and spacing do not matter.
    properties: Mapping[str, str]

    def first_of(self, keys: Sequence[str]) -> str:
        return next((self.properties[key] for key in keys if self.properties.get(key)), "")

    def region(self, name_property: str) -> Region:
        district = self.first_of([key for key in DISTRICT_KEYS if key != name_property])
        number = split_number(self.first_of(NUMBER_KEYS)).number
        return Region(self.properties.get(name_property, ""), self.shape, district, number=number)


def layers(text: str, is_known: Callable[[Region], bool], wanted: str = "") -> list[Layer]:
    """The same shapes under each property that could name them, the likeliest first."""
    # Each property's name as the file first spells it.
    spellings: dict[str, str] = {}
    features = _flattened(_parse(text, spellings))
    areas = [feature for feature in features if feature.shape.area]
    if not areas:
        return []
    keys = list(dict.fromkeys(key for feature in areas for key in feature.properties))[:MOST_PROPERTIES]
    likeliest = sorted(keys, key=lambda key: _likelihood(key, areas, is_known), reverse=True)[:MOST_OFFERED]
    offered = {key: spellings[key] for key in likeliest}
    if names.key(wanted) in keys:
        offered[names.key(wanted)] = wanted
    return [_layer(name, key, features) for key, name in [*offered.items(), ("", UNNAMED)]]


def _layer(name: str, key: str, features: Sequence[Feature]) -> Layer:
    areas = [feature for feature in features if feature.shape.area]
    regions = [feature.region(key) for feature in areas]
    others = [feature.properties.get(key, "") for feature in features if not feature.shape.area]
    numbers = [feature.first_of(NUMBER_KEYS) for feature in areas]
    notes = [
        *naming_notes(regions),
        *passed_over("points, lines and features with no area", others),
        *passed_over(
            "numbers that a territory cannot have",
            [number for number in numbers if number and split_number(number).number is None],
        ),
    ]
    return Layer(name, joined(regions), notes=notes)


def _flattened(features: Sequence[Feature]) -> list[Feature]:
    """The features projected, and mended where their edges cross."""
    if all(feature.shape.is_empty for feature in features):
        return []
    shapes = _projected(np.array([feature.shape for feature in features]))
    for place, (feature, shape) in enumerate(zip(features, shapes, strict=True), 1):
        if not shape.is_valid and is_tangled(shape):
            name = feature.properties.get("name")
            called = f"feature {place}, {quoted(name)}," if name else f"feature {place}"
            raise Refusal("unreadable", f"the outline of {called} crosses itself again and again. Redraw it.")
    return [feature._replace(shape=mended(shape)) for feature, shape in zip(features, shapes, strict=True)]


def _likelihood(key: str, features: Sequence[Feature], is_known: Callable[[Region], bool]) -> float:
    """How likely a property is to hold the regions' names.

    Names differ from each other, are words, sit under a key like `name`, and may be territories' already.
    """
    values = {feature.properties[key] for feature in features if feature.properties.get(key)}
    words = [value for value in values if TWO_LETTERS.search(value)]
    known = sum(is_known(Region(word, Polygon())) for word in words)
    if key == "name":
        key_bonus = 1.0
    elif NAME_LIKE.search(key):
        key_bonus = 0.7
    else:
        key_bonus = 0.0
    return (len(values) * (0.3 + key_bonus) + len(words) * 0.5 + known * 2) / len(features)


def _parse(text: str, spellings: dict[str, str]) -> list[Feature]:
    if sum(1 for _ in POSITION.finditer(text)) > limits.MAP_POINTS:
        raise past_limit("points", limits.MAP_POINTS)
    try:
        features = list(_features(json.loads(text), spellings, depth=0))
    except RecursionError:
        raise past_limit("levels of nesting", limits.MAP_DEPTH) from None
    except json.JSONDecodeError as error:
        raise Refusal("unreadable", f"it is not whole GeoJSON: {error.msg} at line {error.lineno}.") from None
    except (ValueError, TypeError, KeyError, IndexError, AttributeError, OverflowError) as error:
        raise Refusal("unreadable", "it is JSON, but its features or coordinates are not GeoJSON.") from error
    if len(features) > limits.MAP_ELEMENTS:
        raise past_limit("elements", limits.MAP_ELEMENTS)
    return features


def _features(item: JsonObject | None, spellings: dict[str, str], depth: int) -> Iterator[Feature]:
    """Every feature and area in a GeoJSON object. It adds the names of their properties to `spellings`."""
    if depth > limits.MAP_DEPTH:
        raise RecursionError
    if not item:
        return
    kind = KINDS.get(names.key(item["type"]))
    if kind is None:
        raise Refusal(
            "unreadable", f"{quoted(item['type'])} is not a GeoJSON type, such as Feature or Polygon."
        )
    if kind == "Topology":
        raise Refusal("unreadable", "it is TopoJSON. Convert it to GeoJSON first.")
    if kind == "Feature":
        parts = _features(item.get("geometry"), spellings, depth + 1)
        shape = MultiPolygon([polygon for part in parts for polygon in part.shape.geoms])
        yield Feature(shape, _properties(item, spellings))
    elif kind in ("FeatureCollection", "GeometryCollection"):
        for part in item["features" if kind == "FeatureCollection" else "geometries"]:
            yield from _features(part, spellings, depth + 1)
    elif kind in ("Polygon", "MultiPolygon"):
        polygons = [item["coordinates"]] if kind == "Polygon" else item["coordinates"]
        closed = [_closed_rings(rings) for rings in polygons if rings and len(rings[0]) > 2]
        if closed:
            yield Feature(MultiPolygon([(outer, holes) for outer, *holes in closed]), {})


def _properties(feature: JsonObject, spellings: dict[str, str]) -> dict[str, str]:
    """A feature's id and properties, of those that are text or numbers."""
    properties = {}
    for name, value in {"id": feature.get("id"), **(feature.get("properties") or {})}.items():
        if type(value) is float and value.is_integer():
            value = int(value)
        key = names.key(tidy(name))
        # Of fractions, which are areas and the like, only a territory's number is worth telling of.
        is_read = type(value) in (str, int) or (type(value) is float and key in NUMBER_KEYS)
        if key and is_read and (text := tidy(str(value))):
            spellings.setdefault(key, tidy(name))
            properties[key] = text
    return properties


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
