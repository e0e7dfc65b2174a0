"""Memory and long work, each in a process of its own. Reading a process's peak needs Linux."""

import re
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.error import HTTPError

from django.conf import settings

from benchmarks.figures import Figure
from benchmarks.rig import Browser, campaign_of, invented, large_campaign
from campaign.drawing.process import CHILD
from campaign.models import Campaign
from encounters.ledger.book import commit
from encounters.rules.report import printed

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
# Runs a command as manage.py does, within 2 GB, and then prints how long it took and the most memory that it held.
MEASURED = """
import re, resource, sys, time, django
resource.setrlimit(resource.RLIMIT_DATA, (2 * 1024**3,) * 2)
django.setup()
from django.core.management import call_command
start = time.perf_counter()
try:
    call_command(*sys.argv[1:])
except django.core.management.CommandError as error:
    print("Refused:", error)
print(time.perf_counter() - start, re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1])
"""
EVERY_KIND = """/ map/ map/?after=10 map/?by=player map.svg map.png map/timeline.json poster/ print/ standings/
    standings/?as_of=2020-01-01 territories/ territories/9/ territories/9/holders/ territories/9/holders.svg
    control/ control.svg
    history/ history/?page=1000 history/?master=1 masters/1/ players/1/ encounters/10/ rules/ rulings/?q=salt log/ feed.atom
    pairings/?seat=1&seat=2 nights/ card/?a_master=1&b_master=2 record/ todo/ organise/ opening/ export/
    encounters/10/amend/ encounters/10/void/"""
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
MOST_TRIES = 40


class Run(NamedTuple):
    """What one command cost, and what it printed."""

    seconds: float
    peak_megabytes: float
    output: str

    @property
    def refused(self) -> bool:
        return "Refused" in self.output


def run(*arguments: object) -> Run:
    """Runs a management command in a process of its own, and measures it."""
    done = subprocess.run(
        [sys.executable, "-c", MEASURED, *map(str, arguments)],
        capture_output=True,
        text=True,
        check=True,
        timeout=300,
    )
    *output, last = done.stdout.splitlines()
    seconds, peak = last.split()
    return Run(float(seconds), int(peak) / 1024, "\n".join(output))


class Server(NamedTuple):
    site: str
    pid: int


@contextmanager
def serving() -> Iterator[Server]:
    """Runs `serve` on a free port."""
    with subprocess.Popen([*MANAGE, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as process:
        try:
            site = next(
                found[1] for line in process.stdout or () if (found := re.search(r"is at (\S+)/", line))
            )
            yield Server(site, process.pid)
        finally:
            process.terminate()


def fetch(address: str, cookie: str = "") -> bytes:
    """Gets a page from a server, and comes back for it if told when to."""
    request = urllib.request.Request(address, headers={"Cookie": cookie, "Accept-Encoding": "gzip"})
    for _ in range(MOST_TRIES):
        try:
            with OPENER.open(request, timeout=120) as answer:
                return bytes(answer.read())
        except HTTPError as error:
            if "Retry-After" not in error.headers:
                raise
            time.sleep(int(error.headers["Retry-After"]))
    raise RuntimeError(f"{address} was never ready.")


def _peak_megabytes(pid: int | str) -> float:
    """The most that a process has held, or 0 if it has ended."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) / 1024
    return 0


def _drawing_children(pid: int) -> Iterator[str]:
    """Those that draw a picture, and not the one that makes the daily backup."""
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(OSError):
            for child in (thread / "children").read_text().split():
                if bytes(CHILD) in Path(f"/proc/{child}/cmdline").read_bytes():
                    yield child


def _peak_after_every_page(campaign: Campaign) -> float:
    """The server's peak plus that of the child which draws the PNG, as though both had come at once."""
    pages = [campaign.url("overview") + page.lstrip("/") for page in EVERY_KIND.split()]
    pages.append(f"/api/v1/campaigns/{campaign.slug}/encounters")
    cookies = ("", Browser(signed_in=True).cookie)
    child_peak = 0.0
    with serving() as running, ThreadPoolExecutor(1) as pool:
        reading = pool.submit(
            lambda: [len(fetch(running.site + page, each)) for page in pages for each in cookies]
        )
        while not reading.done():
            child_peak = max([child_peak, *map(_peak_megabytes, _drawing_children(running.pid))])
            time.sleep(0.005)
        reading.result()
        if not child_peak:
            raise RuntimeError("The process that draws the PNG was not seen.")
        return _peak_megabytes(running.pid) + child_peak


def server() -> Iterator[Figure]:
    long = Campaign.objects.filter(slug="games-50000").first() or campaign_of(50_000)
    for size, campaign, target in (("at 50,000 games", long, 200), ("when large", large_campaign(), 250)):
        work = f"Peak memory after every kind of page {size}, the PNG's child process included"
        yield Figure(work, _peak_after_every_page(campaign), target, "MB")
    backup = run("backup", settings.DATA_FOLDER / "measured.zip")
    if backup.refused:
        raise RuntimeError(backup.output)
    yield Figure("Peak memory of the child that backs up the whole site", backup.peak_megabytes, 100, "MB")


def _import_results(games: int) -> Run:
    campaign = campaign_of(0, f"import-{games}")
    with commit(campaign, "") as book:
        invented_games = invented(book, games, campaign.today())
        lines = [f"{game.date} {printed(game.report, book.cast.names)}" for game in invented_games]
    path = settings.DATA_FOLDER / "results.txt"
    path.write_text("\n".join(lines))
    done = run("import_results", campaign.slug, path, "--allow-repeats")
    if campaign.entries.count() != games:
        raise RuntimeError(done.output)
    return done


def imports() -> Iterator[Figure]:
    small, large = _import_results(5_000), _import_results(50_000)
    yield Figure("Import 50,000 results", large.seconds / small.seconds, 12, "× 5,000")
    yield Figure("Its peak memory", large.peak_megabytes, 500, "MB")
