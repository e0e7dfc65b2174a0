import pytest
from django.apps import apps
from django.contrib import admin
from django.urls import reverse

from campaign.models import Campaign
from encounters.demo import load_demo
from encounters.models import Entry
from tests.support.casebook import position
from tests.support.club import DRAW, GAME_1, OPENING, Club, command, hidden, painted, text

ENCOUNTERS = "/admin/encounters/encounter/"


def fields(entry, **changes):
    names = ["date", "soulstones", *(f"{s}_{c}" for s in "ab" for c in ("master", "player", "stake", "vp"))]
    return (
        {name: entry.serializable_value(name) for name in names} | {"campaign": entry.campaign_id} | changes
    )


def test_a_changed_score_changes_every_page(club, admin_client):
    entry = club.play(GAME_1)
    saved = admin_client.post(f"{ENCOUNTERS}{entry.pk}/change/", fields(entry, a_vp=2, b_vp=2), follow=True)
    assert "#9 M&SU Ridley Office passes from Ramos to von Schill, and is salted." in text(saved)
    assert (
        painted(admin_client.get(club.url("map")))
        == club.holdings()
        == position("Ramos 35*; von Schill 9*; Lilith 12")
    )
    assert entry.revisions.get().log.author == "admin"


def test_adding_goes_through_the_ledger(club, admin_client):
    admin_client.post(f"{ENCOUNTERS}add/", fields(club.play(DRAW), a_vp=3))
    club.holds("Ramos 9* 35; Lilith 12")


def test_a_broken_rule_is_a_form_error(club, admin_client):
    entry, other = club.play(DRAW), Club(slug="other")
    for change, message in (
        ({"b_master": entry.a_master_id}, "cannot be on both sides"),
        ({"a_master": other.masters["Ramos"].pk}, "belongs to another campaign"),
        ({"a_vp": 1000}, "VP must be from 0 to 999"),
        ({"a_vp": ""}, "required"),
    ):
        assert message in text(admin_client.post(f"{ENCOUNTERS}add/", fields(entry, **change)))
    assert club.games() == 1


def test_a_change_that_makes_a_stake_lapse_asks_first(club, admin_client):
    first, _ = club.both_games()
    address, data = f"{ENCOUNTERS}{first.pk}/change/", fields(first, a_vp=0)
    asked = admin_client.post(address, data)
    assert "In game 2, Ramos's stake #9" in text(asked)
    club.holds("Ramos 35; Lilith 9 12")
    admin_client.post(address, hidden(asked) | data)
    club.holds("von Schill 9 35; Lilith 12")


def test_the_bulk_action_voids_and_restores(db, admin_client):
    club = Club("Ramos 35; von Schill 9*; Lilith 12")
    chosen = {"_selected_action": club.play(GAME_1).pk}
    admin_client.post(ENCOUNTERS, chosen | {"action": "void_entries"})
    club.holds("Ramos 35; von Schill 9*; Lilith 12")
    admin_client.post(ENCOUNTERS, chosen | {"action": "restore_entries"})
    club.holds("Ramos 9* 35; Lilith 12")


def test_the_bulk_action_asks_before_a_lapse(club, admin_client):
    asked = admin_client.post(
        ENCOUNTERS, {"_selected_action": club.both_games()[0].pk, "action": "void_entries"}
    )
    assert not club.game(1).void
    admin_client.post(ENCOUNTERS, hidden(asked))
    club.holds(OPENING)


def test_land_and_decrees(club, admin_client):
    admin_client.post(
        "/admin/territories/territory/add/", {"campaign": club.campaign.pk, "number": 4, "name": "New"}
    )
    new = club.campaign.territories.get(number=4)
    admin_client.post(f"/admin/encounters/opening/{new.pk}/change/", {"holder": club.masters["Pandora"].pk})
    decree = {
        "campaign": club.campaign.pk,
        "date": "2021-03-01",
        "act": "salt",
        "winning_share": 100,
        "notes": "Blight",
    }
    admin_client.post(
        "/admin/encounters/decree/add/", decree | {"territory": club.campaign.territories.get(number=9).pk}
    )
    club.holds("Ramos 35; von Schill 9*; Lilith 12; Pandora 4")
    admin_client.post(f"/admin/territories/territory/{new.pk}/delete/", {"post": "yes"})
    club.holds("Ramos 35; von Schill 9*; Lilith 12")


def test_a_name_cannot_be_used_twice(club, admin_client):
    answer = admin_client.post(
        "/admin/campaign/master/add/", {"campaign": club.campaign.pk, "name": "RAMOS."}
    )
    assert "already has Ramos" in text(answer)


def test_a_whole_campaign_can_be_deleted(club, admin_client):
    demo = load_demo()
    command("void", "demo", 3, "--reason", "x")
    admin_client.post(f"/admin/campaign/campaign/{demo.pk}/delete/", {"post": "yes"})
    assert list(Campaign.objects.all()) == [club.campaign]
    assert not Entry.objects.exists()


@pytest.mark.slow
def test_every_list_and_page_opens(club, admin_client):
    club.both_games()
    command("void", "war", 1, "--reason", "x")
    for model in (model for model in apps.get_models() if admin.site.is_registered(model)):
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        listing = admin_client.get(reverse(f"{name}_changelist"), {"q": ""})
        assert admin_client.get(reverse(f"{name}_changelist"), {"q": "ramos"}).status_code == 200
        for row in listing.context["cl"].result_list[:1]:
            assert admin_client.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200


@pytest.mark.parametrize("model", ["holding", "change", "lapse", "tally", "revision", "logline"])
def test_derived_rows_are_read_only(club, admin_client, model):
    assert admin_client.get(f"/admin/encounters/{model}/add/").status_code == 403
    assert admin_client.post(f"/admin/encounters/{model}/1/change/").status_code == 403
