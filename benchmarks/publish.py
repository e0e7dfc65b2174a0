"""Publishing a campaign to a folder: the first time, and again after one more game."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.rig import campaign_of, invented, seconds
from encounters import demo
from encounters.ledger.book import commit
from encounters.publishing.writing.folder import Folder
from encounters.publishing.writing.publish import publish


class Runs(NamedTuple):
    first_seconds: float
    again_seconds: float
    megabytes: float


def _runs(games: int, url: str = "") -> Runs:
    campaign = campaign_of(games, f"{'addressed' if url else 'published'}-{games}")
    with tempfile.TemporaryDirectory() as place:
        run = partial(publish, campaign, Folder(place), url=url)
        first = seconds(run)
        size = sum(path.stat().st_size for path in Path(place).rglob("*") if path.is_file())
        with commit(campaign, "a benchmark") as book:
            demo.play(book, invented(book, 1, campaign.today(), seed=2))
        return Runs(first, seconds(run), size / 10**6)


def measure() -> Iterator[Figure]:
    # So that neither of the measured campaigns pays for loading the templates.
    _runs(10)
    usual, long = _runs(500), _runs(5_000)
    yield Figure("Publishing 5,000 games", long.first_seconds / usual.first_seconds, 12, "× 500 games")
    for games, runs in ((500, usual), (5_000, long)):
        share = 100 * runs.again_seconds / runs.first_seconds
        work = f"Publishing {games:,} games again after one more"
        yield Figure(work, share, 25, f"% of the first run's {runs.first_seconds:.1f} s")
    yield Figure("A published site of 500 games", usual.megabytes, 20, "MB")
    addressed = _runs(500, "https://club.example/")
    work = "Publishing 500 games with an address, and so with cards and the map's PNG"
    yield Figure(work, addressed.first_seconds / usual.first_seconds, 1.5, "× without")
