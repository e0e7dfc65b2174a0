"""What a long import costs everyone else, against a real `serve` on loopback.

Beside each job, a visitor reloads one campaign's overview while scripts record results in another.
"""

import re
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import httpx
from django.conf import settings

from benchmarks.figures import Figure
from benchmarks.memory import MANAGE
from benchmarks.rig import CSRF, Browser, campaign_of, invented, seconds
from campaign.models import Campaign
from campaign.serving.threads import READER_THREADS, WRITER_THREADS
from encounters.ledger.book import commit
from encounters.rules.report import printed

GAMES = 50_000
# Enough to take every thread of the server, if nothing kept some for readers.
RECORDERS = READER_THREADS + WRITER_THREADS
# In seconds, after each answer.
READER_PAUSE = 0.05
RECORDER_PAUSE = 3
HIDDEN_FIELD = re.compile(r'type="hidden"\s+name="(seen|key|carried|carried_name)"\s+value="([^"]*)"')


def measure(games: int = GAMES) -> Iterator[Figure]:
    by_page, by_command = campaign_of(0, "long-by-page"), campaign_of(0, "long-by-command")
    with _serving() as site:
        others, organiser = Others(site), Organiser(site, by_page, _results_for(by_page, games))
        yield from others.beside(f"the preview of {games:,} results", organiser.preview)
        yield from others.beside(f"importing {games:,} results by the page", organiser.confirm)

        path = settings.DATA_FOLDER / "long-import.txt"
        path.write_text(_results_for(by_command, games))
        command = partial(_manage, "import_results", by_command.slug, str(path), "--allow-repeats")
        yield from others.beside(f"importing {games:,} results by the command", command)
    if {by_page.entries.count(), by_command.entries.count()} != {games}:
        raise RuntimeError("An import did not store all of its games.")


class Organiser:
    """Imports a file by the requests that a browser sends."""

    def __init__(self, site: str, campaign: Campaign, results: str) -> None:
        self.address, self.results = site + campaign.url("import-results"), results
        self.headers = {"Cookie": Browser(signed_in=True).cookie}
        self.form = {"csrfmiddlewaretoken": CSRF, "allow_repeats": "on"}

    def preview(self) -> None:
        with _client(self.headers) as client:
            page = client.post(self.address, data=self.form, files={"file": ("results.txt", self.results)})
        self.form |= dict(HIDDEN_FIELD.findall(page.raise_for_status().text))

    def confirm(self) -> None:
        with _client(self.headers) as client:
            answer = client.post(self.address, data=self.form | {"save": ""})
        if not answer.is_redirect:
            raise RuntimeError(f"The import was not stored: it answered {answer.status_code}.")


class Others:
    """The people of two other campaigns on the same server."""

    def __init__(self, site: str) -> None:
        self.page = site + campaign_of(500, "long-read").url("overview")
        self.played = campaign_of(500, "long-played")
        self.api = f"{site}/api/v1/campaigns/{self.played.slug}/encounters"
        self.token = _manage("create_token", self.played.slug).strip()
        stakes = dict(self.played.holdings.values_list("holder__name", "territory__number"))
        a, b = list(stakes)[:2]
        # A draw stays legal however often it is played.
        self.draw = f"{a} (A, #{stakes[a]}) 1-1 {b} (B, #{stakes[b]}), 50ss"

    def beside(self, work: str, job: Callable[[], object]) -> Iterator[Figure]:
        with _client() as client:
            client.get(self.page).raise_for_status()
        stored_before, is_over = self.played.entries.count(), threading.Event()
        with ThreadPoolExecutor(1 + RECORDERS) as pool:
            reading = pool.submit(self._read, is_over)
            recording = [pool.submit(self._record, is_over, turn) for turn in range(RECORDERS)]
            try:
                job_seconds = seconds(job)
            finally:
                is_over.set()
        sent = sum(each.result() for each in recording)
        if not sent:
            raise RuntimeError(f"No result was sent during {work}.")
        missing = sent - (self.played.entries.count() - stored_before)
        share = 100 * max(reading.result()) / job_seconds
        yield Figure(f"The longest wait for a page seen before, beside {work}", share, 10, "% of its time")
        yield Figure(
            f"Results in another campaign not recorded, of {sent} sent beside it", missing, 0, "results"
        )

    def _read(self, is_over: threading.Event) -> list[float]:
        """Returns how long each reload took."""
        waits = []
        with _client() as client:
            while not is_over.wait(READER_PAUSE):
                waits.append(seconds(lambda: client.get(self.page).raise_for_status()))
        return waits

    def _record(self, is_over: threading.Event, turn: int) -> int:
        """Returns how many results were sent. None is sent again, so each that fails is missed."""
        sent = 0
        with _client({"Authorization": f"Bearer {self.token}"}) as client:
            # The recorders take turns, and do not all start at once.
            time.sleep(RECORDER_PAUSE * turn / RECORDERS)
            while not is_over.is_set():
                client.post(self.api, json={"line": self.draw, "allow_repeat": True})
                sent += 1
                is_over.wait(RECORDER_PAUSE)
        return sent


def _results_for(campaign: Campaign, games: int) -> str:
    with commit(campaign, "a benchmark") as book:
        played = invented(book, games, campaign.today())
        return "\n".join(f"{game.date} {printed(game.report, book.cast.names)}" for game in played)


def _client(headers: dict[str, str] | None = None) -> httpx.Client:
    return httpx.Client(headers=headers, trust_env=False, timeout=600)


def _manage(*arguments: str) -> str:
    return subprocess.run([*MANAGE, *arguments], capture_output=True, text=True, check=True).stdout


@contextmanager
def _serving() -> Iterator[str]:
    """Runs `serve`, and gives its address."""
    with subprocess.Popen([*MANAGE, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(
                found[1] for line in server.stdout or () if (found := re.search(r"is at (\S+)/", line))
            )
        finally:
            server.terminate()
