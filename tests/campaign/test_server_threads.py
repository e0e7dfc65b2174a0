"""Under `serve`, writers who wait take no thread from readers."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import httpx
import pytest

from campaign.serving.threads import MOST_CONNECTIONS, MOST_QUEUED_WRITERS, READER_THREADS, WRITER_THREADS
from tests.support.process import Site

pytestmark = pytest.mark.slow


def test_pages_open_while_more_writers_wait_than_there_are_threads(tmp_path):
    site = Site(tmp_path)
    site.run("create_campaign", "war")
    cookies, writers = site.admin_cookies(), READER_THREADS + WRITER_THREADS + 1
    with (
        site.serving(),
        httpx.Client(base_url=site.address, cookies=cookies, trust_env=False, timeout=15) as client,
        ThreadPoolExecutor(writers) as pool,
    ):

        def ask(number):
            form = {"question": f"Why {number}?", "csrfmiddlewaretoken": cookies["csrftoken"]}
            return client.post("/c/war/rulings/new/", data=form, timeout=120).status_code

        with closing(sqlite3.connect(tmp_path / "salted-earth.sqlite3")) as long_write:
            long_write.execute("BEGIN IMMEDIATE")
            waiting = [pool.submit(ask, number) for number in range(writers)]
            assert not wait(waiting, timeout=1).done
            assert client.get("/c/war/").status_code == 200
        assert [each.result() for each in waiting] == [302] * writers


def test_a_crowd_of_writers_cannot_take_every_connection(tmp_path):
    site = Site(tmp_path)
    site.run("create_campaign", "war")
    cookies = site.admin_cookies()
    headers = {
        "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        "Content-Type": "application/x-www-form-urlencoded",
        "X-CSRFToken": cookies["csrftoken"],
    }
    with site.serving(), ExitStack() as stack:
        address = site.address.removeprefix("http://")
        crowd = [
            stack.enter_context(closing(HTTPConnection(address, timeout=60))) for _ in range(MOST_CONNECTIONS)
        ]
        with closing(sqlite3.connect(tmp_path / "salted-earth.sqlite3")) as long_write:
            long_write.execute("BEGIN IMMEDIATE")
            for number, writer in enumerate(crowd):
                writer.request("POST", "/c/war/rulings/new/", f"question=Why+{number}", headers)
            assert httpx.get(f"{site.address}/c/war/", trust_env=False, timeout=30).status_code == 200
        statuses = [writer.getresponse().status for writer in crowd]
    assert set(statuses) == {302, 503}
    assert statuses.count(302) >= MOST_QUEUED_WRITERS
