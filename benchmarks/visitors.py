"""What someone with no account can make the server do: downloads, the feed, API lists and searches."""

import csv
import gc
import io
import random
import statistics
import string
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from django.conf import settings

from benchmarks.figures import Figure
from benchmarks.rig import Browser, campaign_of, floors, seconds
from campaign import limits
from campaign.models import Campaign, Version
from encounters.exports.history import StoredRow
from encounters.importers import faq
from encounters.ledger.book import commit

MEGABYTE = 1024**2
serials = count()


def measure() -> Iterator[Figure]:
    campaign = Campaign.objects.filter(slug="games-50000").first() or campaign_of(50_000)
    yield from downloading(campaign)
    yield from searching(campaign_of(10, "searches"), random.Random(1))


def ask_afresh(address: str) -> bytes:
    """Asks with a new ending to the query, so that the page cache cannot answer."""
    return Browser().ask(f"{address}&{next(serials)}")


def floors_of(address: str) -> float:
    return floors(lambda: partial(ask_afresh, address), 7)


def ratio(work: Callable[[], object], yardstick: Callable[[], object]) -> float:
    return statistics.median(seconds(work) / seconds(yardstick) for _ in range(3))


def traced(work: Callable[[], object]) -> tuple[float, float]:
    """The megabytes that some work leaves behind, and the most that it held, as Python counts them."""
    tracemalloc.start()
    try:
        work()
        gc.collect()
        left, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    return left / MEGABYTE, peak / MEGABYTE


def dump(campaign: Campaign) -> None:
    """The least that a download of the history could do: the ledger's columns as CSV, with no names."""
    csv.writer(io.StringIO()).writerows(campaign.entries.values_list(*StoredRow._fields).iterator())


def downloading(campaign: Campaign) -> Iterator[Figure]:
    site, api = campaign.url("overview"), f"/api/v1/campaigns/{campaign.slug}/"
    history = f"{site}history/?decrees=yes&export="
    short = [f"{site}{page}/?export=xlsx" for page in ("standings", "territories", "log", "rulings")]
    short += [f"{site}feed.atom?", f"{api}standings?", f"{api}territories?", f"{api}encounters?"]
    long = [
        f"{site}control/?export=xlsx",
        f"{site}territories/9/holders/?export=xlsx",
        f"{site}map/timeline.json?",
        f"{api}standings?as_of=2020-01-01",
        f"{api}encounters?limit=2000&offset=48000",
    ]

    def dumps(address: str) -> float:
        return ratio(partial(ask_afresh, address), partial(dump, campaign))

    # Beyond the dump, a CSV looks up names, guards each cell and is gzipped. An xlsx is eight times the text.
    yield Figure("The history of 50,000 games, as CSV", dumps(f"{history}csv"), 4, "× a bare dump")
    yield Figure("The same, as xlsx", dumps(f"{history}xlsx"), 8, "× a bare dump")
    yield Figure(
        "The dearest other download that reads the history", max(map(dumps, long)), 2, "× a bare dump"
    )
    # The first view of a page may cost 15, and an API list has four times a page's games.
    dearest = max(map(floors_of, short))
    yield Figure("The dearest short download, feed or API list at 50,000 games", dearest, 30)
    # A tenth of what the whole server may use.
    everything = [f"{history}csv", f"{history}xlsx", *long, *short]
    peak = max(traced(partial(ask_afresh, address))[1] for address in everything)
    yield Figure("The most memory that any of them takes", peak, 25, "MB")


def searching(campaign: Campaign, chance: random.Random) -> Iterator[Figure]:
    def letters(length: int) -> str:
        return "".join(chance.choices(string.ascii_lowercase, k=length))

    words = [letters(chance.randint(3, 10)) for _ in range(5_000)]

    def sentence(length: int) -> str:
        return " ".join(chance.choices(words, k=length))

    with commit(campaign, "") as book:
        texts = [(sentence(2), sentence(20), sentence(40)) for _ in range(limits.RULINGS)]
        faq.add_rulings(book, faq.Faq(texts))
    rulings = f"{campaign.url('rulings')}?q="
    search = partial(ask_afresh, rulings + words[0])
    building = seconds(search)

    def after_a_write() -> float:
        Version.touch(campaign.pk)
        return seconds(search)

    later = statistics.median(after_a_write() for _ in range(5))
    yield Figure("Search 10,000 rulings, after another write", later / building, 0.15, "× the first search")
    # Each letter begins a word in nearly every ruling. Pairing, the dearest page, has the same target.
    widest = rulings + "+".join("bcdefghj")
    yield Figure("The widest search of them", floors_of(widest), 100)

    pages = [f"{campaign.url(page)}?q=" for page in ("rulings", "standings", "territories")]

    def search_often(browser: Browser, length: int, status: int) -> None:
        for page in pages * 50:
            browser.ask(page + letters(10) * (length // 10), expect=status)

    # The page cache has a limit of its own. It keeps nothing for a browser that has a session's cookie.
    uncached = Browser()
    uncached.cookie = f"{settings.SESSION_COOKIE_NAME}=none"
    search_often(uncached, 10, 200)
    left, _ = traced(partial(search_often, uncached, limits.SEARCH, 200))
    yield Figure("Memory left by 150 searches of 200 characters", left, 1, "MB")
    left, _ = traced(partial(search_often, Browser(), 20_000, 400))
    yield Figure("Memory left by 150 searches of 20,000 characters", left, 1, "MB")
