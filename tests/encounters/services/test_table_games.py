"""A game finds its table whichever door it comes in by, and leaves it when it is no longer that game."""

from functools import partial

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.services.outcome import Outcome
from campaign.services.perform import perform
from encounters.services import correct
from encounters.services.correct import EntryNumber
from encounters.services.ledger_change import NO_TERMS
from encounters.services.night_follow_ups import match_tables_and_games
from encounters.services.player_reports import report_game
from encounters.services.record import IfRepeat, record_game
from tests.encounters.services.test_every_door import Doors
from tests.support.club import DRAW, GAME_1, MARCH_1, MARCH_8
from tests.support.tables import night_of

FIRST = EntryNumber("encounter", 1)


@pytest.fixture
def night(club):
    return night_of(club, "von Schill/Emrys v Ramos/Jon M", "Lilith/Sam v Pandora/Priya")


def games_at(night):
    return list(night.tables.values_list("entry__number", flat=True))


def do(club, service, **values):
    return perform(partial(service, **values), club.campaign, "a test").outcome


@pytest.mark.parametrize("door", ["page", "admin", "api", "command", "import"])
def test_by_any_door(club, night, admin_client, file, door):
    getattr(Doors(club, admin_client, file), f"record_{door}")(GAME_1)
    assert games_at(night) == [1, None]


def test_by_a_report_that_counts_at_once(club, night):
    club.campaign.confirmation = "nobody"
    club.campaign.save()
    reporter = club.campaign.players.get(name="Emrys")
    do(club, report_game, game=club.dated(GAME_1), player_id=reporter.pk, if_repeat=IfRepeat.WARN)
    assert games_at(night) == [1, None]


@pytest.mark.parametrize(
    ("line", "date", "found"),
    [
        (GAME_1, MARCH_8, None),
        ("Ramos (Jon M, #35) 3-1 Lilith (Sam, #12), 25ss", MARCH_1, None),
        ("Ramos (Alex, #35) 3-1 von Schill (Emrys, #9), 25ss", MARCH_1, 1),
        ("Ramos (Jon M, #35) 3-1 Lilith (Emrys, #12), 25ss", MARCH_1, 1),
    ],
)
def test_it_needs_the_day_and_both_masters_or_both_players(club, night, line, date, found):
    do(club, record_game, game=club.dated(line, date))
    assert games_at(night) == [found, None]


def test_shared_masters_are_told_apart_by_their_players(club):
    night = night_of(club, "Ramos/Mo v von Schill/Alex", "Ramos/Jon M v von Schill/Emrys")
    do(club, record_game, game=club.dated(DRAW))
    assert games_at(night) == [None, 1]


def test_voiding_restoring_and_amending(club, night):
    do(club, record_game, game=club.dated(GAME_1))
    for service, values, found in (
        (correct.void, {"which": FIRST}, None),
        (correct.restore, {"which": FIRST}, 1),
        (correct.amend_game, {"number": 1, "game": club.dated(DRAW)}, 1),
        (correct.amend_game, {"number": 1, "game": club.dated(DRAW, MARCH_8)}, None),
        (correct.amend_game, {"number": 1, "game": club.dated(DRAW)}, 1),
    ):
        do(club, service, terms=NO_TERMS, **values)
        assert games_at(night) == [found, None]


def test_a_game_amended_into_another_tables_moves_there(club, night):
    do(club, record_game, game=club.dated(GAME_1))
    other = club.dated("Lilith (Sam, #12) 1-0 Pandora (Priya, landless), 25ss")
    do(club, correct.amend_game, number=1, game=other, terms=NO_TERMS)
    assert games_at(night) == [None, 1]


def test_a_rematch_takes_the_table_only_once_the_first_game_is_voided(club, night):
    for _ in range(2):
        do(club, record_game, game=club.dated(DRAW))
    assert games_at(night) == [1, None]
    do(club, correct.void, which=FIRST, terms=NO_TERMS)
    assert games_at(night) == [2, None]


def test_undoing_a_game_frees_its_table(club, night, organiser):
    do(club, record_game, game=club.dated(GAME_1))
    organiser.post(club.url("undo", 1))
    assert (club.game(1).void, games_at(night)) == (True, [None, None])


def test_the_first_night_finds_a_game_that_was_recorded_before_it(club):
    club.play(GAME_1)

    def plan(writer):
        return Outcome(pk=night_of(club, "Ramos/Jon M v von Schill/Emrys").pk)

    assert games_at(club.campaign.nights.get(pk=do(club, plan).pk)) == [1]


def test_play_in_a_campaign_without_nights_costs_no_query(club):
    def nothing(writer):
        writer.affects_play = True
        with CaptureQueriesContext(connection) as queries:
            match_tables_and_games(writer, Outcome())
        return Outcome(pk=len(queries))

    assert perform(nothing, club.campaign, "a test").outcome.pk == 0
