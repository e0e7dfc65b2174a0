"""Challenges through retiring, merging, anonymising, deleting and the next season."""

import pytest

from campaign.models import Campaign
from encounters.models import Challenge
from encounters.services import roster, seasons
from encounters.services.anonymise import anonymise
from encounters.services.ledger_change import NO_TERMS
from tests.support.challenges import age, agreed, as_shown, grant, record, send
from tests.support.club import GAME_1
from tests.support.nights import do, plan, tables


def player(club, name):
    return club.campaign.players.get(name=name).pk


def retire(club, name):
    master, today = club.masters[name], club.campaign.today()
    do(club, roster.retire, master_id=master.pk, date=today, act=None, heir_id=None, terms=NO_TERMS)


def next_season(club, carry_over=True):
    values = {"name": "War II", "slug": "war-2"}
    do(club, seasons.start_next_season, values=values, owner_id=None, carry_over=carry_over)
    return Campaign.objects.get(slug="war-2")


def test_retiring_cancels_it_and_coming_back_reopens_it(club):
    challenge = agreed(club)
    night = plan(club, "Jon M", "Emrys", days=1)
    retire(club, "Ramos")
    assert (as_shown(challenge).status, tables(night)) == ("cancelled", {})
    assert "Ramos retired on" in as_shown(challenge).summary
    do(club, roster.bring_back, master_id=club.masters["Ramos"].pk)
    assert as_shown(challenge).is_ready


def test_a_cancelled_challenge_does_not_take_a_later_ones_game(club):
    cancelled = agreed(club)
    retire(club, "Ramos")
    later = agreed(club, "Jon M:Lilith", 12)
    record(club, "Lilith (Jon M, #12) 3-1 von Schill (Emrys, #9), 25ss")
    assert [as_shown(each).status for each in (cancelled, later)] == ["cancelled", "played"]


def test_a_retired_masters_last_game_still_settles_it(club):
    challenge = agreed(club)
    age(challenge, 3)
    retire(club, "Ramos")
    record(club, GAME_1, days_ago=1)
    assert as_shown(challenge).status == "played"


def test_merging_keeps_one_open_challenge_with_each_opponent(club):
    between_them, unanswered = agreed(club, "Sam", 12, "Jon M", 35), send(club, "Sam", 12, "Emrys")
    accepted, another = agreed(club), send(club, "Alex", None, "Jon M")
    night = plan(club, "Jon M", "Sam", "Emrys")
    do(club, roster.merge_players, player_id=player(club, "Jon M"), into_id=player(club, "Sam"))
    statuses = [as_shown(each).status for each in (between_them, unanswered, accepted, another)]
    assert statuses == ["withdrawn", "withdrawn", "accepted", "sent"]
    assert str(as_shown(accepted)) == "Sam's challenge to Emrys"
    assert {"Sam"} not in tables(night).values()


def test_merging_a_misspelt_player_gives_the_challenge_its_game(club):
    challenge = agreed(club)
    record(club, GAME_1.replace("Jon M", "Jonny"))
    do(club, roster.merge_players, player_id=player(club, "Jonny"), into_id=player(club, "Jon M"))
    assert as_shown(challenge).status == "played"


def test_anonymising_takes_the_name_off_it(club):
    challenge = agreed(club)
    do(club, anonymise, player_id=player(club, "Emrys"))
    assert str(as_shown(challenge)) == "Jon M's challenge to Former player 2"


def test_deleting_a_player_cancels_it_and_deleting_a_master_deletes_it(club):
    cancelled, _ = agreed(club), send(club, "Sam", 12, "Alex")
    do(club, roster.delete_player, player_id=player(club, "Emrys"))
    do(club, roster.delete_master, master_id=club.masters["Pandora"].pk)
    assert list(club.campaign.challenges.all()) == [cancelled]
    assert as_shown(cancelled).summary == "One of its players is no longer in the campaign."


def test_a_closed_season_hands_on_its_open_challenges(club):
    age(send(club, "Sam", 12, "Jon M"), 20)
    agreed(club)
    send(club, "Alex", None, "Sam")
    do(club, seasons.set_closed, closed=True)
    new = next_season(club)
    accepted, sent = map(as_shown, new.challenges.all())
    assert (accepted.is_ready, [side.stake.number for side in accepted.sides]) == (True, [35, 9])
    assert (str(sent), sent.status) == ("Alex's challenge to Sam", "sent")
    row = accepted.row
    assert {each.campaign for each in (row.a_master, row.b_player, row.a_stake)} == {new}


@pytest.mark.parametrize(("is_won", "copies"), [(False, 0), (True, 1)])
def test_a_season_that_is_not_closed_hands_them_on_only_if_it_is_won(club, is_won, copies):
    agreed(club)
    for territory in (9, 12) if is_won else ():
        grant(club, territory, "Ramos")
    assert next_season(club, carry_over=False).challenges.count() == copies


def test_they_go_with_their_campaign(club, admin_client):
    agreed(club)
    plan(club, "Jon M", "Emrys")
    record(club, GAME_1)
    admin_client.post(f"/admin/campaign/campaign/{club.campaign.pk}/delete/", {"post": "yes"})
    assert not Challenge.objects.exists()
