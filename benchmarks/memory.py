"""Memory and long work, each in a process of its own. Reading a process's peak needs Linux."""

import os
import re
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from benchmarks.figures import Figure
from benchmarks.rig import Browser, campaign_of, invented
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


def server() -> Iterator[Figure]:
    campaign = Campaign.objects.filter(slug="games-50000").first() or campaign_of(50_000)
    cookie = Browser(signed_in=True).cookie
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(
        [*MANAGE, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True, env=os.environ
    ) as process:
        try:
            site = next(
                found[1] for line in process.stdout or () if (found := re.search(r"is at (\S+)/", line))
            )
            pages = [campaign.url("overview") + page.lstrip("/") for page in EVERY_KIND.split()]
            for page in [*pages, f"/api/v1/campaigns/{campaign.slug}/encounters"]:
                for headers in ({}, {"Cookie": cookie}):
                    opener.open(urllib.request.Request(site + page, headers=headers), timeout=120).read()
            time.sleep(0.2)
            peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
        finally:
            process.terminate()
    yield Figure(
        "The server's peak memory, after every kind of page at 50,000 games", int(peak) / 1024, 200, "MB"
    )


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
