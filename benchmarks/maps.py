"""The size of maps, and the cost of generating them."""

import gzip
import json
from collections.abc import Iterator

import numpy as np
import shapely
from django.conf import settings

from benchmarks.figures import Figure
from benchmarks.memory import Run, run
from benchmarks.rig import Browser, campaign_of
from campaign.models import Campaign
from territories.geometry.generate import generate


def svg_kilobytes(campaign: Campaign) -> float:
    return len(gzip.decompress(Browser().ask(campaign.url("map-svg")))) / 1000


def import_territories(count: int) -> Run:
    """Imports that many territories into a new campaign, which generates their map."""
    path = settings.DATA_FOLDER / "territories.csv"
    rows = "".join(f"{number},Place {number},District {number // 20}\n" for number in range(count))
    path.write_text(f"number,name,district\n{rows}")
    campaign = Campaign.objects.create(slug=f"map-{count}", name="Map")
    return run("import_territories", campaign.slug, path)


def measure() -> Iterator[Figure]:
    yield Figure(
        "A generated map of 60 territories, as SVG", svg_kilobytes(campaign_of(100, "sixty")), 60, "kB"
    )

    # 300 regions with far too many points: every border is cut fine and made to ripple.
    path = settings.DATA_FOLDER / "map"
    fine = [shapely.segmentize(shape, 4) for shape in generate(dict.fromkeys(range(300)), seed=1).values()]
    rippled = [shapely.transform(shape, lambda xy: xy + 6 * np.sin(xy[:, ::-1] / 9)) for shape in fine]
    features = [
        {"type": "Feature", "properties": {"name": f"Region of {n}"}, "geometry": shape.__geo_interface__}
        for n, shape in enumerate(rippled)
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    imported = Campaign.objects.create(slug="imported", name="Imported")
    run("import_map", imported.slug, path, "--create")
    if imported.territories.count() != 300:
        raise RuntimeError("The map was not imported.")
    yield Figure("An imported map of 300 regions, as SVG", svg_kilobytes(imported), 300, "kB")

    small, large = import_territories(200), import_territories(2_000)
    yield Figure("Generate a map of 2,000 territories", large.seconds / small.seconds, 15, "× 200")
    yield Figure("Its peak memory", large.peak_megabytes, 300, "MB")
