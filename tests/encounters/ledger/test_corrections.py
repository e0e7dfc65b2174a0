import datetime as dt
from decimal import Decimal
from unittest import mock

import pytest
from django.core.management import CommandError

from campaign.refusal import Refusal
from encounters.ledger import correct, decrees, people
from encounters.models import Change, Holding, Subtotal, Tally
from encounters.rules.values import Act, Decree, HouseRules
from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_1, MARCH_8, OPENING, REVERSED_1, Club, command


def refused(club, code, act, *arguments):
    before = club.holdings(), club.campaign.log.count()
    with pytest.raises(Refusal) as raised, club.writing() as book:
        act(book, *arguments)
    assert raised.value.code == code
    assert (club.holdings(), club.campaign.log.count()) == before
    return raised.value.message


def test_an_old_edit_leaves_todays_holder(club):
    club.both_games()
    said = command("amend", "war", 1, GAME_1.replace("25ss", "50ss"), "--reason", "size")
    assert "Nothing changes hands, no rank moves" in said
    club.holds("Ramos 35; Lilith 9 12")
    revision = club.game(1).revisions.get()
    assert (revision.soulstones, revision.log.reason, revision.log.author) == (25, "size", "the command line")


def test_a_dry_run_names_the_lapse_and_stores_nothing(club):
    club.both_games()
    said = command("amend", "war", 1, REVERSED_1, "--reason", "slip", "--dry-run")
    assert "In game 2, Ramos's stake #9 M&SU Ridley Office lapses: von Schill held it then." in said
    assert "#9 M&SU Ridley Office passes from Lilith to von Schill." in said
    assert "von Schill rises from 4th to 1st." in said
    club.holds("Ramos 35; Lilith 9 12")
    assert not club.game(1).revisions.exists()


def test_a_correction_that_is_illegal_at_its_place_is_refused(club):
    first, second = club.both_games()
    message = refused(club, "stake-not-held", correct.amend, first, club.dated(GAME_1.replace("#35", "#12")))
    assert message == "Ramos does not hold #12: Lilith has held it since the start. Ramos can stake #35."
    refused(club, "stake-not-held", correct.amend, second, club.dated(GAME_2, dt.date(2021, 2, 1)))
    refused(club, "unknown-territory", correct.amend, first, club.dated(GAME_1.replace("#35", "#77")))
    refused(club, "same-master", correct.amend, first, club.dated(GAME_1.replace("von Schill", "Ramos")))


def test_one_lapsed_stake_does_not_excuse_another(club):
    _, second = club.both_games()
    command("void", "war", 1, "--reason", "x")
    refused(
        club,
        "stake-not-held",
        correct.amend,
        second,
        club.dated("Ramos (J, #12) 0-2 Lilith (S, #12), 25ss", MARCH_8),
    )
    refused(
        club,
        "stake-not-held",
        correct.amend,
        second,
        club.dated("Ramos (J, #9) 0-2 von Schill (S, #9), 25ss", MARCH_8),
    )


def test_a_restore_is_refused_for_what_went_wrong_while_it_was_void(club):
    first, second = club.both_games()
    with club.writing() as book:
        correct.void(book, second)
        correct.void(book, first)
    refused(club, "stake-not-held", correct.restore, second)


def test_moving_within_the_day(club):
    first, second = club.play(DRAW), club.play("Ramos (Jon M, #35) 3-1 Lilith (Sam, #12), 25ss")
    club.holds("Ramos 12 35; von Schill 9*")
    with club.writing() as book:
        correct.move(book, second, first)
    club.holds("Ramos 12 35*; von Schill 9*")


def test_a_stake_keeps_the_buff_of_its_day(club):
    entry = club.play(GAME_1)
    club.campaign.territories.update(buff="Reworded")
    command("amend", "war", 1, "von Schill (Emrys, #9) 2-2 Ramos (Jon M, #35), 25ss", "--reason", "x")
    entry.refresh_from_db()
    assert (entry.a_buff, entry.b_buff) == ("Buff 9", "Buff 35")


def test_house_rules_apply_from_their_date(club):
    club.play(DRAW)
    with club.writing() as book:
        decrees.issue(book, MARCH_1, [HouseRules(staking_optional=True, draws_salt=False)], "Kinder")
    club.play("Lilith (Sam, #12) 1-1 Ramos (Jon M, #35), 25ss", MARCH_8)
    club.play("Ramos (Jon M) 5-1 Lilith (Sam, #12), 25ss", MARCH_8)
    club.holds("Ramos 35*; von Schill 9*; Lilith 12")
    with club.writing() as book:
        decrees.set_starting_rules(book, HouseRules(draws_salt=False), "All along")
    club.holds(OPENING)


def test_a_decree_undoes_a_victory_and_earlier_games_can_still_be_added(db):
    club = Club("Ramos 1 35; von Schill 9; Lilith 12")
    with club.writing() as book:
        decrees.set_starting_rules(book, HouseRules(Decimal(75)), "Short war")
    club.play(GAME_1, MARCH_8)
    with pytest.raises(Refusal, match="Ramos has won"):
        club.play(GAME_2, MARCH_8)
    club.play("Pandora (Alex) 0-1 Lilith (Sam, #12), 25ss", MARCH_1)
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.SALT, 1)], "Blight")
    club.play(GAME_2, MARCH_8)
    club.holds("Ramos 1* 35; Lilith 9 12")


def test_joining_in_mid_season_needs_no_fake_game(db):
    club = Club("Ramos 35; von Schill 9*; Lilith 12")
    with club.writing() as book:
        decrees.issue(book, MARCH_1, [Decree(Act.GRANT, 12, club.masters["Ramos"].pk)], "Late joiner")
    command("verify", "--repair")
    club.holds("Ramos 12 35; von Schill 9*")
    assert not Tally.objects.filter(played__gt=0).exists()


@pytest.mark.parametrize(
    ("act", "after"),
    [
        (None, OPENING),
        (Act.RELEASE, "nobody 35; von Schill 9; Lilith 12"),
        (Act.GRANT, "von Schill 9; Lilith 12 35"),
    ],
)
def test_retiring(club, act, after):
    with club.writing() as book:
        people.retire(book, club.masters["Ramos"], MARCH_8, act, club.masters["Lilith"], "")
    club.holds(after)
    with pytest.raises(Refusal) as raised:
        club.play(GAME_1, MARCH_8)
    assert raised.value.code == "master-retired"


def test_today_is_the_campaigns_own(club):
    with mock.patch(
        "django.utils.timezone.now", return_value=dt.datetime(2021, 6, 30, 23, 30, tzinfo=dt.UTC)
    ):
        assert club.play(GAME_1, club.campaign.today()).date == dt.date(2021, 7, 1)
        with pytest.raises(Refusal, match="2 July 2021 is in the future"):
            club.play(GAME_2, dt.date(2021, 7, 2))


def test_near_duplicate_players_are_one(club):
    for name in ("Jon M", "jon m ", "Jon M.", "Jon B"):
        club.play(f"Ramos ({name}, #35) 2-2 von Schill (Emrys, #9), 25ss")
    assert [player.name for player in club.campaign.players.all()] == ["Emrys", "Jon B", "Jon M"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Holding.objects.update(salted=True),
        lambda: Holding.objects.all().delete(),
        lambda: Change.objects.all().delete(),
        lambda: Tally.objects.update(won=7),
        lambda: Subtotal.objects.filter(days=16).update(won=7),
        lambda: Subtotal.objects.all().delete(),
    ],
)
def test_verify_finds_damage_and_repairs_it(club, damage):
    club.both_games()
    damage()
    with pytest.raises(CommandError, match="ledger"):
        command("verify", "war")
    assert "repaired" in command("verify", "--repair")
    club.holds("Ramos 35; Lilith 9 12")


def test_a_change_of_rules_amended_into_another_decree_replays_everything(club):
    with club.writing() as book:
        (decree,) = decrees.issue(book, MARCH_1, [HouseRules(draws_salt=False)], "Kinder")
    club.play(DRAW)
    with club.writing() as book:
        decrees.amend(book, decree, MARCH_1, Decree(Act.SALT, 12), "Blight", "")
    club.holds("Ramos 35*; von Schill 9*; Lilith 12*")


def test_a_game_of_an_undone_import_can_be_restored_with_its_lapse(club):
    first, second = club.both_games()
    with club.writing() as book:
        correct.void(book, first)
        correct.undo_import(book, second.recorded)
        correct.restore(book, second)
    assert club.lapsed() == {(2, 9)}


def test_anonymising_will_leaves_the_verb(club):
    club.play(GAME_1.replace("Jon M", "Will"))
    command("amend", "war", 1, DRAW.replace("Jon M", "Will"), "--reason", "Will will agree")
    with club.writing() as book:
        people.anonymise(book, club.campaign.players.get(name="Will"))
    assert club.game(1).revisions.get().log.reason == "Former player 1 will agree"
