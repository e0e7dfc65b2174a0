"""A challenge's score, its game and its table."""

import datetime as dt

import pytest

from campaign.refusal import Refusal
from encounters.services import challenges, correct, night_tables
from encounters.services.challenges import Score
from encounters.services.ledger_change import NO_TERMS
from encounters.services.night_results import TableResult, record_results
from encounters.services.nights import delete_night
from encounters.services.player_reports import answer_report, withdraw_report
from tests.support.challenges import ORGANISER, accept, actor, age, agreed, as_shown, grant, record, send
from tests.support.club import DRAW, GAME_1
from tests.support.nights import do, plan, tables
from tests.support.reporting import confirmed_by

FIRST_GAME = correct.EntryNumber("encounter", 1)
EVERYONE = ("Jon M", "Emrys", "Sam", "Alex")


def score(club, who, days_ago=0):
    three_one = Score(3, 1, club.campaign.today() - dt.timedelta(days_ago), 35)
    return do(club, challenges.report_score, number=1, actor=who, score=three_one)


def stakes_at(table):
    return [stake and stake.number for stake in (table.a_stake, table.b_stake)]


def test_an_organisers_score_is_recorded_with_the_agreed_stakes(club):
    challenge = agreed(club)
    assert score(club, ORGANISER).follow_ups == ["This settles Jon M's challenge to Emrys."]
    club.holds("Ramos 9 35; Lilith 12")
    assert as_shown(challenge).summary == "It was played, as game 1."
    with pytest.raises(Refusal, match="no longer open"):
        score(club, ORGANISER)


def test_a_players_score_is_confirmed_like_any_report(club):
    confirmed_by(club, "opponent")
    challenge = agreed(club)
    score(club, actor(club, "Jon M"))
    report = as_shown(challenge).report
    assert club.games() == 0
    with pytest.raises(Refusal, match="already reported"):
        do(club, challenges.withdraw_challenge, number=1, actor=actor(club, "Emrys"))
    do(club, answer_report, report_id=report.pk, player_id=challenge.b_player_id, dispute=None)
    assert as_shown(challenge).row.entry == club.game(1)


def test_a_withdrawn_report_leaves_the_score_to_report(club):
    challenge = agreed(club)
    score(club, actor(club, "Jon M"))
    do(club, withdraw_report, report_id=as_shown(challenge).report.pk, player_id=challenge.a_player_id)
    assert as_shown(challenge).is_ready


def test_a_score_is_refused_too_early_or_from_a_bystander(club):
    challenge = send(club, "Jon M", 35, "Emrys")
    with pytest.raises(Refusal, match="has not accepted"):
        score(club, ORGANISER)
    accept(club, challenge, 9)
    with pytest.raises(Refusal, match="Only its two players"):
        score(club, actor(club, "Sam"))
    with pytest.raises(Refusal, match="cannot be earlier"):
        score(club, ORGANISER, days_ago=1)


def test_a_score_with_a_lost_stake_is_taken_only_for_a_day_when_it_was_held(club):
    age(agreed(club), 3)
    grant(club, 12, "Ramos")
    grant(club, 35, "Lilith")
    with pytest.raises(Refusal, match="Ramos does not hold #35"):
        score(club, ORGANISER)
    score(club, ORGANISER, days_ago=1)
    club.holds("Ramos 9 12; Lilith 35")


def test_only_a_later_game_between_its_two_players_settles_it(club):
    record(club, DRAW)
    challenge = agreed(club)
    record(club, "Ramos (Jon M, #35) 1-1 von Schill (Emrys, #9), 25ss", days_ago=5)
    record(club, "Ramos (Sam, #35) 0-0 von Schill (Emrys, #9), 25ss")
    assert as_shown(challenge).status == "accepted"
    record(club, "Lilith (Emrys, #12) 4-4 Ramos (Jon M, #35), 25ss")
    assert as_shown(challenge).row.entry == club.game(4)


def test_voiding_or_amending_its_game_opens_it_again(club):
    challenge = agreed(club)
    record(club, GAME_1)
    do(club, correct.void, which=FIRST_GAME, terms=NO_TERMS)
    assert as_shown(challenge).is_ready
    do(club, correct.restore, which=FIRST_GAME, terms=NO_TERMS)
    assert as_shown(challenge).status == "played"
    stand_in = club.dated(GAME_1.replace("Emrys", "Sam"), club.campaign.today())
    do(club, correct.amend_game, number=1, game=stand_in, terms=NO_TERMS)
    assert as_shown(challenge).status == "accepted"


def test_it_becomes_a_table_at_the_first_night_that_both_attend(club):
    challenge = agreed(club)
    send(club, "Sam", 12, "Jon M")
    plan(club, "Jon M", "Sam", days=1)
    assert as_shown(challenge).table is None
    night = plan(club, *EVERYONE, days=2)
    later = plan(club, *EVERYONE, days=3, pair=False)
    table = as_shown(challenge).table
    assert (table.night, tables(night)[table.number], stakes_at(table)) == (
        night,
        {"Jon M", "Emrys"},
        [35, 9],
    )
    assert tables(later) == {}


def test_accepting_takes_a_table_at_a_night_that_is_planned(club):
    night = plan(club, *EVERYONE, pair=False)
    agreed(club)
    assert tables(night) == {1: {"Jon M", "Emrys"}}


def test_two_who_sit_together_already_get_their_stakes_at_that_table(club):
    night = plan(club, "Jon M", "Emrys")
    challenge = agreed(club)
    assert as_shown(challenge).table == night.tables.get()
    assert set(stakes_at(night.tables.get())) == {35, 9}


def test_accepting_moves_nobody_until_the_night_is_paired_again(club):
    night = plan(club, *EVERYONE)
    before = tables(night)
    receiver, stake = ("Sam", 12) if {"Jon M", "Emrys"} in before.values() else ("Emrys", 9)
    outcome = accept(club, send(club, "Jon M", 35, receiver), stake)
    assert (tables(night), "already set" in outcome.warnings[0]) == (before, True)
    do(club, night_tables.pair_again, night_id=night.pk)
    assert {"Jon M", receiver} in tables(night).values()


def test_a_player_with_two_challenges_plays_the_older_first(club):
    older, newer = agreed(club), agreed(club, "Sam", 12, "Jon M", 35)
    tonight, next_week = plan(club, *EVERYONE), plan(club, *EVERYONE, days=7)
    assert [as_shown(each).table.night for each in (older, newer)] == [tonight, next_week]


def test_the_table_follows_the_stakes(club):
    challenge = agreed(club)
    plan(club, *EVERYONE)
    grant(club, 12, "Ramos")
    grant(club, 35, "Lilith")
    assert stakes_at(as_shown(challenge).table) == [None, 9]
    do(club, challenges.choose_stake_again, number=1, actor=actor(club, "Jon M"), letter="a", stake=12)
    assert stakes_at(as_shown(challenge).table) == [12, 9]


def test_the_nights_results_settle_it(club):
    challenge = agreed(club)
    night = plan(club, *EVERYONE)
    do(
        club,
        record_results,
        night_number=night.number,
        results=[TableResult(1, club.dated(GAME_1, night.date))],
    )
    row = as_shown(challenge).row
    assert row.entry == row.table.entry == club.game(1)


@pytest.mark.parametrize("is_paired", [False, True])
@pytest.mark.parametrize("ending", ["withdrawn", "played early"])
def test_one_that_is_over_gives_up_its_table_unless_the_night_is_paired(club, ending, is_paired):
    agreed(club)
    night = plan(club, "Jon M", "Emrys", days=3, pair=is_paired)
    if ending == "withdrawn":
        do(club, challenges.withdraw_challenge, number=1, actor=ORGANISER)
    else:
        record(club, DRAW)
    assert [stakes_at(table) for table in night.tables.all()] == ([[None, None]] if is_paired else [])


def test_it_outlives_a_night_that_is_deleted_or_missed(club):
    challenge = agreed(club)
    do(club, delete_night, night_id=plan(club, *EVERYONE).pk)
    assert as_shown(challenge).is_ready
    plan(club, *EVERYONE)
    club.campaign.nights.update(date=club.campaign.today() - dt.timedelta(7))
    tonight = plan(club, *EVERYONE)
    assert as_shown(challenge).table.night == tonight
