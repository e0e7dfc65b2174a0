"""What a real `serve` leaves to its child processes."""

import io
import sys
import time
import zipfile
from urllib.request import Request, urlopen

import pytest
from django.db import connection

from tests.support.process import ROOT, Site

# The product, but for drawing a website's files. The children that it starts are whole.
DRAWS_NO_WEBSITE = f"""
import os, sys, django
sys.path.insert(0, {str(ROOT)!r})
os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
django.setup()
from campaign.published import PublishedRequest
PublishedRequest.__init__ = None
from campaign.site.command import main
main()
"""


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "sqlite", reason="the server has its own database")
def test_children_republish_after_a_command_and_make_the_zip(tmp_path):
    server = Site(tmp_path / "data", program=[sys.executable, "-c", DRAWS_NO_WEBSITE])
    folder = tmp_path / "www"
    server.run("create_campaign", "war")
    keep = f"KeptFolder.objects.create(campaign=Campaign.objects.get(), path={str(folder)!r})"
    server.run("shell", "-c", keep)
    signed_in = {"Cookie": f"sessionid={server.admin_cookies()['sessionid']}"}

    def wait_for(words):
        deadline, page = time.monotonic() + 180, folder / "standings.json"
        while not (page.exists() and words in page.read_text()):
            assert time.monotonic() < deadline
            time.sleep(0.1)

    with server.serving():
        wait_for("[")
        server.run("import_masters", "war", "-", input="name\nSeamus\n")
        wait_for("Seamus")
        with urlopen(Request(f"{server.address}/c/war/share/website.zip", headers=signed_in)) as answer:
            archive = zipfile.ZipFile(io.BytesIO(answer.read()))
    assert archive.read("standings.json") == (folder / "standings.json").read_bytes()
