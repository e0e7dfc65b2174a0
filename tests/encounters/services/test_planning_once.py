"""The map is planned only when something that it uses has changed, and then once."""

from functools import partial

import pytest

from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.importers.undo.taking_back import take_back
from encounters.importers.undo.tracing import territories_of, traced
from encounters.ledger import land
from encounters.models import ImportTrace
from encounters.rules.values import Holding
from encounters.services.seasons import start_next_season
from territories.maps import store
from territories.models import Territory
from territories.services.land import edit_territory, save_district
from tests.support.club import GAME_1, MARCH_8
from tests.support.histories import counting


def cost_of(club, service):
    with counting() as cost:
        perform(service, club.campaign, "olive")
    return cost


def assert_plan_is_fresh(campaign):
    stored = store.plan_of(campaign)
    store.refresh(campaign)
    assert stored == store.plan_of(campaign)


@pytest.mark.parametrize(
    ("values", "district", "plans"),
    [
        ({"buff": "New", "name": "Renamed"}, "", 0),
        ({"number": 10}, None, 0),
        ({"number": 99}, None, 1),
        ({}, "Docks", 1),
    ],
)
def test_editing_a_territory(club, values, district, plans):
    edit = Edit(values, club.campaign.territories.get(number=9).pk)
    assert cost_of(club, partial(edit_territory, edit=edit, district=district)).plans == plans
    assert_plan_is_fresh(club.campaign)


def test_a_district_matters_once_it_has_land(club):
    assert cost_of(club, partial(save_district, edit=Edit({"name": "Docks"}))).plans == 0
    district = club.campaign.districts.get()
    club.campaign.territories.update(district=district)
    assert cost_of(club, partial(save_district, edit=Edit({"name": "Quays"}, district.pk))).plans == 1
    assert_plan_is_fresh(club.campaign)


def test_the_next_season_copies_in_batches(club):
    campaign, costs = club.campaign, []
    for slug, more in (("second", 2), ("third", 30)):
        for number in range(more):
            territory = campaign.territories.get(number=9) if number % 2 else None
            campaign.rulings.create(
                question=f"{slug} {number}", territory=territory, master=club.masters["Lilith"]
            )
            for rows in (campaign.players, campaign.masters, campaign.districts, campaign.factions):
                rows.create(name=f"{slug} {number}")
        campaign.rulings.first().delete()
        values = {"name": slug, "slug": slug}
        costs.append(cost_of(club, partial(start_next_season, values=values, owner_id=None, carry_over=True)))
    assert costs[0].queries == costs[1].queries
    assert costs[1].plans == 1

    new = campaign.sequels.get(slug="third")
    copied = ("question", "territory__number", "master__name")
    assert list(new.rulings.values_list(*copied)) == list(campaign.rulings.values_list(*copied))
    assert set(new.rulings.values_list("master__campaign", flat=True)) == {new.pk}
    assert list(new.rulings.values_list("number", flat=True)) == list(range(1, 31))
    assert new.rulings.create(question="Next").number == 31
    assert new.players.create(name="Next").number == 33
    assert_plan_is_fresh(new)


def test_undoing_an_import_of_many_rows(club):
    campaign, costs = club.campaign, []
    club.play(GAME_1)
    before = territories_of(campaign)
    for size in (2, 12):
        for number in range(size):
            campaign.rulings.create(question=f"{size} {number}", answer="Old")
        with club.writing() as book, traced(book, "An import"):
            campaign.rulings.update(answer="New")
            campaign.territories.update(buff="New")
            for number in range(size):
                campaign.rulings.create(question=f"Added {number}")
                campaign.masters.create(name=f"Added {number}")
            new = [
                (Territory(campaign=campaign, number=100 + n, name=f"Added {n}"), Holding())
                for n in range(size)
            ]
            land.add(book, new, MARCH_8)
        with club.writing() as book, counting() as cost:
            take_back(book, ImportTrace.objects.latest("pk"))
        costs.append(cost)
        assert territories_of(campaign) == before
        assert set(campaign.rulings.values_list("answer", flat=True)) == {"Old"}
        assert set(campaign.masters.all()) == set(club.masters.values())
    assert costs[0].queries == costs[1].queries
    assert costs[1].plans == 1
    assert_plan_is_fresh(campaign)
