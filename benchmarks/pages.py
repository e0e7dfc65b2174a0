"""The main pages, recording and correcting."""

import gzip
import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from django.db import connection

from benchmarks.figures import Figure
from benchmarks.rig import Browser, campaign_of, floors, invented
from campaign.models import Campaign
from campaign.reloads import QUARTER_HOUR
from encounters.forms.games import GameForm
from encounters.ledger.book import commit
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated

PAGES = {
    "Overview": "",
    "Map": "map/",
    "Standings": "standings/",
    "Territories": "territories/",
    "History": "history/",
    "One territory": "territories/9/",
}
seeds = count(2)


def recording(campaign: Campaign, organiser: Browser) -> Callable[[], bytes]:
    """Previews a new game, and returns the request that confirms it."""
    with commit(campaign, "") as book:
        game = next(invented(book, 1, campaign.today(), next(seeds)))
    form = organiser.previewed(campaign.url("record"), GameForm.values(book.cast, game) | {"rematch": "on"})
    return partial(organiser.ask, campaign.url("record"), form, expect=302)


def correcting(campaign: Campaign, organiser: Browser) -> Callable[[], bytes]:
    """Previews the reversal of game 10's result, and returns the request that confirms it."""
    cast, entry = Cast(campaign), campaign.entries.get(kind="encounter", number=10)
    old = cast.report(entry)
    new = old._replace(
        a=old.a._replace(vp=int(old.a.vp <= old.b.vp)), b=old.b._replace(vp=int(old.a.vp > old.b.vp))
    )
    address = campaign.url("amend-encounter", 10)
    return partial(
        organiser.ask,
        address,
        organiser.previewed(address, GameForm.values(cast, Dated(entry.date, new))),
        expect=302,
    )


def seen(address: str) -> Callable[[], bytes]:
    """A request for a page that the page cache already holds."""
    request = partial(Browser().ask, address)
    request()
    return request


def reloaded(browser: Browser, address: str) -> Callable[[], bytes]:
    """A request for a page that the browser holds, which must be answered 304."""
    # A tag lasts until the quarter of an hour ends.
    while time.time() % QUARTER_HOUR > QUARTER_HOUR - 20:
        time.sleep(1)
    browser.ask(address)
    request = partial(browser.ask, address, expect=304, etag=browser.last_etag)
    # The floor is timed warm, so this is too.
    request()
    return request


def unseen(address: str) -> Callable[[], bytes]:
    """A request for the page with a new query, so that the page cache cannot answer it."""
    return partial(Browser().ask, f"{address}?{next(seeds)}")


def queries_in(work: Callable[[], object]) -> int:
    queries = []

    def note(execute: Callable[..., object], sql: str, *arguments: object) -> object:
        queries.append(sql)
        return execute(sql, *arguments)

    with connection.execute_wrapper(note):
        work()
    return len(queries)


def first_views(campaign: Campaign, organiser: Browser) -> dict[str, float]:
    """The cost of each page when a write has just emptied the cache."""

    def after_a_write(page: str) -> Callable[[], bytes]:
        recording(campaign, organiser)()
        return partial(Browser().ask, campaign.url("overview") + page)

    return {name: floors(partial(after_a_write, page), 11) for name, page in PAGES.items()}


def measure() -> Iterator[Figure]:
    visitor, organiser = Browser(), Browser(signed_in=True)
    short = campaign_of(500)
    views = {name: partial(visitor.ask, short.url("overview") + page) for name, page in PAGES.items()}
    for name, page in PAGES.items():
        yield Figure(f"{name}, seen again", floors(partial(seen, short.url("overview") + page)), 1)
    for name, page in (PAGES | {"The map's PNG": "map.png"}).items():
        cost = floors(partial(reloaded, organiser, short.url("overview") + page))
        yield Figure(f"{name}, reloaded while signed in and answered 304", cost, 2)
    costs = first_views(short, organiser)
    yield from (Figure(f"{name}, first view after a write", cost, 15) for name, cost in costs.items())
    recording(short, organiser)()
    yield Figure(
        "The most queries in any such first view", max(map(queries_in, views.values())), 12, "queries"
    )
    costs["Recording"] = floors(partial(recording, short, organiser))
    yield Figure("Record a result", costs["Recording"], 10)
    yield Figure(
        "Correct game 10 of 5,000", floors(partial(correcting, campaign_of(5_000), organiser), 11), 30
    )

    overview = views["Overview"]()
    assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', gzip.decompress(overview).decode())
    yield Figure(
        "The overview on the wire, font aside",
        (len(overview) + sum(len(visitor.ask(asset)) for asset in assets)) / 1000,
        150,
        "kB",
    )

    long = campaign_of(50_000)
    at_length = first_views(long, organiser) | {"Recording": floors(partial(recording, long, organiser))}
    yield from (
        Figure(f"{name} at 50,000 games", cost / costs[name], 1.5, "× at 500")
        for name, cost in at_length.items()
    )
    for name, address in (("The timeline", "timeline"), ("The control chart", "control-svg")):
        small, large = (floors(partial(unseen, campaign.url(address)), 3) for campaign in (short, long))
        yield Figure(f"{name} at 50,000 games", large / small, 100, "× at 500")
