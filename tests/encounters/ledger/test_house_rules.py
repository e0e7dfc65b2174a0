"""What the ledger settles under the house rules, when it settles it again, and what it then says."""

import datetime as dt

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.refusal import Refusal
from encounters.ledger import correct, decrees, lapses, verify, voiding, waiting
from encounters.ledger.cast import Cast
from encounters.presenters.receipts import receipt
from encounters.presenters.tenures import tenures
from territories import neighbours
from tests.support.casebook import borders, house_rules
from tests.support.club import DRAW, GAME_1, MARCH_1, MARCH_8, OPENING, REVERSED_1, Club, command, text
from tests.support.samples import shown

pytestmark = pytest.mark.django_db
FEBRUARY = dt.date(2021, 2, 1)
LAST_STAND = house_rules("last_stand=yes")
PRIZE_DRAWN = "Ramos (Jon M, #9) 2-2 von Schill (Emrys, #2), 25ss"
PRIZE_WON_AGAIN = "Lilith (Sam, #9) 3-1 Pandora (Ann, #13), 25ss"


def club_with(rules, opening=OPENING, pairs=None, slug="war"):
    return Club(opening, slug, house_rules(rules), None if pairs is None else borders(pairs))


def told(club, number):
    """A game's receipt, after its headline."""
    return receipt(Cast(club.campaign), club.game(number)).text().split("-soulstone game. ")[1]


def marks(name):
    return [(game["a"][name], game["b"][name]) for game in shown("encounters")]


def change(club, date, rules):
    with club.writing() as book:
        (entry,) = decrees.issue(book, date, [rules], "Why not")
    return entry


@pytest.mark.parametrize(
    ("rules", "opening", "line", "words"),
    [
        (
            "last_stand=yes",
            OPENING,
            GAME_1,
            "von Schill makes a last stand, and keeps #9 M&SU Ridley Office, salted.",
        ),
        (
            "last_stand=yes",
            "Ramos 35*; von Schill 9*",
            GAME_1,
            "#35 Broken Crypt is unsalted. von Schill makes a last stand, and keeps #9 M&SU Ridley Office, salted.",
        ),
        ("last_stand=yes", OPENING, DRAW, "#9 M&SU Ridley Office is salted. #35 Broken Crypt is salted."),
        (
            "last_stand=yes staking_optional=yes",
            OPENING,
            "Ramos (J) 3-1 Schill (E, #9), 25ss",
            "Ramos staked nothing, so captures nothing.",
        ),
        (
            "last_stand=yes unclaimed=anyone",
            "Ramos 35; von Schill 2; nobody 9*",
            GAME_1,
            "Ramos wins #9 M&SU Ridley Office as a prize, still salted.",
        ),
        (
            "unclaimed=landless",
            "Ramos 1 35; nobody 9*",
            REVERSED_1,
            "von Schill takes #35 Broken Crypt from Ramos. von Schill wins #9 M&SU Ridley Office as a prize.",
        ),
        (
            "unclaimed=landless",
            "Ramos 35; nobody 9",
            DRAW,
            "#35 Broken Crypt is salted. Nobody wins the prize, #9 M&SU Ridley Office.",
        ),
        (
            "unclaimed=landless staking_optional=yes",
            "Ramos 35; nobody 9",
            "Ramos (J) 3-1 Schill (E, #9), 25ss",
            "Ramos staked nothing, so captures nothing.",
        ),
        (
            "friendlies=yes",
            "Lilith 12 13*",
            "Ramos (J) 3-1 Schill (E), 25ss",
            "It is a friendly: it counts in their records, and nothing changes hands.",
        ),
    ],
)
def test_receipts(rules, opening, line, words):
    club = club_with(rules, opening)
    club.play(line)
    assert told(club, 1) == words


def test_a_friendly_counts_in_the_records():
    club_with("friendlies=yes", "Lilith 12 13*").play("Ramos (J) 3-1 Schill (E), 25ss")
    assert {row["master"]: (row["won"], row["lost"]) for row in shown("standings") if row["played"]} == {
        "Ramos": (1, 0),
        "von Schill": (0, 1),
    }


def test_a_prize_has_no_buff_and_begins_a_tenure(client):
    club = club_with("unclaimed=landless last_stand=yes", "Ramos 35; Lilith 12; nobody 9")
    game = club.play(GAME_1)
    assert (game.a_buff, game.b_buff) == ("Buff 35", "")
    assert (marks("prize"), marks("last_stand")) == ([(False, True)], [(True, False)])
    page = text(client.get(game.get_absolute_url()))
    assert "Broken Crypt last stand Buff 35" in page
    assert "Ridley Office prize A prize gives no buff" in page
    held = [each for each in tenures(Cast(club.campaign)) if each.territory.number == 9]
    assert [(each.holder and each.holder.name, str(each.gained_in)) for each in held] == [
        (None, "None"),
        ("Ramos", "game 1"),
    ]


def test_only_a_new_master_or_stake_is_settled_again():
    club = club_with("last_stand=yes", "Ramos 35; von Schill 2 9; Lilith 12")
    club.play(GAME_1)
    club.play("Lilith (Sam, #12) 3-1 von Schill (Emrys, #2), 25ss")
    command("void", "war", 1, "--reason", "Never played")
    command("amend", "war", 2, "von Schill (Rob, #2) 0-4 Lilith (Sam, #12), 25ss", "--reason", "Misheard")
    club.holds("Ramos 35; von Schill 2* 9; Lilith 12")
    command("amend", "war", 2, "von Schill (Rob, #9) 0-4 Lilith (Sam, #12), 25ss", "--reason", "Misheard")
    club.holds("Ramos 35; von Schill 2; Lilith 9 12")
    with club.writing() as book:
        correct.go_back(book, club.game(2), club.game(2).revisions.last())
    club.holds("Ramos 35; von Schill 2* 9; Lilith 12")


def test_amending_a_stake_settles_whether_it_is_a_prize():
    club = club_with("unclaimed=anyone", "Ramos 35; von Schill 2; nobody 9")
    club.play("Ramos (Jon M, #35) 3-1 von Schill (Emrys, #2), 25ss")
    command("amend", "war", 1, GAME_1, "--reason", "It was the prize")
    assert (marks("prize"), club.game(1).b_buff) == ([(False, True)], "")
    club.holds("Ramos 9 35; von Schill 2")


def test_a_change_of_last_stand_settles_the_later_games_in_order():
    club = club_with("", "Ramos 35; von Schill 9; Lilith 12")
    club.play(GAME_1)
    club.play("Ramos (Jon M, #35) 0-2 Lilith (Sam, #12), 25ss", MARCH_8)
    usual, kinder = "Ramos 9; Lilith 12 35", "Ramos 35*; von Schill 9*; Lilith 12"
    club.holds(usual)

    # Ramos no longer takes #9 in game 1, which makes game 2 a last stand of his own.
    decree = change(club, FEBRUARY, LAST_STAND)
    club.holds(kinder)
    assert marks("last_stand") == [(True, True), (True, True)]
    with club.writing() as book:
        correct.void(book, decree)
    club.holds(usual)
    assert marks("last_stand") == [(False, False), (False, False)]
    with club.writing() as book:
        voiding.restore_all(book, club.campaign.entries.all())
    club.holds(kinder)

    with club.writing() as book:
        decrees.amend(book, decree, MARCH_1, LAST_STAND, "Why not", "Later")
    assert marks("last_stand") == [(False, False), (False, True)]
    with club.writing() as book:
        correct.move(book, decree, before=club.game(1))
    club.holds(kinder)
    with club.writing() as book:
        decrees.amend(book, decree, MARCH_1, house_rules("friendlies=yes"), "Why not", "Another rule")
    club.holds(usual)
    with club.writing() as book:
        decrees.set_starting_rules(book, LAST_STAND, "All along")
    club.holds(kinder)


def test_a_change_of_another_rule_settles_nothing_again():
    club = club_with("last_stand=yes", "Ramos 35; von Schill 2 9; Lilith 12")
    club.play(GAME_1)
    club.play("Lilith (Sam, #12) 3-1 von Schill (Emrys, #2), 25ss")
    command("void", "war", 1, "--reason", "Never played")
    change(club, FEBRUARY, house_rules("last_stand=yes underdog=2"))
    command("set_rules", "war", "friendlies=yes", "--from-start", "--reason", "Why not")
    club.holds("Ramos 35; von Schill 2* 9; Lilith 12")


def test_going_back_to_an_old_score_keeps_a_last_stand_that_was_settled_again():
    club = club_with("", "Ramos 35; von Schill 9; Lilith 12")
    club.play(GAME_1)
    decree = change(club, MARCH_1, LAST_STAND)
    game = club.play("Ramos (Jon M, #35) 0-2 Lilith (Sam, #12), 25ss", MARCH_8)
    command("amend", "war", 2, "Lilith (Sam, #12) 3-0 Ramos (Jon M, #35), 25ss", "--reason", "Miscounted")
    with club.writing() as book:
        # Ramos no longer takes #9, which leaves him only #35.
        correct.move(book, decree, before=club.game(1))
        correct.go_back(book, game, game.revisions.get())
    club.holds("Ramos 35*; von Schill 9*; Lilith 12")


def test_rules_from_the_start_leave_an_accepted_lapse_that_they_do_not_end():
    club = club_with("", "Ramos 35; von Schill 9; Lilith 12 13")
    club.play(GAME_1)
    club.play("Ramos (Jon M, #9) 2-0 Lilith (Sam, #12), 25ss", MARCH_8)
    change(club, FEBRUARY, LAST_STAND)
    with club.writing() as book:
        lapses.accept(book, *lapses.chains(book.cast))
    command("set_rules", "war", "friendlies=yes", "--from-start", "--reason", "Why not")
    assert (club.lapsed(), club.game(2).a_accepted) == ({(2, 9)}, True)


def test_no_change_of_rules_touches_landless_or_declined():
    club = club_with("staking_optional=yes")
    club.play("Ramos (J) 3-1 Schill (E, #9), 25ss")
    command("set_rules", "war", "--preset", "league", "--from-start", "--reason", "Why not")
    assert club.game(1).a_declined
    club.holds(OPENING)


def test_a_game_follows_the_rule_at_its_place():
    club = club_with("")
    change(club, MARCH_1, LAST_STAND)
    game = club.play(GAME_1, FEBRUARY)
    command("amend", "war", 1, GAME_1, "--date", MARCH_8, "--reason", "Later")
    club.holds("Ramos 35; von Schill 9*; Lilith 12")
    command("amend", "war", 1, GAME_1, "--date", FEBRUARY, "--reason", "Earlier")
    club.holds("Ramos 9 35; Lilith 12")

    # It is void while the rule comes in before it.
    command("void", "war", 1, "--reason", "In doubt")
    change(club, FEBRUARY - dt.timedelta(1), LAST_STAND)
    with club.writing() as book:
        voiding.restore_all(book, club.campaign.entries.filter(pk=game.pk))
    club.holds("Ramos 35; von Schill 9*; Lilith 12")


def test_verify_finds_and_repairs_a_last_stand_that_was_never_settled():
    club = club_with("last_stand=yes")
    club.play(REVERSED_1.replace("1-3", "2-2"))
    club.campaign.entries.update(a_last_stand=None)
    with club.writing() as book:
        assert verify.differences(book) == [
            "The stored last stands of 1 game differ from the rules in force."
        ]
        verify.repair(book)
        assert verify.differences(book) == []
    assert marks("last_stand") == [(True, True)]


@pytest.fixture
def lapsed_prize():
    club = club_with("unclaimed=anyone", "Ramos 35; von Schill 2; Lilith 12; Pandora 13; nobody 9")
    club.play(PRIZE_DRAWN)
    club.play(PRIZE_WON_AGAIN.replace("3-1", "1-3"))
    command("amend", "war", 1, PRIZE_DRAWN.replace("2-2", "3-2"), "--reason", "Miscounted")
    return club


def test_a_lapsed_prize_says_who_held_it(lapsed_prize):
    assert "#9 M&SU Ridley Office was held by Ramos at this point, so that prize lapsed." in told(
        lapsed_prize, 2
    )


@pytest.mark.parametrize("let_stand", [lapses.let_stand, lambda book, chain: lapses.let_all_stand(book, [])])
def test_an_upheld_prize_is_released_and_played_for(lapsed_prize, let_stand):
    with lapsed_prize.writing() as book:
        let_stand(book, *lapses.chains(book.cast))
    lapsed_prize.holds("Ramos 2 35; Lilith 12; Pandora 9 13")
    assert told(lapsed_prize, 2) == (
        "The organiser let a prize stand: #9 M&SU Ridley Office was released before the game. "
        "Pandora wins #9 M&SU Ridley Office as a prize."
    )


def test_taking_prizes_away_makes_them_lapse_unless_they_stand():
    club = club_with("unclaimed=landless", "Ramos 35; Lilith 12; nobody 9")
    club.play(GAME_1)
    arguments = "set_rules", "war", "unclaimed=decree", "--from-start", "--reason", "No prizes"
    assert "stake #9 M&SU Ridley Office lapses" in command(*arguments, "--dry-run")
    command(*arguments, "--let-stand")
    club.holds("Ramos 9 35; Lilith 12")
    assert club.lapsed() == set()


def test_a_stake_that_turns_out_to_be_unclaimed_is_a_prize():
    club = club_with("unclaimed=landless", "Ramos 35; Lilith 12; nobody 9")
    club.play(GAME_1)
    club.play("Ramos (Jon M, #9) 0-2 Lilith (Sam, #12), 25ss")
    command("void", "war", 1, "--reason", "Never played")
    club.holds("Ramos 35; Lilith 9 12")
    assert (club.lapsed(), marks("prize")[1]) == (set(), (True, False))


@pytest.fixture
def border_war():
    return club_with("borders=yes", "Ramos 1 35; von Schill 2 9", "1-35 35-9 9-2")


def test_changing_the_map_never_changes_history(border_war):
    game = border_war.play(GAME_1)
    command("void", "war", 1, "--reason", "In doubt")
    with border_war.writing() as book:
        neighbours.choose(border_war.campaign, {(9, 35): False, (1, 2): True})
    with border_war.writing() as book:
        correct.restore(book, game)
        correct.move(book, game, before=None)
    command("amend", "war", 1, GAME_1.replace("3-1", "4-1"), "--reason", "Miscounted")
    border_war.holds("Ramos 1 9 35; von Schill 2")


@pytest.mark.parametrize("is_void", [False, True])
def test_an_amended_stake_must_be_on_the_border(border_war, is_void):
    border_war.play(GAME_1)
    if is_void:
        command("void", "war", 1, "--reason", "In doubt")
    with pytest.raises(CommandError, match="stake-not-on-border"):
        command("amend", "war", 1, GAME_1.replace("#35", "#1"), "--reason", "Misheard")


def test_a_game_off_the_border_can_wait_for_the_one_that_moves_it(border_war):
    second = border_war.dated("Ramos (Jon M, #9) 3-1 von Schill (Emrys, #2), 25ss", MARCH_8)
    off_the_border = border_war.dated(GAME_1.replace("#9", "#2"))
    with border_war.writing() as book:
        refusal = waiting.obstacle(book.cast, off_the_border)
        assert (refusal.code, refusal.field) == ("stake-not-on-border", "b_stake")
        assert (
            waiting.likely_cause(book.cast, off_the_border)
            == "A game that moved the border may not be recorded yet."
        )
        kept = waiting.keep(book, second)
        assert waiting.now_legal(book.cast, [kept]) == []
    border_war.play(GAME_1)
    assert waiting.now_legal(Cast(border_war.campaign), [kept]) == [kept]


def test_only_the_borders_rule_reads_the_borders():
    def queries(rules, slug):
        club = club_with(rules, slug=slug)
        with CaptureQueriesContext(connection) as captured:
            club.play(GAME_1)
        return len(captured), sum("territories_border" in query["sql"] for query in captured)

    usual, _ = queries("", "first")
    assert (
        queries("", "usual")
        == queries("unclaimed=anyone last_stand=yes friendlies=yes", "kind")
        == (usual, 0)
    )
    assert queries("borders=yes", "borders") == (usual + 1, 1)


def test_a_history_imports_again_in_bulk(client, tmp_path):
    rules, opening = "last_stand=yes friendlies=yes unclaimed=landless", "Ramos 35; Lilith 12; nobody 8 9"
    club = club_with(rules, opening)
    for line in (
        "Pandora (Ann) 2-1 von Schill (Emrys), 25ss",
        "Pandora (Ann) 1-2 von Schill (Emrys, #9), 25ss",
        GAME_1,
        "Pandora (Ann, #8) 3-0 Lilith (Sam, #12), 25ss",
    ):
        club.play(line)
    club.holds("Ramos 35; von Schill 9*; Lilith 12*; Pandora 8")
    download = client.get(club.url("history"), {"export": "csv", "decrees": "yes"})
    (file := tmp_path / "history.csv").write_bytes(download.getvalue())
    copy = club_with(rules, opening, slug="copy")
    command("import_results", "copy", file)
    assert copy.holdings() == club.holdings()
    assert shown("encounters", slug="copy") == shown("encounters")


def test_the_ledger_refuses_rules_that_cannot_be():
    with pytest.raises(Refusal, match="unclaimed cannot be"):
        change(club_with(""), MARCH_1, LAST_STAND._replace(unclaimed="all"))
