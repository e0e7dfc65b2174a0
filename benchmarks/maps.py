"""The size of maps, and the cost of generating them and finding their borders."""

import gzip
import json
import time
import timeit
from collections.abc import Iterator

import numpy as np
import shapely
from django.conf import settings

from benchmarks.figures import Figure
from benchmarks.memory import Run, run
from benchmarks.rig import Browser, campaign_of
from campaign.models import Campaign
from campaign.source import Source
from territories.geometry.generate import generate
from territories.geometry.outline import stored
from territories.geometry.touching import touching
from territories.maps.matching import Matcher, read_layers


def svg_kilobytes(campaign: Campaign) -> float:
    return len(gzip.decompress(Browser().ask(campaign.url("map-svg")))) / 1000


def import_territories(count: int) -> Run:
    """Imports that many territories into a new campaign, which generates their map."""
    path = settings.DATA_FOLDER / "territories.csv"
    rows = "".join(f"{number},Place {number},District {number // 20}\n" for number in range(count))
    path.write_text(f"number,name,district\n{rows}")
    campaign = Campaign.objects.create(slug=f"map-{count}", name="Map")
    return run("import_territories", campaign.slug, path)


def seconds_to_read_damage(size: int) -> float:
    """Reads an SVG with a scribble, a path that keeps closing, and a stylesheet and a transform that never end."""
    scribble = " ".join(map(str, np.random.default_rng(1).random(2 * size)))
    body = (
        f'<style>{"a{/* " * size}</style><g transform="{"matrix(" * size}"/><polygon points="{scribble}"/>'
        f'<path d="M0 0h1v1{"zl1 1" * size}"/>'
    )
    start = time.process_time()
    read_layers(Source("damaged", f"<svg>{body}</svg>".encode()), Matcher({}))
    return time.process_time() - start


def seconds_to_find_neighbours(count: int) -> float:
    """On a generated map of that many territories. It is the least of three runs."""
    outlines = {key: stored(shape) for key, shape in generate(dict.fromkeys(range(count)), seed=1).items()}
    if len(touching(outlines)) < 2 * count:
        raise RuntimeError("The neighbours were not found.")
    return min(timeit.repeat(lambda: touching(outlines), timer=time.process_time, repeat=3, number=1))


def neighbours() -> Iterator[Figure]:
    ratio = seconds_to_find_neighbours(2_000) / seconds_to_find_neighbours(200)
    yield Figure("Find the neighbours of 2,000 territories", ratio, 15, "× 200")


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

    seconds_to_read_damage(100)  # Imports the readers, which is not what is measured.
    ratio = seconds_to_read_damage(50_000) / seconds_to_read_damage(5_000)
    yield Figure("Read a damaged SVG of 100,000 points", ratio, 15, "× 10,000")

    small, large = import_territories(200), import_territories(2_000)
    yield Figure("Generate a map of 2,000 territories", large.seconds / small.seconds, 15, "× 200")
    yield Figure("Its peak memory", large.peak_megabytes, 300, "MB")
