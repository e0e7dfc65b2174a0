"""A player's home, on their public page and under My games, and their place on the overview."""

import json
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from encounters.services import seasons
from territories.maps import store
from tests.support.challenges import agreed, send
from tests.support.club import DRAW, GAME_1, Tags, painted, text
from tests.support.nights import do, give_players, plan

AWKWARD = '</script><b>"A"'


@pytest.fixture(autouse=True)
def _usual_players(club):
    give_players(club)


@pytest.fixture
def emrys(club, django_user_model):
    client, user = Client(), django_user_model.objects.create_user("emrys")
    club.campaign.memberships.create(user=user, role="player", player=club.campaign.players.get(name="Emrys"))
    client.force_login(user)
    return client


def page_of(club, name):
    return club.campaign.players.get(name=name).get_absolute_url()


def links(response):
    return {tag.get("href") for tag in Tags(response).found}


def test_it_leads_with_rank_next_game_land_and_changes(club, client):
    club.play(GAME_1)
    plan(club, "Jon M", "Sam")
    page = text(client.get(page_of(club, "Jon M")))
    in_order = [
        "1st Ramos",
        "Next game Tonight · Table 1 · 35 ss Against Lilith · Sam",
        "#9 M&SU Ridley Office Buff 9",
        "Latest changes",
        "Ramos takes #9",
        "All games",
    ]
    assert re.search(".*".join(map(re.escape, in_order)), page), page


def test_all_their_games_are_a_link_away_and_released_addresses_lead_there(club, client):
    club.both_games()
    games = club.url("player-games", club.campaign.players.get(name="Sam").number)
    assert games in links(client.get(page_of(club, "Sam")))
    assert [row.record.number for row in client.get(games).context["table"].paginated_rows] == [2]
    assert client.get(page_of(club, "Sam"), {"sort": "date", "page": 2}).url == f"{games}?sort=date&page=2"


def test_the_small_map_picks_out_only_their_land(club, client, organiser):
    club.play(DRAW)
    organiser.post(f"{club.url('map-choose')}?layout=1")
    assert store.plan_of(club.campaign)
    assert painted(client.get(page_of(club, "Jon M"))) == {35: ("Ramos", True)}
    landless = client.get(page_of(club, "Alex"))
    assert painted(landless) == {}
    assert "Landless: plays with no stake" in text(landless)


def test_a_player_with_no_master_and_no_game_is_told_what_will_come(club, client):
    page = text(client.get(club.campaign.players.create(name="Mo").get_absolute_url()))
    assert "once Mo has a Master, or has played" in page
    assert "Next game" not in page


def test_only_the_player_is_offered_a_challenges_next_step(club, client, emrys):
    accepted, asked = agreed(club), send(club, "Sam", 12, "Emrys")
    score = club.url("challenge-score", accepted.number)
    for address in (club.url("mine"), page_of(club, "Emrys")):
        own = emrys.get(address)
        assert "A challenge to answer · 35 ss Against Lilith · Sam" in text(own)
        assert {asked.get_absolute_url(), score, club.url("challenges")} <= links(own)
    seen_by_others = links(client.get(page_of(club, "Emrys")))
    assert accepted.get_absolute_url() in seen_by_others
    assert score not in seen_by_others


def test_a_closed_campaign_offers_nothing_to_do(club, emrys):
    do(club, seasons.set_closed, closed=True)
    assert not links(emrys.get(club.url("mine"))) & {club.url("record"), club.url("challenges")}


def test_this_is_me_is_offered_only_to_a_reader_whose_account_names_no_player(club, client, organiser, emrys):
    offered = ["This is me" in text(each.get(page_of(club, "Sam"))) for each in (client, organiser, emrys)]
    assert offered == [True, True, False]


def test_the_overview_gives_a_signed_in_player_their_place(club, emrys):
    club.play(GAME_1.replace("3-1", "1-3"))
    assert "You: 1st · von Schill" in text(emrys.get(club.url("overview")))


def test_visitors_share_one_cached_page_and_get_no_cookie(club, client, django_assert_num_queries):
    club.play(GAME_1)
    for address in (club.url("overview"), page_of(club, "Jon M")):
        first = client.get(address)
        with django_assert_num_queries(1):
            assert client.get(address).content == first.content
        assert not first.cookies


def test_names_stay_text(club, client):
    club.campaign.masters.filter(name="Ramos").update(name=AWKWARD)
    club.campaign.players.filter(name="Jon M").update(name=AWKWARD)
    plan(club, AWKWARD, "Sam", title=AWKWARD)
    overview = client.get(club.url("overview")).content.decode()
    places = json.loads(re.search(r'id="places"[^>]*>(.*?)</script>', overview)[1])
    assert AWKWARD in [master["name"] for master in places["masters"]]
    for name in (AWKWARD, "Sam"):
        assert b"</script><b>" not in client.get(page_of(club, name)).content


def test_queries_do_not_grow_with_games_nights_or_challenges(club, client, emrys):
    def queries():
        counts = []
        for reader, address in ((client, page_of(club, "Emrys")), (emrys, club.url("mine"))):
            with CaptureQueriesContext(connection) as captured:
                assert reader.get(address).status_code == 200
            counts.append(len(captured))
        return counts

    club.play(DRAW)
    agreed(club)
    plan(club, "Jon M", "Emrys", days=1)
    queries()
    club.play(DRAW)
    at_first = queries()
    for week in range(1, 6):
        club.play(DRAW)
        plan(club, "Sam", "Emrys", days=-7 * week)
        plan(club, "Sam", "Emrys", days=7 * week)
    send(club, "Sam", 12, "Emrys")
    send(club, "Alex", None, "Emrys")
    assert queries() == at_first


def test_a_player_reports_tonights_table_from_their_home(club, client, emrys):
    plan(club, "Jon M", "Emrys")
    assert "Report the result" not in text(client.get(page_of(club, "Emrys")))
    (address,) = [
        link
        for link in links(emrys.get(club.url("mine")))
        if link and link.startswith(f"{club.url('record')}?")
    ]
    form = emrys.get(address).context["form"]
    assert [form[name].value() for name in ("a_player", "b_player", "soulstones")] == ["Emrys", "Jon M", "35"]
