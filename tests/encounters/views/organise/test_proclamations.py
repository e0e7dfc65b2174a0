"""A decree of many territories is stored as one decree for each, and is one act everywhere else."""

import csv
import io
import json

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from campaign.refusal import Refusal
from encounters.archive.checks import check_campaign
from encounters.archive.read import read_archive
from encounters.archive.write import write_archive
from encounters.ledger import correct, decrees, land, people, proclamations
from encounters.ledger.cast import Cast
from encounters.models import Entry, Proclamation
from encounters.presenters.map_steps import map_steps
from encounters.presenters.moment import Moment
from encounters.presenters.news import stories
from encounters.rules.values import Act, Decree, Holding, HouseRules
from territories.models import District, Territory
from tests.support.club import DRAW, GAME_1, MARCH_1, MARCH_8, Club, Tags, confirmed, hidden, text

PLAGUE = {"act": "salt", "territory": [1, 2, 3, 9], "date": MARCH_8, "notes": "Plague"}
BEFORE = "Ramos 1 2 35; von Schill 3 9; Lilith 12"
AFTER = "Ramos 1* 2* 35; von Schill 3* 9*; Lilith 12"


@pytest.fixture
def club(db):
    club = Club(BEFORE)
    club.ridley = District.named(club.campaign, "Ridley")
    club.campaign.territories.filter(number__in=[1, 2, 3, 9]).update(district=club.ridley)
    return club


@pytest.fixture
def plague(club, organiser):
    assert confirmed(organiser, club.url("new-decree"), PLAGUE).status_code == 302


@pytest.fixture
def notice(club):
    return club.campaign.notices.create(date=MARCH_8, title="The grey cough")


def stored(club):
    """Each decree's number and territory, in the ledger's order. A void one's number is negative."""
    check_campaign(club.campaign)
    rows = club.campaign.entries.filter(kind="decree").values_list("number", "void", "territory__number")
    return [(-number if void else number, territory) for number, void, territory in rows]


def log(club):
    return list(club.campaign.log.exclude(action="set-up").reverse().values_list("summary", flat=True))


def ticked(response, name="territory"):
    return [int(tag["value"]) for tag in Tags(response).found if tag.get("name") == name and "checked" in tag]


def amend(club, organiser, number=1, **changes):
    return confirmed(organiser, club.url("amend-decree", number), PLAGUE | changes)


def test_it_is_not_issued_again_after_back(club, organiser, plague):
    again = organiser.post(club.url("new-decree"), PLAGUE)
    assert "This has already been issued, as decrees 1 to 4." in text(again)
    assert len(stored(club)) == 4
    for other in ({"act": "unsalt"}, {}, {"notes": "Blight"}):
        assert confirmed(organiser, club.url("new-decree"), PLAGUE | other).status_code == 302
    assert len(stored(club)) == 16


def test_nor_is_a_decree_of_one_territory(club, organiser):
    one = PLAGUE | {"territory": 12}
    confirmed(organiser, club.url("new-decree"), one)
    assert "This has already been issued, as decree 1." in text(organiser.post(club.url("new-decree"), one))
    assert stored(club) == [(1, 12)]


def test_it_is_previewed_as_one_act_and_stored_as_a_decree_for_each_territory(club, organiser):
    preview = organiser.post(club.url("new-decree"), PLAGUE)
    assert "All 4 territories of Ridley are salted by decree." in text(preview)
    assert (stored(club), ticked(preview)) == ([], [1, 2, 3, 9])
    organiser.post(club.url("new-decree"), hidden(preview) | PLAGUE)
    assert (stored(club), log(club)) == ([(1, 1), (2, 2), (3, 3), (4, 9)], ["Issued decrees 1 to 4"])
    club.holds(AFTER)


def test_one_territory_is_a_plain_decree(club, organiser):
    assert ticked(organiser.get(club.url("new-decree"), {"territory": 35})) == [35]
    confirmed(organiser, club.url("new-decree"), PLAGUE | {"territory": 35})
    assert stored(club) == [(1, 35)] and not Proclamation.objects.exists()


@pytest.mark.parametrize(
    ("asked", "headline"),
    [
        ({"territory": [1, 12]}, "#1 Place 1 and #12 Hollow Marsh are salted by decree."),
        ({"territory": [1, 2, 3, 12], "act": "release"}, "4 territories are released, and lie unclaimed."),
        ({"act": "grant", "master": 3}, "All 4 territories of Ridley are granted to Lilith."),
    ],
)
def test_its_headline(club, organiser, asked, headline):
    assert headline in text(organiser.post(club.url("new-decree"), PLAGUE | asked | {"preview": ""}))


def test_a_district_stands_for_its_land_that_is_open_on_the_day(club, organiser):
    with club.writing() as book:
        later = Territory(campaign=club.campaign, number=40, name="Annex", district=club.ridley)
        land.add(book, [(later, Holding())], on=MARCH_8)
    asked = {"territory": [2, 12, 40], "district": club.ridley.pk, "date": MARCH_1}
    confirmed(organiser, club.url("new-decree"), PLAGUE | asked)
    assert [territory for _, territory in stored(club)] == [1, 2, 3, 9, 12, 40]
    assert club.holdings()[40] == (None, False)
    refused = organiser.post(club.url("new-decree"), PLAGUE | {"territory": [1, 40], "date": MARCH_1})
    assert "#40 Annex is not open on that date" in text(refused)


@pytest.mark.parametrize(
    ("asked", "fault"),
    [
        ({"territory": []}, "Choose at least one territory, or a district."),
        ({"territory": [1, 77]}, "no longer in the campaign"),
        ({"territory": [1, "x"]}, "no longer in the campaign"),
        ({"district": 999_999}, "no longer in the campaign"),
        ({"act": "grant"}, "Choose the Master"),
        ({"act": "open"}, "#1 Place 1 is already open"),
        ({"notice": 7}, "Choose one from the list."),
        ({"date": "2999-01-01"}, "is in the future"),
    ],
)
def test_a_refusal_stores_nothing_and_keeps_the_ticks(club, organiser, asked, fault):
    answer = organiser.post(club.url("new-decree"), PLAGUE | asked)
    assert fault in text(answer)
    assert ticked(answer) == [number for number in (PLAGUE | asked)["territory"] if number in (1, 2, 3, 9)]
    assert stored(club) == [] and not Proclamation.objects.exists()


def test_land_that_it_does_not_change_still_has_its_decree(club, organiser):
    club.play(DRAW)
    confirmed(organiser, club.url("new-decree"), PLAGUE)
    assert "It changes nothing for #9 M&SU Ridley Office." in text(organiser.get(club.url("decree", 1)))
    confirmed(organiser, club.url("void-encounter", 1))
    club.holds(AFTER)
    assert "changes nothing" not in text(organiser.get(club.url("decree", 1)))


def test_it_is_one_item_wherever_entries_are_listed(club, organiser, client, plague):
    club.play("Lilith (Sam, #12) 1-1 Ramos (Jon M, #35), 25ss", MARCH_8)
    pages = [("overview",), ("history",), ("master", 1), ("territory", 3), ("player", 2), ("feed",)]
    for page in [*pages, ("recap", "2021-03-08")]:
        assert text(client.get(club.url(*page))).count("salted by decree") == 1, page
    assert "D1+3" in text(client.get(club.url("history"), {"territory": 9}))
    (story,) = stories(Cast(club.campaign), list(club.campaign.log.filter(action="decreed")))
    assert story.text.startswith("All 4 territories of Ridley are salted by decree. They are #1 Place 1, ")


def test_it_takes_one_place_among_the_latest_results(club, organiser, client):
    club.play(GAME_1)
    confirmed(organiser, club.url("new-decree"), PLAGUE | {"territory": [1, 2, 3, 9, 12, 35]})
    page = text(client.get(club.url("overview")))
    assert "decrees 1 to 6" in page and "game 1 ·" in page


def test_the_download_keeps_a_row_for_each_decree(club, client, plague):
    answer = client.get(club.url("history"), {"export": "csv", "decrees": "yes"})
    assert len(list(csv.reader(io.StringIO(answer.content.decode())))) == 1 + 4


def test_it_is_one_step_of_the_timeline(club, client, plague):
    assert json.loads(client.get(club.url("timeline")).content)["steps"] == [0, -4]
    assert [sorted(step.holdings) for step in map_steps(Moment.today(club.campaign))][1:] == [[1, 2, 3, 9]]
    opening, after = (client.get(club.url("map"), query) for query in ({"after": 0}, {"after_decree": 4}))
    assert (opening.context["step"].next, after.context["step"].previous) == ("after_decree=4", "after=0")
    assert "#2 Place 2 is salted" in text(client.get(club.url("map"), {"after_decree": 2}))


def test_its_first_decrees_page_tells_all_of_it_and_the_others_lead_there(club, organiser, plague):
    whole, part = (organiser.get(club.url("decree", number)) for number in (1, 3))
    assert "Decrees 1 to 4" in text(whole) and len(whole.context["stakes"].lines) == 4
    assert "#3 Place 3 is salted by decree." in text(part) and "Void…" not in text(part)
    assert {"href": club.url("decree", 1)} in Tags(part).found


def test_any_of_its_decrees_voids_and_restores_it_whole(club, organiser, plague):
    assert "Void decrees 1 to 4" in text(organiser.get(club.url("void-decree", 3)))
    confirmed(organiser, club.url("void-decree", 3), {"reason": "A hoax"})
    club.holds(BEFORE)
    assert "is already void" in text(organiser.post(club.url("void-decree", 1)))
    confirmed(organiser, club.url("restore-decree", 2))
    club.holds(AFTER)
    assert log(club)[1:] == ["Voided decrees 1 to 4", "Restored decrees 1 to 4"]
    assert "Voided decrees 1 to 4. Why: A hoax" in text(organiser.get(club.url("decree", 1)))


def test_restoring_is_refused_whole(club, organiser):
    confirmed(organiser, club.url("new-decree"), PLAGUE | {"act": "grant", "master": 3})
    confirmed(organiser, club.url("void-decree", 1))
    with club.writing() as book:
        people.retire(book, club.masters["Lilith"], MARCH_1, None, None, "Gone")
    assert "Lilith retired on" in text(confirmed(organiser, club.url("restore-decree", 1)))
    assert [number for number, _ in stored(club)] == [5, -1, -2, -3, -4]


@pytest.mark.parametrize(
    ("territories", "decrees", "salted"),
    [
        ([1, 2, 3, 12], [(1, 1), (2, 2), (3, 3), (4, 12)], [1, 2, 3, 12]),
        ([1, 2, 3, 9, 12], [(1, 1), (2, 2), (3, 3), (4, 9), (5, 12)], [1, 2, 3, 9, 12]),
        ([2, 9], [(2, 2), (4, 9), (-1, 1), (-3, 3)], [2, 9]),
        ([35], [(1, 35), (-2, 2), (-3, 3), (-4, 9)], [35]),
    ],
)
def test_amending_its_territories(club, organiser, plague, territories, decrees, salted):
    assert ticked(organiser.get(club.url("amend-decree", 2))) == [1, 2, 3, 9]
    answer = amend(club, organiser, territory=territories)
    assert stored(club) == decrees and log(club)[1:] == ["Amended decrees 1 to 4"]
    assert sorted(number for number, (_, is_salted) in club.holdings().items() if is_salted) == salted
    page = organiser.get(answer.url)
    assert [line.territory.number for line in page.context["stakes"].lines] == salted
    assert "Before: " in text(page)


def test_added_territories_keep_the_acts_place_in_its_day(club, organiser, plague):
    club.play("Lilith (Sam, #12) 3-1 Ramos (Jon M, #35), 25ss", MARCH_8)
    amend(club, organiser, territory=[1, 2, 3, 9, 12])
    assert [str(entry) for entry in club.campaign.entries.all()][-2:] == ["decree 5", "game 1"]
    assert club.holdings()[12] == ("Lilith", False), "her win came after the plague"


def test_a_plain_decree_can_be_amended_into_an_act(club, organiser):
    confirmed(organiser, club.url("new-decree"), PLAGUE | {"territory": 3})
    amend(club, organiser)
    club.holds(AFTER)
    confirmed(organiser, club.url("void-decree", 1))
    club.holds(BEFORE)


def test_amending_its_date_and_what_it_does_can_lapse_a_later_stake(club, organiser, plague):
    club.play(GAME_1, MARCH_8)
    answer = organiser.post(club.url("amend-decree", 1), PLAGUE | {"act": "release", "date": MARCH_1})
    assert "stake #9 M&SU Ridley Office lapses" in text(answer)
    amend(club, organiser, act="release", date=MARCH_1)
    assert club.lapsed() and club.holdings()[9] == (None, False)
    assert set(club.campaign.entries.filter(kind="decree").values_list("date", "act")) == {
        (MARCH_1, "release")
    }


def test_an_amendment_is_refused_for_a_fault_that_it_brings_in(club, organiser, plague):
    assert "is already open" in text(amend(club, organiser, act="open"))
    assert "There was nothing to change" in text(organiser.get(amend(club, organiser).url))
    assert log(club) == ["Issued decrees 1 to 4"]


def test_a_void_act_stays_void_when_it_is_amended(club, organiser, plague):
    confirmed(organiser, club.url("void-decree", 1))
    amend(club, organiser, territory=[1, 2, 3, 9, 12])
    club.holds(BEFORE)
    confirmed(organiser, club.url("restore-decree", 5))
    assert [number for number, _ in stored(club)] == [1, 2, 3, 4, 5]


def test_a_second_tab_is_told_of_an_amendment_and_keeps_its_ticks(club, organiser, plague):
    opened = hidden(organiser.get(club.url("amend-decree", 1)))
    amend(club, organiser, territory=[1, 2, 3, 12])
    answer = organiser.post(club.url("amend-decree", 1), opened | PLAGUE | {"notes": "Pox"})
    assert "Salt #1 to #3 and #12" in text(answer) and ticked(answer) == [1, 2, 3, 9]


def test_it_moves_whole_and_nothing_goes_inside_it(club, organiser, plague):
    def order():
        club.holdings()
        return [entry.number if entry.territory_id else "game" for entry in club.campaign.entries.all()]

    club.play(GAME_1, MARCH_8)
    form = organiser.get(club.url("move-encounter", 1)).context["form"]
    assert [value for value, _ in form.fields["before"].choices] == ["decree-1", "end"]
    confirmed(organiser, club.url("move-decree", 2), {"before": "end"})
    assert order() == ["game", 1, 2, 3, 4]
    confirmed(organiser, club.url("move-decree", 2), {"before": "encounter-1"})
    assert order() == [1, 2, 3, 4, "game"]
    assert log(club)[-1] == "Moved decrees 1 to 4 to before game 1"


def test_one_decree_of_it_cannot_be_taken_back_to_a_revision(club, organiser, plague):
    amend(club, organiser, act="release")
    revision = Entry.objects.get(number=2).revisions.get()
    assert "Go back" not in text(organiser.get(club.url("decree", 1)))
    assert "are one act" in text(confirmed(organiser, club.url("go-back-decree", 2, revision.pk)))


def test_a_decree_that_a_script_corrects_alone_leaves_its_act(club, organiser, plague):
    with club.writing() as book:
        correct.void(book, Entry.objects.get(number=2))
    assert stored(club) == [(1, 1), (-2, 2), (3, 3), (4, 9)]
    assert "Decrees 1, 3 and 4" in text(organiser.get(club.url("decree", 1)))


def test_a_notice_offers_a_decree_and_each_links_to_the_other(club, organiser, client, notice):
    address = f"{club.url('new-decree')}?notice=1"
    assert address in organiser.get(notice.get_absolute_url()).content.decode()
    assert organiser.get(address).context["form"]["notes"].value() == "The grey cough"
    assert confirmed(organiser, address, PLAGUE | {"notice": 1}).url == notice.get_absolute_url()
    assert {"href": club.url("decree", 1)} in Tags(client.get(notice.get_absolute_url())).found
    for page in (("decree", 1), ("history",), ("overview",)):
        assert {"href": notice.get_absolute_url()} in Tags(client.get(club.url(*page))).found


def test_the_form_has_no_notice_field_until_there_is_a_notice(club, organiser):
    assert "notice" not in organiser.get(club.url("new-decree")).context["form"].fields


@pytest.mark.parametrize("territory", [[9], [1, 9]])
def test_linking_and_unlinking_a_notice_later_is_no_news(club, organiser, notice, territory):
    confirmed(organiser, club.url("new-decree"), PLAGUE | {"territory": territory})
    amend(club, organiser, territory=territory, notice=1)
    amend(club, organiser, territory=territory)
    assert "salted by decree" in text(organiser.get(notice.get_absolute_url()))
    amend(club, organiser, territory=territory, notice="")
    assert "salted by decree" not in text(organiser.get(notice.get_absolute_url()))
    assert len(log(club)) == 1


def test_deleting_the_notice_leaves_the_decree(club, organiser, client, notice):
    confirmed(organiser, club.url("new-decree"), PLAGUE | {"notice": 1})
    organiser.post(club.url("delete-notice", 1))
    club.holds(AFTER)
    page = text(client.get(club.url("decree", 1)))
    assert "Decrees 1 to 4" in page and "grey cough" not in page


def test_an_archive_keeps_the_act_and_its_notice(club, organiser, notice):
    confirmed(organiser, club.url("new-decree"), PLAGUE | {"notice": 1})
    write_archive(club.campaign, file := io.BytesIO())
    act = read_archive("war.zip", file, "copy").proclamations.get()
    assert (act.decrees.count(), act.notice.campaign.slug) == (4, "copy")


@pytest.mark.parametrize("tampered", [{"void": True}, {"act": "release"}, {"territory": F("territory") - 1}])
def test_an_archive_whose_act_disagrees_with_itself_is_refused(club, plague, tampered):
    Entry.objects.filter(number=2).update(**tampered)
    write_archive(club.campaign, file := io.BytesIO())
    with pytest.raises(Refusal, match="decree 2 does not agree with the rest of its act"):
        read_archive("war.zip", file, "copy")


def test_the_admin_amends_voids_and_issues_whole_acts(club, admin_client, plague, notice):
    decree, keys = Entry.objects.get(number=2), dict(club.campaign.territories.values_list("number", "pk"))
    address = f"/admin/encounters/decree/{decree.pk}/change/"
    opened = admin_client.get(address)
    assert "Decrees 1 to 4 are one act" in text(opened)
    shown = {field.name: field.value() for field in opened.context["adminform"].form}
    typed = {name: value for name, value in shown.items() if value not in (None, False)}
    admin_client.post(address, typed | {"act": "release", "territory": keys[12], "notice": notice.pk})
    club.holds("Ramos 2 35; nobody 1 3 9 12")
    assert Proclamation.objects.get().notice == notice
    admin_client.post("/admin/encounters/decree/", {"action": "void_entries", "_selected_action": decree.pk})
    club.holds(BEFORE)
    ticks = {"action": "salt", "_selected_action": [keys[1], keys[35]], "date": MARCH_8, "notes": "Pox"}
    admin_client.post("/admin/territories/territory/", ticks)
    assert Entry.objects.get(number=5).proclamation.decrees.count() == 2


def test_the_admin_offers_each_decree_its_own_campaigns_notices(club, admin_client, plague, notice):
    other = Club(slug="other").campaign.notices.create(date=MARCH_8, title="Elsewhere")
    changing = admin_client.get(f"/admin/encounters/decree/{Entry.objects.first().pk}/change/")
    adding = admin_client.get("/admin/encounters/decree/add/")
    offered = [set(page.context["adminform"].form.fields["notice"].queryset) for page in (changing, adding)]
    assert offered == [{notice}, {notice, other}]


def test_its_queries_do_not_grow_with_its_territories(organiser, club):
    with club.writing() as book:
        more = [Territory(campaign=club.campaign, number=n, name=f"Place {n}") for n in range(100, 115)]
        land.add_unmapped(book, [(territory, Holding()) for territory in more], on=None)

    def queries(territories, number):
        asked = PLAGUE | {"territory": territories}
        with CaptureQueriesContext(connection) as made:
            confirmed(organiser, club.url("new-decree"), asked)
            confirmed(organiser, club.url("amend-decree", number), asked | {"date": MARCH_1})
            for page in ("void-decree", "restore-decree", "void-decree"):
                assert confirmed(organiser, club.url(page, number)).status_code == 302
        return len(made)

    assert queries([100, 101], 1) == queries(list(range(102, 115)), 3)


def test_decrees_that_were_left_out_and_are_restored_do_not_split_their_old_act(club, organiser, plague):
    amend(club, organiser, territory=[1, 9])
    confirmed(organiser, club.url("restore-decree", 2))
    assert stored(club) == [(1, 1), (4, 9), (2, 2), (3, 3)]
    club.holds(AFTER)
    assert len(list(map_steps(Moment.today(club.campaign)))) == 1 + 2


def test_a_game_that_goes_back_to_its_old_place_does_not_split_an_act(club, organiser):
    games = [club.play(DRAW, MARCH_8) for _ in range(2)]
    with club.writing() as book:
        for game in games:
            correct.amend(book, game, club.dated(DRAW, MARCH_1))
    confirmed(organiser, club.url("new-decree"), PLAGUE)
    with club.writing() as book:
        correct.go_back(book, games[1], games[1].revisions.get())
    that_day = club.campaign.entries.filter(date=MARCH_8)
    assert [entry.kind for entry in that_day] == ["encounter", *["decree"] * 4]
    club.holds(AFTER.replace("35;", "35*;"))


def test_a_decree_that_goes_back_to_being_about_the_rules_leaves_its_notice(club, notice):
    """An archive would refuse it otherwise, and so would every backup."""
    with club.writing() as book:
        (decree,) = decrees.issue(book, MARCH_8, [HouseRules(draws_salt=False)], "Kinder")
        decrees.amend(book, decree, MARCH_8, Decree(Act.SALT, 9), "Plague", "")
        proclamations.set_notice(book, decree, notice)
        correct.go_back(book, decree, decree.revisions.get())
    assert stored(club) == [(1, None)]
    assert club.campaign.entries.get().proclamation is None
