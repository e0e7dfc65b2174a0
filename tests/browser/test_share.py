"""Share, as a hurried site admin uses it."""

import zipfile

import pytest
from django.utils import timezone

from campaign.models import KeptFolder
from tests.support.browser import follow, sees


def test_one_download_for_a_double_tap_and_a_folder_whose_failure_fits_a_phone(club, signed_in, tmp_path):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    page, asked = signed_in(width=360), []
    page.goto(club.url("share"))
    page.on("request", lambda request: request.url.endswith(".zip") and asked.append(request.url))
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="Download as a website").dblclick()
    sees(page, "It will appear among your downloads")
    assert len(asked) == 1
    with zipfile.ZipFile(download.value.path()) as archive:
        assert "index.html" in archive.namelist()

    follow(page, "Keep a folder current")
    page.get_by_label("Folder", exact=True).fill(str(tmp_path / "www"))
    page.get_by_label("Published address").fill("club.example.org/war")
    page.get_by_role("button", name="Save").dblclick()
    sees(page, "The website is being published")
    sees(page, "https://club.example.org/war/")

    KeptFolder.objects.update(failed_at=timezone.now(), failure=f"/{'long' * 40} could not be written.")
    follow(page, "See how it went")
    sees(page, "Publishing failed")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert axe.run(page).response["violations"] == []
