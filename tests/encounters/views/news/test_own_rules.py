"""The section of the Rules page that is in the club's own words."""

from campaign.models import Campaign
from tests.support.club import text
from tests.support.pressing import press


def save(club, organiser, words):
    return press(organiser.get(club.url("own-rules")), "Save", {"text": words}).send(organiser)


def stored(slug="war"):
    return Campaign.objects.get(slug=slug).own_rules


def test_the_section_is_there_only_while_it_has_words(club, organiser, client):
    assert "own rules" not in text(client.get(club.url("rules")))
    assert save(club, organiser, "# Proxies\n\nAre **welcome**.").url == club.url("rules")
    assert b"<h3>Proxies</h3>\n<p>Are <strong>welcome</strong>.</p>" in client.get(club.url("rules")).content
    save(club, organiser, " ")
    assert "own rules" not in text(client.get(club.url("rules")))
    summaries = club.campaign.log.values_list("summary", flat=True)[:2]
    assert list(summaries) == ["Removed the club's own rules", "Saved the club's own rules"]


def test_a_preview_or_too_long_a_text_stores_nothing(club, organiser):
    preview = press(organiser.get(club.url("own-rules")), "Preview", {"text": "*No* proxies"}).send(organiser)
    assert b"<em>No</em> proxies" in preview.content
    assert "at most 10,000 characters" in text(save(club, organiser, "x" * 10_001))
    assert stored() == ""


def test_a_change_from_a_second_tab_is_asked_about(club, organiser):
    stale = organiser.get(club.url("own-rules"))
    save(club, organiser, "First")
    refused = press(stale, "Save", {"text": "Second"}).send(organiser)
    assert "Someone changed this section" in text(refused)
    assert stored() == "First"
    press(refused, "Save").send(organiser)
    assert stored() == "Second"


def test_the_settings_page_leaves_it_alone_and_the_admin_edits_it(club, organiser, admin_client):
    save(club, organiser, "First")
    assert press(organiser.get(club.url("settings")), "Save").send(organiser).status_code == 302
    assert stored() == "First"
    page = admin_client.get(f"/admin/campaign/campaign/{club.campaign.pk}/change/")
    press(page, "Save", {"own_rules": "Second"}).send(admin_client)
    assert stored() == "Second"


def test_the_next_season_keeps_it_and_no_notice(club, organiser):
    save(club, organiser, "No proxies")
    press(organiser.get(club.url("new-notice")), "Post it", {"title": "Plague"}).send(organiser)
    press(organiser.get(club.url("next-season")), "Start it", {"name": "War II"}).send(organiser)
    sequel = club.campaign.sequels.get()
    assert (sequel.own_rules, sequel.notices.count(), club.campaign.notices.count()) == ("No proxies", 0, 1)
