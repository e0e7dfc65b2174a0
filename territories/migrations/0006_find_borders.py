"""Maps that were stored before borders were get theirs from their shapes.

The measuring is a copy of `territories.geometry.touching`, which explains it, so that this runs the same whatever
becomes of that code. Shapely is slow to import, and a new database has no need of it.
"""

from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

GAP = 0.025
ROUNDING = 1.5
SHORTEST = 1.2
WIDEST_GUTTER = 0.08
GUTTER_SPREAD = 1.8


def find_borders(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    atlas, shape, border = (apps.get_model("territories", name) for name in ("Atlas", "Shape", "Border"))
    for campaign_id in atlas.objects.values_list("pk", flat=True):
        rows = shape.objects.filter(territory__campaign=campaign_id).order_by("territory__number")
        areas = {pk: area(outline) for pk, outline in rows.values_list("pk", "outline")}
        border.objects.bulk_create(
            border(campaign_id=campaign_id, first_id=first, second_id=second, drawn=True)
            for first, second in touching({pk: each for pk, each in areas.items() if each.area})
        )


def area(outline: list) -> Any:
    """A stored outline as a valid geometry."""
    import shapely

    polygons = shapely.MultiPolygon([(outer, holes) for outer, *holes in outline])
    if polygons.is_valid:
        return polygons
    return shapely.make_valid(polygons, method="structure", keep_collapsed=False)


def touching(areas: dict[int, Any]) -> list[tuple[int, int]]:
    """The keys of each two areas that share a stretch of border, the lower first."""
    import numpy as np
    import shapely

    if len(areas) < 2:
        return []
    by_size = sorted(areas, key=lambda key: areas[key].area)
    shapes = np.array([areas[key] for key in by_size])
    widths, tree = np.sqrt(shapely.area(shapes)), shapely.STRtree(shapes)
    _, distances = tree.query_nearest(shapes, exclusive=True, return_distance=True, all_matches=False)
    usual_gap = float(np.median(distances)) if len(distances) else 0
    gutter = usual_gap if usual_gap <= WIDEST_GUTTER * np.median(widths) else 0
    cracks = np.maximum(widths * GAP, ROUNDING)
    gaps = np.maximum(cracks, GUTTER_SPREAD * gutter)
    swollen = shapely.buffer(shapes, gaps, quad_segs=2)
    twice_swollen = shapely.buffer(shapes, 2 * gaps - gutter, quad_segs=2)

    smaller, larger = tree.query(swollen, predicate="intersects")
    smaller, larger = smaller[smaller < larger], larger[smaller < larger]
    nearby = shapely.intersection(shapely.boundary(shapes)[larger], twice_swollen[smaller])
    stretch = 2 * shapely.length(shapely.intersection(nearby, swollen[smaller])) - shapely.length(nearby)
    lies_within = shapely.contains(shapes[larger], shapely.point_on_surface(shapes)[smaller])
    shared = (stretch > SHORTEST * cracks[smaller]) | lies_within
    pairs = (
        (by_size[one], by_size[other]) for one, other in zip(smaller[shared], larger[shared], strict=True)
    )
    return sorted((min(pair), max(pair)) for pair in pairs)


class Migration(migrations.Migration):
    dependencies = [("territories", "0005_borders_and_bonuses")]
    operations = [migrations.RunPython(find_borders, migrations.RunPython.noop)]
