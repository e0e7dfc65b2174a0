"""What drawing the map's PNG costs everyone else, against a real `serve` on loopback."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks.figures import Figure
from benchmarks.memory import fetch, serving
from benchmarks.rig import campaign_of, large_campaign, seconds

AT_ONCE = 12
READER_PAUSE = 0.02


def _longest_wait(page: str, picture: str, askers: int) -> float:
    """The slowest reload of a page while that many ask for a picture, as a percentage of the picture's time."""
    fetch(page)
    with ThreadPoolExecutor(askers) as pool:
        asked = [pool.submit(seconds, partial(fetch, picture)) for _ in range(askers)]
        waits = [seconds(partial(fetch, page))]
        while not any(each.done() for each in asked):
            time.sleep(READER_PAUSE)
            waits.append(seconds(partial(fetch, page)))
    return 100 * max(waits) / min(each.result() for each in asked)


def measure() -> Iterator[Figure]:
    campaigns = {"": campaign_of(500, "pictures"), ", when large": large_campaign()}
    with serving() as server:
        for size, campaign in campaigns.items():
            page, picture = (server.site + campaign.url(name) for name in ("overview", "map-png"))
            # Each case asks for another picture, so that none has been drawn.
            for what, askers, query in (
                ("a PNG", 1, ""),
                (f"{AT_ONCE} requests for a PNG", AT_ONCE, "?after=9"),
            ):
                yield Figure(
                    f"The longest wait for a page seen before, beside {what}{size}",
                    _longest_wait(page, picture + query, askers),
                    10,
                    "% of its time",
                )
