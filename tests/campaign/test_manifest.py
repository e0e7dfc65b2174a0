from django.contrib.staticfiles import finders
from PIL import Image

from tests.support.club import Tags


def test_a_page_links_a_manifest_that_opens_the_campaign(club, client):
    (link,) = (tag for tag in Tags(client.get(club.url("rules"))).found if tag.get("rel") == "manifest")
    answer = client.get(link["href"])
    assert answer["Content-Type"] == "application/manifest+json"
    assert (answer.json()["name"], answer.json()["start_url"]) == ("War", club.url("overview"))


def test_its_icons_have_the_sizes_that_it_states(club, client):
    icons = client.get(club.url("manifest")).json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as picture:
            assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_only_members_learn_the_name_of_a_campaign_for_members(club, client, organiser):
    club.campaign.name = "Secret League"
    club.campaign.save()
    assert client.get(club.url("manifest")).status_code == 200
    club.campaign.visibility = "members"
    club.campaign.save()
    assert organiser.get(club.url("manifest")).json()["name"] == "Secret League"
    for address in (club.url("manifest"), club.url("overview")):
        answer = client.get(address)
        assert answer.status_code == 404
        assert b"Secret" not in answer.content
    assert b"Secret" not in client.get(f"/login/?next={club.url('overview')}").content
