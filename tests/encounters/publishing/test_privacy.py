"""A published site holds only what a signed-out visitor may see, and people's text stays text."""

import re

import pytest
from django.utils import timezone

from campaign.models import Campaign, Invitation, Token
from campaign.refusal import Refusal
from encounters.ledger import dropped_reports, waiting
from encounters.models import Webhook
from encounters.publishing.contents.site import open_site
from encounters.services.anonymise import anonymise
from tests.support.club import GAME_1, command
from tests.support.furnished import furnish
from tests.support.nights import do
from tests.support.published import Markup, pages_of, site_of
from tests.support.websites import files_in

MARKUP = '</script><i id="x">&"\'/c/war/'


def seen_by(club, visibility):
    club.campaign.visibility = visibility
    club.campaign.save()


def test_nothing_private_is_published(club, settings):
    settings.PUBLIC_URL = "https://server.example"
    furnish(club)
    campaign = club.campaign
    sheet = campaign.sheets.create(start={})
    webhook = Webhook.objects.create(campaign=campaign, address="https://discord.example/api/webhooks/1/hush")
    with club.writing() as book:
        waiting.keep(book, club.dated("Ramos (Unconfirmed Una, #35) 7-6 Lilith (Sam, #12), 47ss"))
        dropped_reports.discard(book, waiting.keep(book, club.dated(GAME_1)), "A doubtful tale")
    private = [
        Token.make(campaign, name="The club's bot"),
        Invitation.make(campaign, expires=timezone.now()),
        *(secret.hashed for secret in (*campaign.tokens.all(), *campaign.invitations.all())),
        *("The club's bot", sheet.secret, webhook.address, "founder"),
        *("Unconfirmed", "47ss", "doubtful", "A challenge"),
        *("server.example", "localhost", "testserver", "/c/war"),
    ]
    for path, content in site_of(club).items():
        assert [words for words in private if words.encode() in content] == [], path


@pytest.mark.slow
@pytest.mark.one_database
def test_publishing_again_leaves_an_anonymised_name_in_no_file(club, tmp_path):
    furnish(club, picture=False)
    campaign = club.campaign
    campaign.players.filter(name="Emrys").update(name="Zebedee")
    campaign.entries.update(notes="Zebedee was late")
    campaign.nights.update(title="Zebedee's night", notes="Ask Zebedee")
    campaign.rulings.update(answer="As Zebedee says")
    campaign.notices.update(title="Zebedee's plague", text="_Zebedee_ has it")
    campaign.battlereports.update(text="I, Zebedee")
    campaign.photos.update(caption="By Zebedee")
    campaign.awards.update(citation="Taught by Zebedee")
    Campaign.objects.update(description="Run by Zebedee", own_rules="Ask Zebedee")

    def files_that_name_them():
        command("publish", "war", tmp_path / "www")
        return [path for path, content in files_in(tmp_path / "www").items() if b"zebedee" in content.lower()]

    assert "encounters/1/index.html" in files_that_name_them()
    do(club, anonymise, player_id=campaign.players.get(name="Zebedee").pk)
    assert files_that_name_them() == []


def test_a_player_is_published_once_a_game_names_them(club):
    line = "Ramos (Una, #35) 3-1 Lilith (Sam, #12), 25ss"
    with club.writing() as book:
        waiting.keep(book, club.dated(line))
    page = f"players/{club.campaign.players.get(name='Una').number}/index.html"
    assert page not in site_of(club)
    club.play(line)
    assert page in site_of(club)


@pytest.mark.parametrize(
    ("visibility", "robots"), [("public", None), ("unlisted", "noindex"), ("members", "noindex")]
)
def test_only_a_public_campaign_may_be_indexed(club, visibility, robots):
    club.play(GAME_1)
    seen_by(club, visibility)
    pages = pages_of(site_of(club, members_only_too=True))
    assert {page.meta("robots") for page in pages.values()} == {robots}


def test_a_members_only_campaign_is_refused(club, client):
    seen_by(club, "members")
    with pytest.raises(Refusal, match="members only") as refused:
        site_of(club)
    assert refused.value.code == "members-only"
    with open_site(club.campaign.pk, members_only_too=True):
        assert client.get(club.url("overview")).status_code == 404


def test_a_deleted_campaign_is_refused(club):
    Campaign.objects.all().delete()
    with pytest.raises(Refusal, match="no longer exists"):
        site_of(club)


def test_names_stay_text(club):
    furnish(club, picture=False)
    campaign = club.campaign
    Campaign.objects.update(name=MARKUP, description=MARKUP)
    for rows in (campaign.masters, campaign.players, campaign.territories, campaign.factions):
        for row in rows.all():
            row.name = f"{MARKUP}{row.pk}"
            row.save()
    campaign.territories.update(buff=MARKUP)
    campaign.nights.update(title=MARKUP, notes=MARKUP)
    campaign.rulings.update(subject=MARKUP, question=MARKUP, answer=MARKUP)
    site = site_of(club)
    assert all(re.fullmatch(r"[-\w./]+", path, re.ASCII) for path in site)
    for path, content in site.items():
        # The map's scripts carry markup. The report page's carry plain text.
        if path.endswith((".html", ".svg", ".atom")) or path.startswith("map/"):
            assert b"<i id" not in content, path
    assert MARKUP in Markup(site["masters/1/index.html"]).text
