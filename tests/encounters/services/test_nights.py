import datetime as dt

import pytest

from campaign import limits
from campaign.refusal import Refusal
from campaign.services.rows import Edit
from encounters.ledger import seating as seating_module
from encounters.services import seasons
from encounters.services.night_attendance import set_attendance
from encounters.services.night_tables import clear_table, pair_again, pair_night, set_table, swap
from encounters.services.nights import delete_night, save_night
from tests.support.club import Club
from tests.support.nights import (
    add_people,
    attendee,
    do,
    give_players,
    plan,
    play_table,
    seat_of,
    sitting_out,
    tables,
)

THREE = ["Jon M", "Emrys", "Sam"]
FOUR = [*THREE, "Alex"]


@pytest.fixture(autouse=True)
def _usual_players(club):
    give_players(club)


def attend(club, night, *people):
    return do(club, set_attendance, night_id=night.pk, here=[seat_of(club, who) for who in people])


def two(night, first, second):
    return {"night_id": night.pk, "first_id": attendee(night, first), "second_id": attendee(night, second)}


def by_hand(club, *pairs, others=()):
    night = plan(club, *(who for pair in pairs for who in pair), *others, pair=False)
    for first, second in pairs:
        do(club, set_table, **two(night, first.partition(":")[0], second.partition(":")[0]))
    do(club, pair_night, night_id=night.pk)
    return night


def test_everyone_sits_out_once_before_anyone_does_twice(club):
    byes = [sitting_out(plan(club, *THREE, days=7 * week)) for week in range(6)]
    assert {reason for bye in byes for reason in bye.values()} == {"odd"}
    names = [name for bye in byes for name in bye]
    assert (sorted(names[:3]), names[3:]) == (sorted(THREE), names[:3])


def test_nights_planned_together_have_different_tables(club):
    first, second = (tables(plan(club, *FOUR, days=days)) for days in (1, 8))
    assert not any(table in first.values() for table in second.values())


def test_the_landless_who_are_too_many_sit_out_and_are_told_why(club):
    night = plan(club, "Sam", "Alex", *add_people(club, 2))
    assert [("Sam" in table) for table in tables(night).values()] == [True]
    assert list(sitting_out(night).values()) == ["landless", "landless"]


def test_two_who_share_a_master_never_meet(club):
    night = plan(club, "Sam", "Mo:Lilith", "Jon M", "Emrys")
    assert len(tables(night)) == 2
    assert {"Sam", "Mo"} not in tables(night).values()
    assert sitting_out(plan(club, "Sam", "Mo:Lilith", days=7)) == {"Sam": "same-master", "Mo": "same-master"}


def test_someone_with_two_masters_plays_once(club):
    night = plan(club, "Sam:Lilith", "Sam:Ramos", "Emrys")
    assert tables(night) == {1: {"Sam", "Emrys"}}
    assert night.attendance.count() == 2


def test_the_organiser_is_told_whom_a_leaver_strands(club):
    night = by_hand(club, ("Jon M", "Emrys"), ("Sam", "Alex"))
    assert attend(club, night, *THREE).warnings == ["That leaves Sam with no table."]
    assert attend(club, night, *THREE).warnings == []
    assert attend(club, night, "Jon M", "Sam").warnings == []


def test_arriving_and_leaving_change_no_other_table(club):
    night = by_hand(club, ("Jon M", "Emrys"), others=["Sam"])
    assert sitting_out(night) == {"Sam": "odd"}
    assert attend(club, night, *FOUR).done == ["Added Alex.", "Sam plays Alex at table 2."]
    assert (tables(night), sitting_out(night)) == ({1: {"Jon M", "Emrys"}, 2: {"Sam", "Alex"}}, {})
    attend(club, night, "Emrys", "Sam", "Alex")
    assert (tables(night), sitting_out(night)) == ({2: {"Sam", "Alex"}}, {"Emrys": "odd"})


def test_a_night_is_not_paired_until_the_organiser_says_so(club):
    night = plan(club, *THREE, pair=False)
    attend(club, night, *FOUR)
    assert (tables(night), sitting_out(night)) == ({}, {})


def test_a_played_table_is_never_changed(club):
    night = by_hand(club, ("Jon M", "Emrys"), ("Sam", "Alex"))
    play_table(club, night, 1)
    before = list(night.tables.filter(number=1).values())
    do(club, pair_again, night_id=night.pk)
    assert "Jon M has played" in attend(club, night, "Emrys:Lilith", "Sam", "Alex").warnings[0]
    with pytest.raises(Refusal, match="Table 1 has been played"):
        do(club, swap, **two(night, "Jon M", "Sam"))
    with pytest.raises(Refusal, match="Table 1 has been played"):
        do(club, clear_table, night_id=night.pk, number=1)
    assert list(night.tables.filter(number=1).values()) == before


def test_someone_who_has_played_can_be_given_a_second_game_by_hand(club):
    night = by_hand(club, ("Jon M", "Emrys"), others=["Sam"])
    with pytest.raises(Refusal, match="Jon M is at table 1"):
        do(club, set_table, **two(night, "Jon M", "Sam"))
    play_table(club, night, 1)
    do(club, set_table, **two(night, "Jon M", "Sam"))
    assert (tables(night)[2], sitting_out(night)) == ({"Jon M", "Sam"}, {})


def test_swapping_keeps_the_tables_numbers(club):
    night = by_hand(club, ("Jon M", "Emrys"), ("Sam", "Alex"), others=["Mo:Lilith"])
    do(club, swap, **two(night, "Emrys", "Alex"))
    do(club, swap, **two(night, "Sam", "Mo"))
    assert tables(night) == {1: {"Jon M", "Alex"}, 2: {"Mo", "Emrys"}}
    assert sitting_out(night) == {"Sam": "by-hand"}


@pytest.mark.parametrize(
    ("other", "code", "sentence"),
    [
        ("Mo:Lilith", "same-master", "Lilith cannot be on both sides."),
        ("Player 1", "both-landless", "Two landless Masters cannot meet."),
    ],
)
def test_a_forbidden_table_is_refused_in_the_rules_sentence(club, other, code, sentence):
    add_people(club, 1)
    night = by_hand(club, ("Jon M", other), ("Sam", "Alex"))
    before = tables(night)
    with pytest.raises(Refusal, match=sentence) as refusal:
        do(club, swap, **two(night, "Jon M", "Sam" if code == "same-master" else "Alex"))
    assert (refusal.value.code, tables(night)) == (code, before)


def test_changing_master_keeps_the_table_if_the_rules_allow(club):
    night = by_hand(club, ("Jon M", "Emrys"))
    attend(club, night, "Jon M:Lilith", "Emrys")
    assert night.tables.get(number=1).a_master.name == "Lilith"
    with pytest.raises(Refusal, match="Table 1: von Schill cannot be on both sides"):
        attend(club, night, "Jon M:von Schill", "Emrys")


def test_a_master_with_no_player_keeps_their_table_when_one_is_named(club):
    night = plan(club, ":Lilith", "Emrys")
    table = night.tables.get()
    attend(club, night, "Mo:Lilith", "Emrys")
    assert (tables(night), night.tables.get(), night.attendance.count()) == ({1: {"Mo", "Emrys"}}, table, 2)


def test_pairing_again_keeps_a_challenges_table(club):
    night = by_hand(club, ("Jon M", "Alex"), ("Emrys", "Sam"))
    table = night.tables.get(number=1)
    sides = {name: getattr(table, name) for name in ("a_master", "a_player", "b_master", "b_player")}
    club.campaign.challenges.create(
        state="accepted", soulstones=35, expires_on=night.date, table=table, **sides
    )
    do(club, pair_again, night_id=night.pk)
    assert night.tables.get(number=1) == table
    assert "came from a challenge" in do(club, swap, **two(night, "Alex", "Sam")).warnings[0]


def test_a_won_or_closed_campaign_has_no_new_night(club):
    with pytest.raises(Refusal, match="Ramos has won the campaign"):
        plan(Club("Ramos 9", slug="won"))
    night = plan(club, *FOUR, pair=False)
    do(club, seasons.set_closed, closed=True)
    for service in (pair_night, delete_night):
        with pytest.raises(Refusal, match="is closed"):
            do(club, service, night_id=night.pk)
    with pytest.raises(Refusal, match="is closed"):
        plan(club, days=7)


def test_a_past_night_is_judged_by_the_land_of_its_day(club):
    yesterday = club.campaign.today() - dt.timedelta(1)
    club.play("Ramos (Jon M, #35) 3-1 von Schill (Emrys, #9), 25ss", yesterday)
    assert tables(plan(club, "Emrys", "Alex", days=-2)) == {1: {"Emrys", "Alex"}}
    assert tables(plan(club, "Emrys", "Alex")) == {}


def test_the_same_night_is_not_planned_twice(club):
    plan(club)
    with pytest.raises(Refusal, match="There is already a night on"):
        plan(club)
    assert plan(club, title="Late game").number == 2


def test_the_limits(club, monkeypatch):
    monkeypatch.setattr(limits, "NIGHTS", 1)
    monkeypatch.setattr(limits, "TABLES", 1)
    monkeypatch.setattr(seating_module, "MOST_PRESENT", 4)
    night = plan(club, *FOUR)
    assert list(sitting_out(night).values()) == ["no-opponent", "no-opponent"]
    with pytest.raises(Refusal, match="at most 1 tables"):
        do(club, set_table, **two(night, *sitting_out(night)))
    with pytest.raises(Refusal, match="at most 4 people"):
        attend(club, night, *FOUR, "Mo:Lilith")
    with pytest.raises(Refusal, match="at most 1 nights"):
        plan(club, days=7)
    with pytest.raises(Refusal, match="Check the year"):
        do(club, save_night, edit=Edit({"date": dt.date(9999, 12, 31)}, night.pk))


def test_deleting_a_night_leaves_its_games(club):
    night = by_hand(club, ("Jon M", "Emrys"))
    play_table(club, night, 1)
    do(club, delete_night, night_id=night.pk)
    assert (club.campaign.nights.count(), club.games()) == (0, 1)
