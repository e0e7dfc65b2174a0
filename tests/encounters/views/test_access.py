"""Every route, as every kind of visitor, for each visibility."""

import pytest
from django.test import Client

from campaign.models import Campaign
from tests.support.furnished import furnish
from tests.support.routes import SITE_WIDE, addresses, routes

READ, PLAY, ORGANISE, OWN, RUN_THE_SITE = range(5)
# The least role that may use each route of a campaign.
ROUTES = {
    READ: """overview map map-svg map-png map-image timeline poster standings territories history territory territory-card
        campaign-png encounter-png master-png recap-png
        holders holders-svg control control-svg master player encounter decree rules log feed manifest pairings card print
        api:standings api:territories api:encounters api:record rulings ruling kit new-sheet
        player-games nights night nights-ics api:nights challenges challenge api:challenges
        news notice photo api:notices recap story story-from story-end""",
    PLAY: """record mine answer leave ask new-challenge answer-challenge challenge-score
        write-battle-report remove-battle-report""",
    ORGANISE: """night-results
        organise todo discard let-stand accept reopen-lapse undo undo-import amend-encounter amend-decree
    void-encounter void-decree
        restore-encounter restore-decree move-encounter move-decree go-back-encounter go-back-decree new-decree house-rules
        masters factions players land edit-master edit-faction edit-player edit-territory delete-master delete-faction
        delete-player delete-territory retire bring-back add-player usual-player
        merge anonymise close reopen opening roster ready-places share export archive
        import-masters import-territories import-results import-map map-choose map-picture map-editor
        sheets kit-switch new-term edit-term delete-term edit-ruling delete-ruling starter-rulings import-rulings
        new-night edit-night delete-night night-people night-tables pair-night announce-night
        awards edit-award delete-award
        new-notice edit-notice pin-notice delete-notice own-rules
        website-zip website-address republish""",
    OWN: "settings people edit-member tokens discord next-season",
    RUN_THE_SITE: "website-folder",
}
LEAST = {name: role for role, names in ROUTES.items() for name in names.split()}
VISITORS = {"visitor": READ, "stranger": READ, "player": PLAY, "organiser": ORGANISE, "owner": OWN}


def test_every_route_is_in_the_table():
    assert {name for name, _ in routes()} == LEAST.keys() | SITE_WIDE


@pytest.mark.slow
@pytest.mark.parametrize("visibility", Campaign.Visibility.values)
@pytest.mark.parametrize("who", VISITORS)
def test_every_route(club, django_user_model, who, visibility):
    furnish(club)
    client, campaign = Client(), club.campaign
    if who != "visitor":
        user = django_user_model.objects.create_user(who)
        home = Campaign.objects.create(slug="theirs", name="Theirs") if who == "stranger" else campaign
        home.memberships.create(user=user, role="owner" if who == "stranger" else who)
        client.force_login(user)
    every = addresses(club)
    for name in ("overview", "map-png", "feed"):
        assert client.get(every[name]).status_code == 200, "seen, and perhaps cached, while it was public"
    campaign.visibility = visibility
    campaign.save()

    hidden = visibility == "members" and VISITORS[who] == READ
    for name, address in every.items():
        allowed = VISITORS[who] >= LEAST[name] and not hidden
        answer = client.get(address)
        answers = [
            answer if answer.status_code != 405 else client.post(address),
            *([] if allowed else [client.post(address)]),
        ]
        for answer in answers:
            to_sign_in = answer.status_code == 302 and answer.url.startswith("/login/")
            if allowed:
                assert answer.status_code in (200, 302), name
                assert not to_sign_in, name
            elif hidden:
                assert answer.status_code in (404, 405), name
                assert b"Ramos" not in answer.content
            else:
                assert to_sign_in if who == "visitor" else answer.status_code in (403, 405), name
    assert (b'"/c/war/"' in client.get("/").content) == (visibility == "public" or VISITORS[who] > READ)
    for address in ("/new/", "/import/", "/admin/"):
        assert client.get(address).status_code in (302, 403)
