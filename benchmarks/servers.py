"""Two gunicorn servers on one PostgreSQL, all on loopback, with readers and eight writers.

`python -m benchmarks.servers` fails if a result is lost or a page is stale, and prints the rates.
"""

import http.client
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import psycopg

from tests.support import postgres
from tests.support.process import ROOT, Site

CAMPAIGNS = [f"war-{n}" for n in range(4)]
SECONDS = 8
GAMES = 500
SET_UP = f"from benchmarks.rig import campaign_of; [campaign_of({GAMES}, slug) for slug in {CAMPAIGNS}]"


def ask(port: int, address: str, body: dict[str, object] | None = None, token: str = "") -> bytes:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    connection.request("POST" if body else "GET", address, json.dumps(body) if body else None, headers)
    answer = connection.getresponse()
    if answer.status > 201:
        raise RuntimeError(f"{address} answered {answer.status}: {answer.read()[:300]!r}")
    return answer.read()


@contextmanager
def gunicorn(site: Site) -> Iterator[int]:
    """Runs a server, and gives its port once it answers."""
    port = postgres.free_port()
    options = ["--bind", f"127.0.0.1:{port}", "--workers", "1", "--threads", "6", "--log-level", "error"]
    with subprocess.Popen(
        [sys.executable, "-m", "gunicorn", *options, "benchmarks.floor:site_and_floor()"],
        env=site.env,
        cwd=ROOT,
    ) as server:
        try:
            for _ in range(100):
                with suppress(OSError):
                    ask(port, "/c/war-0/")
                    break
                time.sleep(0.2)
            yield port
        finally:
            server.terminate()


def rates(*works: Callable[[int], object]) -> list[float]:
    """How many times a second each work runs, when all repeat at once. Each is passed its turn's number."""
    end = time.monotonic() + SECONDS

    def repeat(work: Callable[[int], object]) -> float:
        turns = count()
        while time.monotonic() < end:
            work(next(turns))
        return next(turns) / SECONDS

    with ThreadPoolExecutor(len(works)) as pool:
        return list(pool.map(repeat, works))


class Writer:
    """Records a draw on one server, then requires the other to show it."""

    def __init__(self, site: Site, ports: list[int], slug: str) -> None:
        self.ports, self.slug = ports, slug
        self.numbers: list[int] = []
        self.token = site.run("create_token", slug).stdout.strip()
        territories = json.loads(ask(ports[0], f"/api/v1/campaigns/{slug}/territories"))["items"]
        stakes = {row["holder"]: row["number"] for row in territories}
        a, b = list(stakes)[:2]
        self.line = f"{a} (A, #{stakes[a]}) 1-1 {b} (B, #{stakes[b]}), 50ss"

    def __call__(self, turn: int) -> None:
        writing_port, reading_port = self.ports[turn % 2], self.ports[1 - turn % 2]
        body = {"line": self.line, "allow_repeat": True}
        answer = ask(writing_port, f"/api/v1/campaigns/{self.slug}/encounters", body, self.token)
        number = json.loads(answer)["number"]
        self.numbers.append(number)
        if f'/encounters/{number}/"'.encode() not in ask(reading_port, f"/c/{self.slug}/history/"):
            raise RuntimeError(f"The other server's history of {self.slug} is stale.")


def check_nothing_lost(site: Site, writers: list[Writer]) -> None:
    for slug in CAMPAIGNS:
        acknowledged = [number for writer in writers if writer.slug == slug for number in writer.numbers]
        games = json.loads(site.run("show", slug, "encounters", "--format", "json").stdout)
        stored = sorted(game["number"] for game in games)
        if sorted(acknowledged) != stored[GAMES:]:
            raise RuntimeError(f"{slug} lost or doubled a result.")
    site.run("verify")


def main() -> None:
    with ExitStack() as stack:
        url = stack.enter_context(postgres.cluster()).url()
        site = Site(stack.enter_context(tempfile.TemporaryDirectory()), url)
        site.run("migrate")
        site.run("shell", "-c", SET_UP)
        ports = [stack.enter_context(gunicorn(site)) for _ in range(2)]

        def read(turn: int) -> None:
            ask(ports[turn % 2], f"/c/{CAMPAIGNS[turn // 2 % 4]}/")

        floor = sum(rates(*[lambda turn: ask(ports[turn % 2], "/floor/")] * 4))
        quiet = sum(rates(*[read] * 4))
        writers = [Writer(site, ports, slug) for slug in CAMPAIGNS * 2]
        busy = rates(*[read] * 4, *writers)
        # With one campaign locked for good, a writer in another must still get through.
        with psycopg.connect(url) as holder:
            holder.execute(
                "SELECT 1 FROM campaign_version WHERE campaign_id = (SELECT id FROM "
                "campaign_campaign WHERE slug = 'war-0') FOR UPDATE"
            )
            writers[1](0)
        check_nothing_lost(site, writers)

    results = sum(len(writer.numbers) for writer in writers)
    reading, writing = sum(busy[:4]), sum(busy[4:])
    print(f"{results} results, none lost or stale. The floor: {floor:.0f} requests a second.")
    print(f"Four readers of the overview, alone: {quiet / floor:.2f} × the floor's rate.")
    # A writer makes two requests for each result.
    print(
        f"Four readers and eight writers: {(reading + 2 * writing) / floor:.2f} × the "
        f"floor's rate, with {writing / floor:.3f} × in results."
    )


if __name__ == "__main__":
    main()
