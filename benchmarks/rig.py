"""Invented campaigns of any length, and a browser that calls the site's WSGI application directly."""

import datetime as dt
import gzip
import io
import re
import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from urllib.parse import urlencode
from wsgiref.types import WSGIEnvironment
from wsgiref.util import setup_testing_defaults

from django.contrib.auth.models import User
from django.test import Client

from benchmarks.floor import site_and_floor
from campaign.models import Campaign
from campaign.roster import built_in
from encounters import demo
from encounters.ledger.book import Book, commit
from encounters.ledger.record import Dated

GAMES_A_DAY = 10
CSRF = "a" * 32
Clock = Callable[[], float]
application = cache(site_and_floor)


def invented(book: Book, count: int, last_day: dt.date, seed: int = 1) -> Iterator[Dated]:
    """That many legal games, `GAMES_A_DAY` to a day, ending on `last_day`."""
    players = {pk: f"Player {master.number}" for pk, master in book.cast.masters.items()}
    a_day = min(count, GAMES_A_DAY)
    days = [last_day - dt.timedelta(ago) for ago in reversed(range(count // a_day))]
    return demo.invented_games(book, players, days, a_day, seed, spread=0)


def _rows(table: str, count: int) -> list[dict[str, str]]:
    """That many rows of a built-in table. Past its end, its names come round again with a number."""
    rows = built_in(table)
    more = []
    for index in range(len(rows), count):
        lap, place = divmod(index, len(rows))
        row = rows[place]
        own = {
            "name": f"{row['name']} {lap + 1}",
            "district": f"{row.get('district')} {lap + 1}",
            "number": str(index + 1),
            "titles": "",
            "aliases": "",
        }
        more.append({column: own.get(column, value) for column, value in row.items()})
    return rows[:count] + more


def campaign_of(games: int, slug: str = "", masters: int = 20, territories: int = 60) -> Campaign:
    """A new campaign of that many games. Its last game was a week ago."""
    campaign = Campaign.objects.create(slug=slug or f"games-{games}", name=f"{games} games")
    with commit(campaign, "a benchmark") as book:
        demo.set_up(book, _rows("masters", masters), _rows("places", territories))
        if games:
            demo.play(book, invented(book, games, campaign.today() - dt.timedelta(7)))
    if campaign.entries.count() != games:
        raise RuntimeError("Someone won before the campaign was long enough.")
    return campaign


def large_campaign() -> Campaign:
    """Ten times the usual size. It is made once, for every group that only reads it."""
    made = Campaign.objects.filter(slug="large").first()
    return made or campaign_of(5_000, "large", masters=200, territories=600)


class Browser:
    """Sends requests straight to the WSGI application, as a visitor or as a site admin."""

    def __init__(self, signed_in: bool = False) -> None:
        self.cookie = ""
        self.last_etag = ""
        if signed_in:
            client = Client()
            client.force_login(User.objects.get_or_create(username="organiser", is_superuser=True)[0])
            self.cookie = f"sessionid={client.cookies['sessionid'].value}; csrftoken={CSRF}"

    def ask(
        self, address: str, form: Mapping[str, object] | None = None, expect: int = 200, etag: str = ""
    ) -> bytes:
        """Gets a page, or posts a form to it, and returns the body as it goes over the wire."""
        path, _, query = address.partition("?")
        body = urlencode({**form, "csrfmiddlewaretoken": CSRF}).encode() if form is not None else b""
        environ: WSGIEnvironment = {
            "REQUEST_METHOD": "POST" if body else "GET",
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "HTTP_COOKIE": self.cookie,
            "HTTP_ACCEPT_ENCODING": "gzip",
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(body)),
            "wsgi.input": io.BytesIO(body),
        }
        if etag:
            environ["HTTP_IF_NONE_MATCH"] = etag
        setup_testing_defaults(environ)
        statuses: list[str] = []

        def start_response(
            status: str, headers: list[tuple[str, str]], *exception: object
        ) -> Callable[[bytes], object]:
            self.last_etag = dict(headers).get("ETag", "")
            statuses.append(status)
            return io.BytesIO().write

        response = application()(environ, start_response)
        content = b"".join(response)
        # Closing the response is how Django learns that the request has finished.
        if hasattr(response, "close"):
            response.close()
        if not statuses[0].startswith(str(expect)):
            raise RuntimeError(f"{address} answered {statuses[0]}")
        return content

    def previewed(self, address: str, form: Mapping[str, object]) -> dict[str, object]:
        """The form as it is posted to confirm what its preview showed."""
        page = gzip.decompress(self.ask(address, {**form, "preview": ""})).decode()
        hidden = dict(re.findall(r'type="hidden"\s+name="(seen|key|basis)"\s+value="([^"]*)"', page))
        return {**hidden, **form}


def seconds(work: Callable[[], object], clock: Clock = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def floors(
    prepare: Callable[[], Callable[[], object]], times: int = 21, clock: Clock = time.perf_counter
) -> float:
    """The median cost of some work, as a multiple of the floor's.

    `prepare` is not timed, and returns the work that is. The floor is timed beside each run, so that
    both feel the same load.
    """
    visitor, ratios = Browser(), []
    for _ in range(times):
        work = prepare()
        floor = statistics.median(seconds(lambda: visitor.ask("/floor/"), clock) for _ in range(3))
        ratios.append(seconds(work, clock) / floor)
    return statistics.median(ratios)
