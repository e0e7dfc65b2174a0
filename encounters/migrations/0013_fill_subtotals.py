"""Counts the games that were recorded before there were subtotals."""

from collections import Counter, defaultdict

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

LENGTHS = (256, 16, 1)


def fill_subtotals(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entry, subtotal = (apps.get_model("encounters", name) for name in ("Entry", "Subtotal"))
    sums = defaultdict[tuple[int, int, int, int], Counter[str]](Counter)
    games = entry.objects.filter(act="", void=False).order_by()
    for own, other in ("ab", "ba"):
        rows = games.values_list("campaign", f"{own}_master", "date", f"{own}_vp", f"{other}_vp", "conceded")
        for campaign, master, date, vp_for, vp_against, conceded in rows.iterator():
            lead = {own: -1, other: 1, "": vp_for - vp_against}[conceded]
            for days in LENGTHS:
                sums[campaign, master, days, date.toordinal() // days].update(
                    played=1,
                    won=int(lead > 0),
                    drawn=int(lead == 0),
                    lost=int(lead < 0),
                    vp_for=vp_for,
                    vp_against=vp_against,
                )
    subtotal.objects.bulk_create(
        (
            subtotal(campaign_id=campaign, master_id=master, days=days, period=period, **totals)
            for (campaign, master, days, period), totals in sums.items()
        ),
        batch_size=500,
    )


class Migration(migrations.Migration):
    dependencies = [("encounters", "0012_subtotals")]
    operations = [migrations.RunPython(fill_subtotals, migrations.RunPython.noop)]
