"""Share: the zip, and the published address in links, QR codes and posts."""

import io
import sys
import zipfile
from functools import partial

import pytest
import segno
from django.utils import timezone

from campaign.models import KeptFolder, Website
from campaign.models.websites import website_address
from campaign.refusal import Refusal
from campaign.services.campaigns import Edit, change_settings
from campaign.services.perform import perform
from campaign.serving import child_command
from encounters.discord import deliver
from encounters.discord.night_post import night_message
from encounters.ledger.cast import Cast
from encounters.publishing.downloads import downloads
from tests.support.club import GAME_1, command, text
from tests.support.nights import plan
from tests.support.websites import files_in

ADDRESS = "https://club.example.org/war/"


@pytest.fixture
def published(club, organiser):
    organiser.post(club.url("website-address"), {"address": "club.example.org/war"})
    return club


def test_the_zip_is_the_published_folder_and_can_be_published_to(club, organiser, tmp_path, monkeypatch):
    club.play(GAME_1)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    answer = organiser.get(club.url("website-zip"))
    with zipfile.ZipFile(io.BytesIO(b"".join(answer.streaming_content))) as archive:
        archive.extractall(tmp_path / "unzipped")
        assert {member.external_attr >> 16 & 0o777 for member in archive.infolist()} == {0o644}
    command("publish", "war", tmp_path / "published")
    assert files_in(tmp_path / "unzipped") == files_in(tmp_path / "published")
    assert "0 files written" in command("publish", "war", tmp_path / "unzipped")
    command("export_website", "war", tmp_path / "war.zip")
    with zipfile.ZipFile(tmp_path / "war.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files_in(tmp_path / "published")


def test_a_third_download_at_once_is_asked_to_wait(club, organiser):
    with downloads._places, downloads._places:
        assert "Try again in a minute" in text(organiser.get(club.url("website-zip"), follow=True))


@pytest.mark.slow
@pytest.mark.one_database
def test_a_child_that_fails_is_told_of_without_the_servers_paths(club, organiser, monkeypatch, caplog):
    monkeypatch.setattr(downloads, "in_a_child", True)
    monkeypatch.setattr(child_command, "PROGRAM", [sys.executable, "-c", "exit('/secret/place is full')"])
    told = text(organiser.get(club.url("website-zip"), follow=True))
    assert "could not be made" in told
    assert ("/secret/place" in told, "/secret/place" in caplog.text) == (False, True)


def test_share_explains_the_three_ways(club, organiser):
    page = text(organiser.get(club.url("share")))
    for words in ("On this Wi-Fi", "On a free static host", "On a server", "Download as a website"):
        assert words in page
    assert "members only" not in page
    assert "Keep a folder current" not in page


def test_share_still_offers_the_servers_link_for_the_wi_fi(published, organiser):
    answer = organiser.get(published.url("share"))
    assert "http://testserver/c/war/" in text(answer)
    assert answer.text.count("QR code for this link") == 2


def test_members_only_is_warned_of_and_has_no_zip_or_published_link(published, organiser):
    published.campaign.visibility = "members"
    published.campaign.save()
    answer = organiser.get(published.url("website-zip"), follow=True)
    for words in (
        "War is for members only",
        "This link is for members only",
        f"what was published at {ADDRESS}",
    ):
        assert words in text(answer)
    assert answer.context["link"] == "http://testserver/c/war/"


@pytest.mark.parametrize("page", ["share", "poster", "print"])
def test_links_and_qr_codes_use_the_address_while_there_is_one(published, organiser, page):
    drawn = segno.make(ADDRESS, micro=False).svg_inline(omitsize=True, light="#fff").rpartition(" d=")[2]
    answer = organiser.get(published.url(page))
    assert ADDRESS in text(answer)
    assert drawn in answer.text
    organiser.post(published.url("website-address"), {"address": ""})
    assert ADDRESS not in organiser.get(published.url(page)).text


def test_a_visitors_kept_poster_follows_the_address(club, organiser, client):
    assert ADDRESS not in client.get(club.url("poster")).text
    organiser.post(club.url("website-address"), {"address": ADDRESS})
    assert ADDRESS in client.get(club.url("poster")).text


def test_an_invitation_stays_on_the_server(published, organiser):
    answer = organiser.post(published.url("people"), {"role": "player", "days": 7}, follow=True)
    assert "http://testserver/join/" in answer.text


def test_a_result_is_posted_with_the_address(published, organiser, mock, settings, monkeypatch):
    monkeypatch.setattr(deliver, "as_png", lambda *painted: b"a map")
    settings.PUBLIC_URL = "https://server.example.org"
    organiser.post(published.url("discord"), {"address": mock.address})
    published.play(GAME_1)
    deliver.deliver_due()
    assert mock.got[0]["content"].endswith(f"\n{ADDRESS}")


def test_a_nights_own_page_is_linked_only_if_it_is_sure_to_be_published(published):
    plan(published, "Sam:Lilith", "Jon M:Ramos")
    campaign = published.campaign

    def link():
        return night_message(Cast(campaign), campaign.nights.get()).splitlines()[-1]

    assert link() == ADDRESS
    KeptFolder.objects.create(campaign=campaign, path="/www", published_at=timezone.now())
    assert link() == f"{ADDRESS}nights/1/index.html"
    KeptFolder.objects.update(failed_at=timezone.now())
    assert link() == ADDRESS


@pytest.mark.parametrize("typed", [" club.example.org/war ", ADDRESS, f"{ADDRESS}index.html", f"{ADDRESS}/"])
def test_an_address_is_read_as_people_give_it(typed):
    assert website_address(typed) == ADDRESS


@pytest.mark.parametrize(
    "typed",
    [
        "war",
        "javascript:alert(1)",
        "file:///www",
        "a.org/?a",
        "a.org/#a",
        "a.org/a b",
        "a.org:99999",
        "http://[",
        'a.org/"',
    ],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Refusal, match="a browser opens"):
        website_address(typed)


def test_a_bad_address_is_told_by_its_field_and_the_old_one_stays(published, organiser):
    answer = organiser.post(published.url("website-address"), {"address": f"a.org/{'a' * 300}"})
    assert "at most 300" in answer.context["form"].errors["address"][0]
    assert Website.objects.get().address == ADDRESS


@pytest.mark.parametrize(
    "typed", ["https://github.com/club/war.git", "www.GitHub.com/club/war", "dash.cloudflare.com/1/pages"]
)
def test_the_page_where_a_website_is_managed_is_not_its_address(typed):
    with pytest.raises(Refusal, match="where you manage the website"):
        website_address(typed)


def test_the_address_can_be_opened_from_share_to_check_it(published, organiser):
    assert f'href="{ADDRESS}"' in organiser.get(published.url("share")).text


def test_anonymising_says_that_a_published_website_keeps_the_name(club, organiser):
    club.play(GAME_1)
    page = club.url("anonymise", 1)
    assert "published website" not in text(organiser.get(page))
    organiser.post(club.url("website-address"), {"address": ADDRESS})
    assert "The published website keeps the name" in text(organiser.get(page))
    Website.objects.all().delete()
    KeptFolder.objects.create(campaign=club.campaign, path="/www")
    assert "git's history" in text(organiser.get(page))


def test_going_members_only_says_that_the_website_is_still_up(published):
    def change(visibility):
        service = partial(change_settings, edit=Edit({"visibility": visibility}))
        return " ".join(perform(service, published.campaign, "test").outcome.sentences())

    assert ADDRESS not in change("unlisted")
    assert f"Anyone can still read what was published at {ADDRESS}" in change("members")
    assert ADDRESS not in change("members")


def test_organise_reminds_of_a_website_that_nothing_keeps_current(published, organiser):
    assert "publish the website again" in text(organiser.get(published.url("organise")))
    KeptFolder.objects.create(campaign=published.campaign, path="/www")
    published.campaign.save()
    assert "publish the website again" not in text(organiser.get(published.url("organise")))
