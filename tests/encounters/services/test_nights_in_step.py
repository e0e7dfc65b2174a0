"""Where club nights meet the roster, players' reports, challenges and the next season."""

import datetime as dt

import pytest
from django.contrib.admin.models import CHANGE, LogEntry

from campaign.models import Campaign
from campaign.services.rows import Edit
from encounters.exports.nights import as_json
from encounters.ledger import waiting
from encounters.ledger.cast import Cast
from encounters.models import Night
from encounters.presenters.night_results import NightResults
from encounters.services import roster, seasons
from encounters.services.anonymise import anonymise
from encounters.services.challenges import withdraw_challenge
from encounters.services.ledger_change import NO_TERMS
from encounters.services.night_attendance import set_attendance
from encounters.services.night_tables import clear_table, pair_again, pair_night, set_table
from encounters.services.nights import delete_night, save_night
from tests.support.challenges import ORGANISER, agreed, as_shown, grant, record
from tests.support.club import GAME_1, text
from tests.support.nights import attendee, do, give_players, plan, seat_of, sitting_out, tables


@pytest.fixture(autouse=True)
def _usual_players(club):
    give_players(club)


def seated(club, *pairs, also=(), days=0):
    """A paired night with these tables. Those in `also` are left to the pairing."""
    night = plan(club, *(who for pair in pairs for who in pair), *also, days=days, pair=False)
    for pair in pairs:
        first, second = (attendee(night, who.partition(":")[0]) for who in pair)
        do(club, set_table, night_id=night.pk, first_id=first, second_id=second)
    do(club, pair_night, night_id=night.pk)
    return night


def player(club, name):
    return club.campaign.players.get(name=name).pk


def take_alex_away(club, how):
    pandora, today = club.masters["Pandora"].pk, club.campaign.today()
    if how == "retire":
        return do(club, roster.retire, master_id=pandora, date=today, act=None, heir_id=None, terms=NO_TERMS)
    if how == "delete the Master":
        return do(club, roster.delete_master, master_id=pandora)
    return do(club, roster.delete_player, player_id=player(club, "Alex"))


def report(club, line):
    with club.writing() as book:
        waiting.keep(book, club.dated(line, club.campaign.today()))


def next_season(club):
    do(club, seasons.start_next_season, values={"name": "II", "slug": "ii"}, owner_id=None, carry_over=False)
    return Campaign.objects.get(slug="ii")


def win(club):
    for territory in (9, 12):
        grant(club, territory, "Ramos")


@pytest.mark.parametrize("how", ["retire", "delete the Master", "delete the player"])
def test_someone_who_loses_their_opponent_plays_whoever_sat_out(club, how):
    night = seated(club, ("Sam", "Alex"), also=["Emrys"], days=2)
    outcome = take_alex_away(club, how)
    assert (tables(night), sitting_out(night)) == ({1: {"Sam", "Emrys"}}, {})
    assert "at table 1 on" in outcome.follow_ups[0]


def test_two_who_lose_their_opponents_to_a_merge_or_sat_out_play_each_other(club):
    night = seated(club, ("Jon M", "Emrys"), ("Sam", "Alex"), also=["Mo:Ramos"])
    do(club, roster.merge_players, player_id=player(club, "Alex"), into_id=player(club, "Jon M"))
    assert tables(night) == {1: {"Jon M", "Emrys"}, 2: {"Sam", "Mo"}}


def test_a_retirement_leaves_alone_those_whom_the_organiser_unseated(club):
    night = seated(club, ("Jon M", "Emrys"), ("Sam", "Alex"))
    do(club, clear_table, night_id=night.pk, number=1)
    take_alex_away(club, "retire")
    assert tables(night) == {}


def test_someone_can_leave_the_night_on_which_the_campaign_is_won(club):
    night = seated(club, ("Sam", "Emrys"), also=["Jon M"])
    win(club)
    do(club, set_attendance, night_id=night.pk, here=[seat_of(club, "Sam"), seat_of(club, "Jon M")])
    assert (night.attendance.count(), tables(night)) == (2, {})


def test_after_pairing_again_only_whoever_has_no_table_sits_out(club):
    night = plan(club, "Jon M", "Emrys", "Sam")
    do(club, pair_again, night_id=night.pk)
    assert set(sitting_out(night)) == {"Jon M", "Emrys", "Sam"} - tables(night)[1]


def test_a_table_whose_game_is_reported_outlasts_pairing_again(club):
    night = seated(club, ("Jon M", "Emrys"), ("Sam", "Alex"))
    table = night.tables.get(number=1)
    report(club, GAME_1)
    do(club, pair_again, night_id=night.pk)
    assert night.tables.filter(pk=table.pk).exists()


def test_someone_who_reports_their_game_and_goes_home_keeps_their_table(club):
    night = seated(club, ("Jon M", "Emrys"), also=["Sam"])
    report(club, GAME_1)
    outcome = do(club, set_attendance, night_id=night.pk, here=[seat_of(club, "Emrys"), seat_of(club, "Sam")])
    assert tables(night) == {1: {"Jon M", "Emrys"}}
    assert "Jon M has played" in outcome.warnings[0]


def test_a_report_is_shown_at_the_table_that_its_game_would_take(club):
    night = seated(club, ("Mo:Ramos", "Bo:von Schill"), ("Jon M", "Emrys"), ("Sam", "Alex"))
    report(club, GAME_1)
    report(club, "Lilith (Sam, #12) 3-1 von Schill (Alex, #9), 25ss")
    results = NightResults(Cast(club.campaign), night)
    assert [bool(results.waiting_game(table)) for table in results.tables] == [False, True, True]


def test_a_table_played_with_another_master_is_listed_as_it_was_played(club):
    seated(club, ("Sam", "Alex"))
    record(club, "von Schill (Alex, #9) 3-1 Lilith (Sam, #12), 25ss")
    (table,) = as_json(Cast(club.campaign), club.campaign.nights.all())[0]["tables"]
    assert (table["a"]["stake"], table["b"]) == (12, {"master": "von Schill", "player": "Alex", "stake": 9})


def test_a_played_table_outlasts_a_master_who_was_not_brought_after_all(club):
    night = seated(club, ("Sam", "Alex"))
    record(club, "von Schill (Alex, #9) 3-1 Lilith (Sam, #12), 25ss")
    take_alex_away(club, "delete the Master")
    assert (night.tables.get().entry, night.attendance.count()) == (club.game(1), 2)


def test_deleting_someone_says_first_what_they_had_arranged(club, organiser, admin_client):
    plan(club, "Sam", "Alex")
    pandora = club.masters["Pandora"]
    for page in (
        organiser.get(club.url("delete-master", pandora.number)),
        admin_client.get(f"/admin/campaign/player/{player(club, 'Alex')}/delete/"),
    ):
        assert "That takes them off 1 club night." in text(page)


def test_a_won_season_hands_on_its_nights_as_it_does_its_challenges(club):
    coming = plan(club, "Jon M", "Emrys", days=7)
    win(club)
    assert [night.date for night in next_season(club).nights.all()] == [coming.date]


def test_a_challenge_keeps_a_table_into_the_next_season(club):
    agreed(club)
    plan(club, "Jon M", "Emrys", days=7)
    do(club, seasons.set_closed, closed=True)
    season = next_season(club)
    assert season.challenges.get().table == season.nights.get().tables.get()


@pytest.mark.parametrize("how", ["the night is deleted", "one of them cannot come"])
def test_a_challenge_that_loses_its_night_moves_to_the_next_that_both_attend(club, how):
    first, second = (plan(club, "Jon M", "Emrys", days=days, pair=False) for days in (1, 8))
    challenge = agreed(club)
    if how == "the night is deleted":
        do(club, delete_night, night_id=first.pk)
    else:
        do(club, set_attendance, night_id=first.pk, here=[seat_of(club, "Emrys")])
    assert as_shown(challenge).table == second.tables.get()


def test_a_withdrawn_challenge_has_no_hold_on_a_night_that_is_put_off(club):
    challenge, night = agreed(club), plan(club, "Jon M", "Emrys")
    Night.objects.update(date=night.date - dt.timedelta(1))
    do(club, withdraw_challenge, number=challenge.number, actor=ORGANISER)
    do(club, save_night, edit=Edit({"date": night.date + dt.timedelta(6)}, night.pk))
    assert night.tables.values_list("a_stake", "challenge").get() == (None, None)


def test_anonymising_tells_calendars_of_the_change_and_reaches_the_admins_history(club, admin_user):
    night, other = plan(club, "Emrys", title="Emrys Cup"), plan(club, "Emrys", days=1)
    LogEntry.objects.log_actions(admin_user.pk, [night], CHANGE)
    do(club, anonymise, player_id=player(club, "Emrys"))
    changed = dict(Night.objects.values_list("pk", "changed"))
    assert (changed[night.pk] > night.changed, changed[other.pk]) == (True, other.changed)
    assert LogEntry.objects.get().object_repr == "Former player 2 Cup"
