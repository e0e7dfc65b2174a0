"""Kills a server in the middle of writes, corrections and imports, and checks what it had acknowledged.

`python -m tests.hardening.kills 100` runs it at length, on SQLite and on a PostgreSQL of its own.
"""

import hashlib
import itertools
import json
import random
import re
import sys
import tempfile
import threading
import time

import httpx

from tests.support import postgres
from tests.support.process import Site

BATCH = 40


class Organiser:
    """Records draws, which stay legal however many there are. Each has a size or score of its own."""

    def __init__(self, site):
        self.site, self.tags = site, itertools.count(1)
        self.recorded, self.amended, self.imported, self.failures = set(), {}, set(), []
        site.run("create_campaign", "war")
        site.run("import_masters", "war", "-", input="name\nAnn\nBob")
        site.run("import_territories", "war", "-", input="number,name,holder\n1,One,Ann\n2,Two,Bob")
        site.run("import_results", "war", "-", input="2020-01-01 Ann (A, #1) 0-0 Bob (B, #2), 1ss")
        self.token = site.run("create_token", "war").stdout.strip()
        self.cookies = site.admin_cookies()

    def client(self):
        headers = {"Authorization": f"Bearer {self.token}", "X-CSRFToken": self.cookies["csrftoken"]}
        return httpx.Client(
            base_url=self.site.address, cookies=self.cookies, headers=headers, trust_env=False, timeout=60
        )

    def record(self, client):
        player = f"P{next(self.tags)}"
        answer = client.post(
            "/api/v1/campaigns/war/encounters",
            json={"line": f"Ann ({player}, #1) 1-1 Bob (B, #2), 5ss", "allow_repeat": True},
        )
        assert answer.status_code == 201, answer.text
        self.recorded.add(player)

    def correct(self, client):
        size = next(self.tags) % 9999 + 1
        sides = {
            f"{s}_{k}": v
            for s, n in (("a", 1), ("b", 2))
            for k, v in (("master", n), ("player", s), ("stake", n), ("vp", 0))
        }
        answer = client.post(
            "/c/war/encounters/1/amend/",
            data=sides | {"date": "2020-01-01", "soulstones": size, "reason": f"R{size}."},
        )
        assert answer.status_code == 302, answer.text
        self.amended[size] = True

    def bring_in(self, client):
        # The importer would stop to ask whether I13 is I12, so no two names may be alike.
        player = "I" + hashlib.sha256(str(next(self.tags)).encode()).hexdigest()[:16]
        form = {
            "pasted": f"2020-06-01 Ann ({player}, #1) 2-2 Bob (B, #2), 5ss\n" * BATCH,
            "allow_repeats": "on",
        }
        seen = re.search(r'name="seen" value="(\w+)"', client.post("/c/war/import/results/", data=form).text)[
            1
        ]
        if client.post("/c/war/import/results/", data=form | {"seen": seen, "save": ""}).status_code == 302:
            self.imported.add(player)

    def until_killed(self, work):
        try:
            with self.client() as client:
                for _ in range(1000):
                    work(client)
        except httpx.TransportError:
            pass
        except AssertionError as failure:
            self.failures.append(failure)

    def check(self):
        assert not self.failures
        self.site.run("verify")
        games = json.loads(self.site.run("show", "war", "encounters", "--format", "json").stdout)
        players = [game["a"]["player"] for game in games]
        assert sorted(game["number"] for game in games) == list(range(1, len(games) + 1))
        assert self.recorded | self.imported <= set(players)
        assert {players.count(player) for player in set(players) if player[0] == "I"} <= {BATCH}
        with self.site.serving(), self.client() as client:
            page = client.get("/c/war/encounters/1/").text
        assert all(f"Why: R{size}." in page for size in self.amended)


def kill(site, times):
    """Returns how many results, corrections and imports were acknowledged."""
    organiser, chance = Organiser(site), random.Random(8)
    for _ in range(times):
        with site.serving():
            works = (organiser.record, organiser.correct, organiser.bring_in)
            # A server's first import takes longer than the wait below, so each kind is done once beforehand.
            with organiser.client() as client:
                for work in works:
                    work(client)
            threads = [threading.Thread(target=organiser.until_killed, args=[work]) for work in works]
            for thread in threads:
                thread.start()
            time.sleep(chance.uniform(0.05, 1))
        for thread in threads:
            thread.join()
    organiser.check()
    return len(organiser.recorded), len(organiser.amended), len(organiser.imported)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, postgres.cluster() as server:
        for name, url in (("SQLite", None), ("PostgreSQL", server.new_database())):
            counts = kill(Site(f"{folder}/{name}", url), int(sys.argv[1]))
            print(
                "{}: {} results, {} corrections and {} imports were acknowledged, and all are there.".format(
                    name, *counts
                ),
                flush=True,
            )
