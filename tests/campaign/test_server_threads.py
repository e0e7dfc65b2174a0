"""Under `serve`, writers who wait take no thread from readers."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import httpx
import pytest

from campaign.server_threads import READER_THREADS, WRITER_THREADS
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
