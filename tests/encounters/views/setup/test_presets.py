"""Choosing a preset, and the deal that follows from it."""

import datetime as dt
from collections import Counter

import pytest
from django.core.management import CommandError
from django.utils import timezone

from campaign.models import Campaign
from encounters.ledger import decrees, state
from encounters.ledger.cast import Cast
from encounters.rules.presets import PRESETS
from encounters.rules.realms import pieces
from encounters.rules.values import HouseRules
from encounters.services.seasons import start_next_season
from territories.neighbours import neighbours_of
from tests.support.borders import do, grid_club, set_borders
from tests.support.club import Tags, command, painted, text
from tests.support.pressing import press

NEW = {"name": "Peace", "time_zone": "UTC"}


def test_the_presets_are_offered_with_the_first_chosen(admin_client):
    page = admin_client.get("/new/")
    offered = [(tag["value"], "checked" in tag) for tag in Tags(page).found if tag.get("name") == "preset"]
    assert offered == [("classic", True), ("league", False), ("land-grab", False), ("border-war", False)]
    assert all(preset.sentence in text(page) for preset in PRESETS.values())


@pytest.mark.parametrize("sent", [{}, {"preset": "classic"}])
def test_classic_takes_no_step_and_leaves_no_trace(admin_client, sent):
    page = admin_client.post("/new/", NEW | sent, follow=True)
    campaign = Campaign.objects.get()
    assert page.redirect_chain == [(campaign.url("masters"), 302)]
    assert (state.rules_before(campaign, None), campaign.log.count()) == (HouseRules(), 0)
    assert not list(page.context["messages"])


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_sets_the_rules_from_the_start(admin_client, preset):
    admin_client.post("/new/", NEW | {"preset": preset})
    command("create_campaign", "typed", "--preset", preset)
    assert [state.rules_before(each, state.START) for each in Campaign.objects.all()] == [
        PRESETS[preset].rules
    ] * 2


def test_a_league_asks_for_a_last_day_and_only_warns_without_one(admin_client):
    with_one = admin_client.post("/new/", NEW | {"preset": "league", "last_day": "2031-03-01"}, follow=True)
    assert Campaign.objects.get().last_day == dt.date(2031, 3, 1)
    assert "nobody can reach" not in text(with_one)
    without = admin_client.post("/new/", NEW | {"preset": "league", "slug": "other"}, follow=True)
    assert "nobody can reach 100% control" in text(without)
    assert "nobody can reach 100% control" in command("create_campaign", "third", "--preset", "league")
    assert "1 March 2031" in command("create_campaign", "fourth", "--last-day", "2031-03-01")


@pytest.mark.parametrize(("days", "is_past"), [(-1, True), (0, False)])
def test_a_last_day_that_has_passed_is_pointed_out(admin_client, days, is_past):
    last_day = (timezone.now().date() + dt.timedelta(days)).isoformat()
    page = admin_client.post("/new/", NEW | {"last_day": last_day}, follow=True)
    assert ("That day has already passed." in text(page)) == is_past


@pytest.mark.parametrize("bad", [{"preset": "siege"}, {"last_day": "soon"}, {"last_day": "0001-01-01"}])
def test_a_bad_choice_is_refused_and_stores_nothing(admin_client, bad):
    ((field, value),) = bad.items()
    assert list(admin_client.post("/new/", NEW | bad).context["form"].errors) == [field]
    with pytest.raises(CommandError):
        command("create_campaign", "new", f"--{field.replace('_', '-')}", value)
    assert not Campaign.objects.exists()


@pytest.fixture
def grid(db):
    """Eleven territories, for three Masters."""
    club = grid_club(dict.fromkeys(range(1, 12), (None, False)), columns=4)
    club.campaign.masters.exclude(name__in=["Ramos", "Lilith", "von Schill"]).delete()
    return club


def play_by(club, preset):
    with club.writing() as book:
        decrees.set_starting_rules(book, PRESETS[preset].rules, "Agreed")


def counts(page):
    return Counter(holder for holder, _ in painted(page).values())


def test_an_uneven_deal_says_who_gets_one_more(grid, admin_client):
    page = admin_client.get(grid.url("opening"), {"deal": "a"})
    first, second = sorted((name for name, count in counts(page).items() if count == 4), key=str.lower)
    assert f"{first} and {second} get one more than the others, 4 against 3." in text(page)
    assert "fewer than four each" in text(page)
    assert set(grid.holdings().values()) == {(None, False)}


def test_equal_shares_warn_that_the_rest_blocks_a_victory_and_are_saved_all_the_same(grid, admin_client):
    page = admin_client.get(grid.url("opening"), {"deal": "a", "shares": "equal"})
    assert "Each Master gets 3 territories. 2 are left unclaimed." in text(page)
    assert "Nobody can reach 100% control" in text(page)
    press(page, "Save the position").send(admin_client)
    assert grid.holdings() == painted(page)


def test_a_land_grab_deals_one_each_and_blocks_nothing(grid, admin_client):
    play_by(grid, "land-grab")
    assert "Deal one territory each" in text(admin_client.get(grid.url("opening")))
    page = admin_client.get(grid.url("opening"), {"deal": "a", "shares": "nonsense"})
    assert counts(page) == {None: 8, "Ramos": 1, "Lilith": 1, "von Schill": 1}
    assert "Nobody can reach" not in text(page)
    assert "block" not in text(admin_client.get(grid.url("share")))


def test_a_border_war_deals_realms_this_season_and_the_next(grid, admin_client):
    play_by(grid, "border-war")
    holders = painted(admin_client.get(grid.url("opening"), {"deal": "a"}))
    outcome = do(
        grid, start_next_season, values={"name": "II", "slug": "ii"}, owner_id=None, carry_over=False
    )
    assert "one more than the others" in outcome.done[1]
    sequel = state.board_before(Cast(Campaign.objects.get(slug="ii")), None).holdings
    for holdings in (holders, sequel):
        realms = [[n for n in holdings if holdings[n] == holding] for holding in set(holdings.values())]
        assert [len(pieces(realm, neighbours_of(grid.campaign))) for realm in realms] == [1, 1, 1]


@pytest.mark.parametrize(
    ("borders", "words"), [([], "No territory has a neighbour"), ([(1, 2)], "more than one piece")]
)
def test_realms_that_cannot_be_connected_are_dealt_and_said_so(grid, admin_client, borders, words):
    do(grid, set_borders, borders=borders)
    page = admin_client.get(grid.url("opening"), {"deal": "a", "realms": "connected"})
    assert words in text(page)
    assert sorted(counts(page).values()) == [3, 4, 4]
