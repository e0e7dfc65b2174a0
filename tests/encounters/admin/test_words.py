"""The admin speaks of the campaign, and not of its tables."""

import pytest
from django.contrib import admin

from tests.support.club import GAME_1, MARCH_8, Club, command, text
from tests.support.pressing import press

TERRITORIES = "/admin/territories/territory/"


def test_the_front_page_leads_with_play_and_folds_the_rest(admin_client):
    context = admin_client.get("/admin/").context
    leading, folded = (
        [model["name"] for app in context[part] for model in app["models"]] for part in ("app_list", "folded")
    )
    assert leading[:3] == ["Encounters", "Decrees", "Territories"]
    assert {"Holdings", "Tallies", "Revisions", "Access attempts"} <= set(folded)
    assert len(leading) + len(folded) == len(admin.site._registry)


@pytest.mark.parametrize(
    ("query", "numbers"),
    [("holder=nobody", [7]), ("salt=yes", [9]), ("salt=no&holder={ramos}", [35]), ("holder=x", [])],
)
def test_territories_show_and_filter_by_holder_and_salt(db, admin_client, query, numbers):
    club = Club({35: ("Ramos", False), 9: ("Ramos", True), 7: (None, False)})
    assert "M&SU Ridley OfficeRamosSalted" in text(admin_client.get(TERRITORIES))
    listing = admin_client.get(f"{TERRITORIES}?{query.format(ramos=club.masters['Ramos'].pk)}")
    assert [territory.number for territory in listing.context["cl"].result_list] == numbers


def act_on(admin_client, club, action, *numbers):
    ticked = [club.campaign.territories.get(number=number).pk for number in numbers]
    return press(admin_client.get(TERRITORIES), "Go", {"action": action, "_selected_action": ticked}).send(
        admin_client
    )


def test_the_territories_actions_issue_decrees(club, admin_client):
    for action, typed, nine in (
        ("grant", {"master": 4}, ("Pandora", False)),
        ("salt", {}, ("Pandora", True)),
        ("release", {}, (None, True)),
        ("unsalt", {}, (None, False)),
    ):
        page = act_on(admin_client, club, action, 9, 12)
        assert "This field is required" in text(press(page, "Issue it", typed).send(admin_client))
        sending = press(page, "Issue it", typed | {"notes": "Because"})
        assert [sending.send(admin_client).status_code for _ in range(2)] == [302, 302]
        assert club.holdings()[9] == club.holdings()[12] == nine
    assert club.campaign.entries.filter(kind="decree", notes="Because").count() == 8


def test_an_action_asks_before_a_lapse(club, admin_client):
    club.play(GAME_1, MARCH_8)
    asked = press(
        act_on(admin_client, club, "release", 9), "Issue it", {"date": "2021-03-01", "notes": "Flood"}
    ).send(admin_client)
    assert ("Later stakes that lapse In game 1" in text(asked), club.lapsed()) == (True, set())
    press(asked, "Confirm").send(admin_client)
    assert club.lapsed() == {(1, 9)}


def test_an_action_refuses_territories_of_two_campaigns(club, admin_client):
    ticked = [each.campaign.territories.first().pk for each in (club, Club(slug="other"))]
    answer = admin_client.post(TERRITORIES, {"action": "salt", "_selected_action": ticked}, follow=True)
    assert "Tick territories of one campaign" in text(answer)


def test_an_encounter_reads_as_its_line_and_a_void_one_says_so(club, admin_client):
    game = club.play(GAME_1)
    pages = ["/admin/encounters/encounter/", f"/admin/encounters/encounter/{game.pk}/change/"]
    assert GAME_1 in text(admin_client.get(pages[0]))
    assert not any(words in text(admin_client.get(page)) for page in pages for words in ("(void)", "is void"))
    command("void", "war", 1, "--reason", "Never played")
    assert f"{GAME_1} (void)" in text(admin_client.get(pages[0]))
    assert "Game 1 is void" in text(admin_client.get(pages[1]))


@pytest.mark.parametrize("button", ["Save", "Preview"])
def test_a_preview_is_a_confirmation_with_lapses_first(club, admin_client, button):
    first, _ = club.both_games()
    form = admin_client.get(f"/admin/encounters/encounter/{first.pk}/change/")
    asked = press(form, button, {"a_vp": 0}).send(admin_client)
    assert "Confirm this change Nothing is stored yet. Later stakes that lapse In game 2" in text(asked)
    assert "error" not in text(asked).lower()
    press(asked, "Confirm").send(admin_client)
    club.holds("von Schill 9 35; Lilith 12")


def test_a_new_decree_has_one_reason_and_can_be_a_retirement(club, admin_client):
    form = admin_client.get("/admin/encounters/decree/add/")
    assert (text(form).count("Reason:"), 'name="reason"' in form.content.decode()) == (1, False)
    retirement = {"act": "retire", "master": club.masters["Lilith"].pk, "heir": club.masters["Pandora"].pk}
    typed = retirement | {"campaign": club.campaign.pk, "date": MARCH_8, "notes": "Moved away"}
    assert 'only for "Retire a Master"' in text(
        press(form, "Save", typed | {"act": "release"}).send(admin_client)
    )
    asked = press(form, "Save and continue editing", typed).send(admin_client)
    assert "Lilith retires, and their land passes to Pandora." in text(asked)
    assert press(asked, "Confirm").send(admin_client).url.endswith("/change/")
    club.holds("Ramos 35; von Schill 9; Pandora 12")
    assert "Lilith retires" in text(admin_client.get("/admin/encounters/decree/"))
    change = admin_client.get(f"/admin/encounters/decree/{club.campaign.entries.get().pk}/change/")
    assert "Void it, and issue another" in text(
        press(change, "Save", {"master": club.masters["Ramos"].pk}).send(admin_client)
    )


def test_nothing_twice_is_told_in_words(club, admin_client, organiser):
    for address, typed, words in (
        (TERRITORIES, {"number": 9, "name": "Again"}, "has this number"),
        (
            "/admin/campaign/membership/",
            {"user": club.campaign.memberships.get().user_id},
            "already in this campaign",
        ),
        ("/admin/campaign/master/", {"name": "ramos"}, "already has Ramos"),
    ):
        page = text(
            press(admin_client.get(f"{address}add/"), "Save", typed | {"campaign": club.campaign.pk}).send(
                admin_client
            )
        )
        assert (words in page, "Constraint" in page) == (True, False)


def test_what_has_a_history_says_why_it_cannot_be_deleted(club, admin_client):
    game = club.play(GAME_1)
    for listing, pk in (
        ("/admin/campaign/master/", game.a_master_id),
        ("/admin/campaign/player/", game.a_player_id),
        (TERRITORIES, game.a_stake_id),
    ):
        for answer in (
            admin_client.post(f"{listing}{pk}/delete/", {"post": "yes"}),
            admin_client.post(listing, {"action": "delete_selected", "_selected_action": pk, "post": "yes"}),
        ):
            assert ("part of the campaign's history" in text(answer), "permission" in text(answer)) == (
                True,
                False,
            )


def test_an_action_that_would_change_nothing_asks_first_and_one_on_deleted_land_says_so(club, admin_client):
    page = act_on(admin_client, club, "unsalt", 9)
    sending = press(page, "Issue it", {"notes": "Rain"})
    assert "Nothing changes hands" in text(sending.send(admin_client))
    assert not club.campaign.entries.exists()
    admin_client.post(club.url("delete-territory", 9))
    assert "been deleted meanwhile" in text(sending.send(admin_client, follow=True))
