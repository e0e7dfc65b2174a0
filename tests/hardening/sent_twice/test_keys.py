"""What a one-time key is bound to, what it keeps, and the repeats that no key can catch."""

import pytest
from django.test import Client

from campaign import idempotency
from campaign.models import IdempotencyKey
from encounters.models import Sheet
from territories.models import Territory
from tests.support.club import GAME_1, command, confirmed, text
from tests.support.database import everything_stored
from tests.support.map_files import square, svg
from tests.support.pressing import press


@pytest.mark.parametrize(
    ("route", "button", "what"), [("tokens", "Make it", "token"), ("people", "Make a link", "link")]
)
def test_a_secret_is_neither_kept_nor_shown_again(club, organiser, route, button, what):
    sending = press(organiser.get(club.url(route)), button, {"name": "Bot"})
    secret = sending.send(organiser).context["secret"].strip("/").rpartition("/")[2]
    again = text(sending.send(organiser, follow=True))
    assert f"That {what} was already made" in again
    assert secret not in again + str(everything_stored())


def test_a_key_is_bound_to_its_sender_address_and_contents(club, organiser, admin_client):
    sending = press(organiser.get(club.url("ask")), "Save", {"question": "Why?"})
    for client, address, question in (
        (organiser, sending.address, "Why?"),
        (admin_client, sending.address, "Why?"),
        (organiser, f"{sending.address}?again", "Why?"),
        (organiser, sending.address, "Why not?"),
    ):
        client.post(address, sending.data | {"question": question})
    assert club.campaign.rulings.count() == 4


def test_two_visitors_are_never_given_one_key(club):
    card = f"{club.url('card')}?a_master=1&b_master=2"
    for visitor in (Client(), Client()):
        press(visitor.get(card), "Open a game sheet").send(visitor)
    assert Sheet.objects.count() == 2


def test_only_the_latest_keys_are_kept(club, organiser, monkeypatch):
    monkeypatch.setattr(idempotency, "KEYS_KEPT", 2)
    monkeypatch.setattr(idempotency, "PRUNE_EVERY", 1)
    for _ in range(4):
        press(organiser.get(club.url("ask")), "Save", {"question": "Why?"}).send(organiser)
    assert (club.campaign.rulings.count(), IdempotencyKey.objects.count()) == (4, 2)


def test_a_retire_form_left_open_in_another_tab_never_brings_the_master_back(club, organiser):
    one_tab, other_tab = (organiser.get(club.url("retire", 4)) for _ in range(2))
    press(one_tab, "Retire").send(organiser)
    for headers in ({"HX-Request": "true"}, {}):
        assert "retired" in text(press(other_tab, "Retire").send(organiser, headers=headers))
    assert club.campaign.masters.get(name="Pandora").retired_on == club.campaign.today()


def test_a_live_preview_stores_nothing_on_any_form(club, organiser):
    before = everything_stored()
    for route, button in (
        ("close", "Close the campaign"),
        ("players", "Add"),
        ("ready-places", "Add these places"),
    ):
        press(organiser.get(club.url(route)), button, {"name": "Noor"}).send(
            organiser, headers={"HX-Request": "true"}
        )
    assert everything_stored() == before


def test_a_map_reviewed_in_two_tabs_creates_its_territories_once(db, admin_client):
    command("create_campaign", "new")
    drawing = svg(square(0, 'id="Gaol"') + square(1, 'id="Mill"')).encode()
    upload = press(admin_client.get("/c/new/map/import/"), "Read it", {"file": drawing})
    for review in [upload.send(admin_client), upload.send(admin_client)]:
        answer = press(review, "Use this map").send(admin_client)
    assert "matched 2, new 0" in text(answer)
    assert Territory.objects.count() == 2


def test_a_script_with_one_csrf_token_can_repeat_an_action_in_the_admin(club, admin_client):
    game = club.play(GAME_1)
    admin_client.get("/admin/encounters/encounter/")
    sent = {"_selected_action": game.pk, "csrfmiddlewaretoken": admin_client.cookies["csrftoken"].value}
    for action in ("void_entries", "restore_entries", "void_entries"):
        admin_client.post("/admin/encounters/encounter/", sent | {"action": action})
    assert club.game(1).void


def test_a_reset_link_can_be_asked_for_twice(admin_user, admin_client):
    chosen = {"action": "reset_link", "_selected_action": admin_user.pk}
    sending = press(admin_client.get("/admin/auth/user/"), "Go", chosen)
    assert all("/reset/" in text(sending.send(admin_client)) for _ in range(2))


def test_a_name_that_was_searched_for_or_edited_in_the_admin_goes_with_an_anonymise(club, admin_client):
    club.play(GAME_1)
    emrys = club.campaign.players.get(name="Emrys")
    form = admin_client.get(f"/admin/campaign/player/{emrys.pk}/change/?_changelist_filters=q%3DEmrys")
    assert press(form, "Save", {"aliases": "Em"}).send(admin_client).url.endswith("?q=Emrys")
    admin_client.post(club.url("anonymise", emrys.number))
    assert "Emrys" not in str(everything_stored())


def test_a_form_sent_to_the_api_is_refused_as_json(club, client):
    headers = {"Authorization": f"Bearer {command('create_token', 'war').strip()}"}
    answer = client.post("/api/v1/campaigns/war/encounters", {"line": GAME_1}, headers=headers)
    assert (answer.status_code, answer.json()["code"]) == (422, "unreadable")


def test_voiding_in_a_second_tab_says_that_it_is_done(club, organiser):
    club.play(GAME_1)
    other_tab = organiser.get(club.url("void-encounter", 1))
    confirmed(organiser, club.url("void-encounter", 1))
    assert "Game 1 is already void." in text(press(other_tab, "Void it").send(organiser))
