"""An accepted stake kept its mark once it no longer lapsed, and that hid any later lapse of it."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, OuterRef


def clear_spent_acceptances(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entries, lapses = (apps.get_model("encounters", name).objects for name in ("Entry", "Lapse"))
    for letter in "ab":
        still_lapses = Exists(lapses.filter(entry=OuterRef("pk"), side=letter))
        entries.filter(~still_lapses, void=False, **{f"{letter}_accepted": True}).update(
            **{f"{letter}_accepted": False}
        )


class Migration(migrations.Migration):
    dependencies = [("encounters", "0005_retirements_and_dropped_reports")]
    operations = [migrations.RunPython(clear_spent_acceptances, migrations.RunPython.noop)]
