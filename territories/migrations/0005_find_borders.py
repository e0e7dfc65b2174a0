"""Maps that were stored before borders were get theirs from their shapes."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def find_borders(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    atlas, shape, border = (apps.get_model("territories", name) for name in ("Atlas", "Shape", "Border"))
    for campaign_id in atlas.objects.values_list("pk", flat=True):
        # Shapely is slow to import, and a new database has no need of it.
        from territories.geometry.touching import touching

        shapes = shape.objects.filter(territory__campaign=campaign_id)
        outlines = dict(shapes.order_by("territory__number").values_list("pk", "outline"))
        found = [
            border(campaign_id=campaign_id, first_id=first, second_id=second, drawn=True)
            for first, second in touching(outlines)
        ]
        border.objects.bulk_create(found, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("territories", "0004_borders_and_bonuses")]
    operations = [migrations.RunPython(find_borders, migrations.RunPython.noop)]
