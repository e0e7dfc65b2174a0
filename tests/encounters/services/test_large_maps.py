"""A large map is laid out and planned while the campaign is not locked."""

from functools import partial

import pytest
from django.db import connection

from campaign.services import slow_work
from campaign.services.outcome import Outcome
from campaign.services.perform import TwoStep, perform
from campaign.services.rows import Edit
from campaign.source import Source
from campaign.tabular import layout
from encounters.importers import territories
from encounters.importers.services.tables import prepare_territories
from encounters.services.land import add_territory
from encounters.services.seasons import start_next_season
from territories.geometry import generate, grow, plan
from territories.maps import shaping, store
from tests.support.club import Club
from tests.support.database import everything_stored

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def campaign():
    campaign = Club("Ramos 35; von Schill 9").campaign
    store.refresh(campaign)
    return campaign


@pytest.fixture
def work(campaign, monkeypatch):
    """Has every map count as large. Lists each calculation, with whether it ran in a transaction."""
    done = []

    def watch(module, name):
        function = getattr(module, name)

        def watched(*arguments):
            done.append((name, connection.in_atomic_block))
            return function(*arguments)

        monkeypatch.setattr(module, name, watched)

    monkeypatch.setattr(shaping, "SMALL_MAP", 0)
    for module, name in ((generate, "generate"), (grow, "grow"), (plan, "plan")):
        watch(module, name)
    return done


def assert_all_are_planned(campaign):
    assert set(store.plan_of(campaign)["lands"]) == {str(each.pk) for each in campaign.territories.all()}


def test_importing_territories_and_its_preview(campaign, work):
    rows = "".join(f"{number},Place {number},Ward {number % 3}\n" for number in range(100, 125))
    table = layout.find(Source("land.csv", f"number,name,district\n{rows}".encode()), territories.COLUMNS)
    service, before = TwoStep(partial(prepare_territories, layout=table)), everything_stored()
    preview = perform(service, campaign, "olive", dry_run=True)
    assert everything_stored() == before
    assert perform(service, campaign, "olive").digest == preview.digest
    assert work == [("generate", False), ("plan", False)] * 2
    assert campaign.territories.count() == 27
    assert_all_are_planned(campaign)


def test_adding_land_in_a_new_district(campaign, work):
    service = partial(add_territory, edit=Edit({"number": 1, "name": "Quay"}), district="Docks")
    assert perform(service, campaign, "olive").outcome.pk == campaign.territories.get(number=1).pk
    assert work == [("grow", False), ("plan", False)]
    assert_all_are_planned(campaign)


def test_the_next_season(campaign, work):
    values = {"name": "Second", "slug": "second"}
    perform(partial(start_next_season, values=values, owner_id=None, carry_over=True), campaign, "olive")
    assert work == [("plan", False)]
    assert_all_are_planned(campaign.sequels.get())


def test_a_service_whose_arguments_keep_changing_still_ends_with_the_right_answer(campaign):
    tries = []

    def service(writer):
        tries.append(None)
        return Outcome(done=[slow_work.outside_the_lock(str, len(tries))])

    assert perform(service, campaign, "olive").outcome.done == [str(slow_work.MOST_TRIES + 1)]
