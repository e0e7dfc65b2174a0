"""Every page's form that stores something is sent twice, and stored once."""

from typing import NamedTuple
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import resolve, reverse

from tests.support.database import everything_stored
from tests.support.forms import ACCOUNT
from tests.support.map_files import square, svg
from tests.support.pictures import photo
from tests.support.pressing import press
from tests.support.routes import addresses, routes
from tests.support.sent_twice import (
    DECREE,
    LEGAL,
    NEW_PASSWORD,
    PASSWORD,
    TOO_EARLY,
    WEBHOOK,
    Site,
    stored_once,
)
from tests.support.tables import night_of


class Case(NamedTuple):
    """How to fill in one form. Each step presses a button; the last of them is sent twice."""

    route: str
    button: str
    typed: dict = {}
    # The button to press first, with `typed`, where the form has a preview.
    first: str = ""
    # Returns the address of the page that holds the form, if that is not the route's own or needs preparing.
    page: object = None


def at(name, *arguments, query=""):
    return lambda site: site.club.url(name, *arguments) + query


def previewed(route, button, typed=None, page=None):
    return Case(route, button, typed or {}, "Preview", page)


def results_screen(site):
    night = night_of(site.club, "Ramos/Jon M v Lilith/Sam", date=site.campaign.today())
    return site.club.url("night-results", night.number)


BY_LINE = at("record", query="?by=line")
PAGES = [
    # Accounts and members
    Case("welcome", "Create account", ACCOUNT, page=Site.with_no_accounts),
    Case("join", "Join", ACCOUNT, page=Site.joining),
    Case("reset", "Save", NEW_PASSWORD, page=Site.resetting),
    Case("password", "Save", NEW_PASSWORD | {"old_password": PASSWORD}),
    Case("people", "Make a link"),
    Case("people", "Revoke", page=Site.with_invitation),
    Case(
        "edit-member",
        "Save",
        {"role": "owner"},
        page=lambda site: site.club.url("edit-member", site.member.pk),
    ),
    Case(
        "edit-member",
        "Remove from the campaign",
        page=lambda site: site.club.url("edit-member", site.member.pk),
    ),
    Case("leave", "Leave"),
    Case("tokens", "Make it", {"name": "Bot"}),
    Case("tokens", "Revoke", page=Site.with_token),
    # The campaign as a whole
    Case("new-campaign", "Create campaign", {"name": "Peace"}),
    Case("import-campaign", "Import", {"file": Site.archive, "slug": "copy"}),
    Case("settings", "Save", {"slug": "moved"}),
    Case("awards", "Add", {"title": "Best sport", "citation": "Everyone"}),
    Case("edit-award", "Save", {"title": "Best based"}),
    Case("delete-award", "Delete"),
    Case("close", "Close the campaign"),
    Case("reopen", "Reopen the campaign", page=Site.closed),
    Case("next-season", "Start it", {"name": "War II"}),
    Case("discord", "Save", {"address": WEBHOOK}),
    Case("discord", "Send a test", page=Site.with_webhook),
    Case("discord", "Remove it", page=Site.with_webhook),
    Case("website-address", "Save", {"address": "club.example.org/war"}),
    Case("website-folder", "Save", {"path": Site.website_folder}),
    Case("website-folder", "Stop keeping it current", page=lambda site: site.kept_current("website-folder")),
    Case("republish", "Publish now", page=lambda site: site.kept_current("share")),
    # The roster
    Case("masters", "Add", {"name": "Seamus", "faction_name": "Resurrectionists"}),
    Case("factions", "Add", {"name": "Bayou"}),
    Case("players", "Add", {"name": "Noor"}),
    Case("edit-master", "Save", {"name": "Victor"}),
    Case("edit-faction", "Save", {"name": "The Guild"}),
    Case("edit-player", "Save", {"name": "Jon"}),
    Case("roster", "Add the ticked Masters", {"master": "Seamus"}),
    previewed("retire", "Retire", {"land": "release"}, at("retire", 3)),
    Case("bring-back", "Bring back", page=Site.retired),
    Case("usual-player", "Save", {"player_name": "Noor"}),
    Case("add-player", "Add them", {"name": "Noor", "master": "built-in:Seamus"}),
    Case("merge", "Merge", {"into": 2}),
    Case("anonymise", "Anonymise"),
    Case("delete-master", "Delete", page=lambda site: site.unused("master")),
    Case("delete-player", "Delete", page=lambda site: site.unused("player")),
    Case("delete-faction", "Delete"),
    # Land, the map and the kit
    Case("land", "Add", {"name": "Gaol"}),
    Case("edit-territory", "Save", {"number": 10}),
    previewed("delete-territory", "Delete", page=lambda site: site.unused("territory")),
    Case("ready-places", "Add these places"),
    previewed("opening", "Save the position", {"salted-12": "on"}),
    Case("map-choose", "Use this layout", page=at("map-choose", query="?layout=4")),
    Case("map-picture", "Upload", {"file": photo(size=(300, 300))}),
    Case("map-editor", "Save the map", {"placed": '[{"number": 9, "pin": [500, 500], "ring": []}]'}),
    Case("kit-switch", "Save", {"phases": "Dawn; Dusk"}),
    Case("new-term", "Save", {"name": "Acid", "text": "It burns.", "ending": "round"}),
    Case("edit-term", "Save", {"name": "Renamed"}),
    Case("delete-term", "Delete"),
    # Imports
    Case("import-masters", "Import", {"pasted": "Seamus"}, "Preview"),
    Case("import-territories", "Import", {"pasted": "Old Mill"}, "Preview"),
    Case("import-results", "Import", {"pasted": f"2021-04-01 {LEGAL}"}, "Preview"),
    Case("import-rulings", "Import", {"pasted": "Q. Why?\nA. So."}, "Preview"),
    Case(
        "import-map",
        "Use this map",
        {"file": svg(square(0, 'id="t9"') + square(1, 'id="Mill"')).encode(), "create": "on"},
        "Read it",
    ),
    previewed("undo-import", "Undo it"),
    # Games
    previewed("record", "Record it", {"line": LEGAL}, BY_LINE),
    previewed("record", "Keep it as waiting", {"line": TOO_EARLY}, BY_LINE),
    previewed("record", "Send the report", {"line": LEGAL}, Site.as_a_player),
    Case("answer", "That is right", page=lambda site: site.with_report_by("Emrys")),
    Case("answer", "Dispute it", {"note": "It was 2-2"}, page=lambda site: site.with_report_by("Emrys")),
    Case("answer", "Withdraw it", page=lambda site: site.with_report_by("Sam")),
    Case("todo", "Record the ticked games", page=lambda site: site.with_report_by("Sam", "todo")),
    Case("discard", "Discard it"),
    Case("undo", "Undo", page=at("encounter", 3, query="?recorded=form")),
    previewed("amend-encounter", "Save the correction", {"a_vp": 3}),
    previewed("void-encounter", "Void it"),
    previewed("restore-encounter", "Restore it", page=lambda site: site.voided("encounter", 3)),
    previewed("move-encounter", "Move it", {"before": "end"}, at("move-encounter", 2)),
    previewed("go-back-encounter", "Go back to it"),
    previewed("let-stand", "Let it stand"),
    previewed("accept", "Accept the lapse"),
    previewed("reopen-lapse", "Reopen the lapse", page=Site.with_accepted_lapse),
    Case("write-battle-report", "Save the report", {"text": "Close.", "photos": photo()}),
    Case("remove-battle-report", "Remove"),
    # Decrees
    previewed("new-decree", "Issue it", DECREE),
    previewed("house-rules", "Save", {"winning_share": 90, "notes": "Shorter"}),
    previewed("amend-decree", "Save the correction", DECREE),
    previewed("void-decree", "Void it"),
    previewed("restore-decree", "Restore it", page=lambda site: site.voided("decree", 1)),
    previewed("move-decree", "Move it", {"before": "end"}),
    previewed("go-back-decree", "Go back to it"),
    # Club nights
    Case("new-night", "Save and pair"),
    Case("edit-night", "Save", {"notes": "Turf war"}),
    Case("delete-night", "Delete"),
    Case("night-people", "Save", {"here": ["p1", "p2"]}),
    Case(
        "night-tables",
        "Swap them",
        {"first": Site.attendee("Jon M"), "second": Site.attendee("Sam")},
        page=Site.night_by_hand,
    ),
    Case("night-tables", "Clear table 1"),
    Case("night-tables", "Pair again"),
    Case("pair-night", "Pair the 4 with no table", page=Site.unpaired_night),
    Case("announce-night", "Post to Discord", page=Site.night_with_webhook),
    # Challenges
    Case(
        "new-challenge",
        "Send the challenge",
        {"stake": 12},
        page=at("new-challenge", query="?master=3&against=1&player=1"),
    ),
    Case("answer-challenge", "Accept", {"stake": 12}, page=at("challenge", 1)),
    Case("answer-challenge", "Decline", page=at("challenge", 1)),
    Case("answer-challenge", "Withdraw the challenge", page=at("challenge", 1)),
    Case("answer-challenge", "Stake it", {"stake": 35}, page=Site.with_lost_stake),
    previewed("challenge-score", "Record it", {"a_vp": 3, "b_vp": 1}, Site.with_accepted_challenge),
    # Notices
    Case("new-notice", "Post it", {"title": "Plague"}),
    Case("edit-notice", "Save", {"text": "It is over."}),
    Case("pin-notice", "Unpin it", page=at("notice", 1)),
    Case("delete-notice", "Delete"),
    Case("own-rules", "Save", {"text": "No proxies."}),
    # Rulings and game sheets
    Case("ask", "Save", {"question": "Why?"}),
    Case("edit-ruling", "Save", {"answer": "So."}),
    Case("delete-ruling", "Delete"),
    Case("starter-rulings", "Start with a few on the campaign's rules", page=Site.without_rulings),
    Case("new-sheet", "Open a game sheet", page=at("card", query="?a_master=2&a_stake=9&b_master=3")),
    Case(
        "night-results", "Record table 1", {"t1-a_vp": 0, "t1-b_stake": 12, "t1-b_vp": 4}, page=results_screen
    ),
    Case("sheet", "+", page=Site.sheet),
    Case(
        "sheet", "Done", {"name": "Golem", "health": 8}, page=lambda site: site.sheet("?step=figure&side=a")
    ),
]
# Signing in and out need no key, and the API's is its own: see its tests.
WITHOUT_A_KEY = {"login", "logout", "api:record"}
STORE_NOTHING = """home health robots overview map map-svg map-png map-image timeline poster standings control control-svg
    campaign-png encounter-png master-png recap-png
    territories territory territory-card holders holders-svg history encounter decree master player rules rulings ruling
    photo log feed manifest kit pairings print card sheets mine organise share export archive backup website-zip
    player-games nights night nights-ics api:nights challenges challenge api:challenges
    news notice api:notices recap story story-from story-end
    api:standings api:territories api:encounters api:api-root api:openapi-json api:openapi-view api-nowhere"""


def test_every_route_is_in_the_table():
    listed = [*{case.route for case in PAGES}, *WITHOUT_A_KEY, *STORE_NOTHING.split()]
    assert sorted(listed) == sorted(name for name, _ in routes())


@pytest.mark.slow
def test_the_other_routes_store_nothing(site):
    every, client = addresses(site.club), Client()
    client.force_login(site.user)
    before = everything_stored()
    for name in STORE_NOTHING.split():
        if name in every:
            client.post(every[name])
    assert everything_stored() == before


@pytest.mark.slow
@pytest.mark.parametrize("case", PAGES, ids=lambda case: f"{case.route}: {case.button}")
def test_a_page(site, case):
    address = case.page(site) if case.page else addresses(site.club).get(case.route) or reverse(case.route)
    page = site.client.get(address)
    typed = {name: value(site) if callable(value) else value for name, value in case.typed.items()}
    if case.first:
        page = press(page, case.first, typed).send(site.client)
        typed = {name: value for name, value in typed.items() if name not in ("file", "pasted")}
    sending = press(page, case.button, typed)
    assert resolve(urlsplit(sending.address).path).url_name == case.route
    stored_once(site.client, sending)
