"""A campaign's last day, and the front page of one that is closed."""

import datetime as dt
import io
from functools import partial

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.models import Campaign
from campaign.services.perform import perform
from encounters.archive.services import import_campaign
from encounters.archive.write import write_archive
from encounters.ledger import decrees, people
from encounters.models import FinalFigures
from encounters.presenters.countdown import Countdown
from encounters.presenters.ending import Ending
from encounters.presenters.honours import HonourFigures, honours
from encounters.presenters.moment import Moment
from encounters.rules.presets import LAND_GRAB
from encounters.rules.values import Act, Decree
from tests.support.battle_reports import write_report
from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_8, Club, command, confirmed, text
from tests.support.notices import post_notice
from tests.support.published import site_of

SETTINGS = {
    "name": "War",
    "slug": "war",
    "time_zone": "Europe/London",
    "visibility": "public",
    "confirmation": "organiser",
}


def ends_in(club, days):
    club.campaign.last_day = club.campaign.today() + dt.timedelta(days)
    club.campaign.save()


def closed_page(club, organiser):
    organiser.post(club.url("close"))
    club.campaign.refresh_from_db()
    return text(organiser.get(club.url("overview")))


def titles(club):
    return {each.title: [who.name for who in each.winners] for each in honours(Moment.today(club.campaign))}


def test_the_owner_sets_and_clears_the_last_day(club, organiser):
    assert "Last day" not in text(organiser.get(club.url("overview")))
    organiser.post(club.url("settings"), SETTINGS | {"last_day": "2999-03-01"})
    assert "Last day: Fri 1 Mar 2999" in text(organiser.get(club.url("overview")))
    organiser.post(club.url("settings"), SETTINGS | {"last_day": ""})
    assert "Last day" not in text(organiser.get(club.url("overview")))


@pytest.mark.parametrize(
    ("typed", "fault"), [("03/04/2027", "Enter a date like"), ("0027-03-04", "Check the year")]
)
def test_a_last_day_that_cannot_be_meant_is_refused(club, organiser, typed, fault):
    assert fault in text(organiser.post(club.url("settings"), SETTINGS | {"last_day": typed}))
    assert Campaign.objects.get().last_day is None


@pytest.mark.parametrize(
    ("days", "words"), [(12, "12 days to go"), (1, "1 day to go"), (0, "Ends today"), (-1, "Time is up")]
)
def test_the_countdown_and_the_call_to_close(club, organiser, days, words):
    ends_in(club, days)
    overview = text(organiser.get(club.url("overview")))
    assert words in overview
    assert ("1 thing to settle" in overview) == (days < 0)
    for page in ("todo", "organise"):
        assert ("Close the campaign Its last day was" in text(organiser.get(club.url(page)))) == (days < 0)


def test_the_countdown_follows_the_campaigns_own_midnight(club, monkeypatch):
    club.campaign.time_zone, club.campaign.last_day = "Pacific/Auckland", dt.date(2030, 1, 10)
    club.campaign.save()
    for hour, words in ((10, "1 day to go"), (11, "Ends today")):
        monkeypatch.setattr(timezone, "now", partial(dt.datetime, 2030, 1, 9, hour, 30, tzinfo=dt.UTC))
        assert str(Countdown.of(club.campaign)) == words


def test_closing_ends_the_countdown_and_the_next_season_has_none(club, organiser):
    ends_in(club, -1)
    assert "Last day" not in closed_page(club, organiser)
    assert "Nothing is waiting" in text(organiser.get(club.url("todo")))
    organiser.post(club.url("next-season"), {"name": "War II", "time_zone": "UTC", "land": "carry"})
    assert Campaign.objects.get(slug="war-ii").last_day is None


def test_a_published_site_gives_the_date_and_no_count(club):
    ends_in(club, 12)
    overview = site_of(club)["index.html"].decode()
    assert "Last day" in overview and "to go" not in overview


def test_a_closed_campaign_opens_on_its_champion_then_the_table_and_honours(club, organiser):
    club.play(GAME_1)
    page = closed_page(club, organiser)
    assert "Champion Ra Ramos played by Jon M 66.67% control 1 won, 0 drawn, 0 lost" in page
    assert "Ahead of Lilith by 1 territory." in page and "after 1 game." in page
    places = [page.index(words) for words in ("Champion", "Final standings", "Honours", "The final map")]
    assert places == sorted(places)
    assert "Pandora" not in page[places[1] : places[2]], "she neither played nor held land"


def test_masters_who_are_level_are_joint_champions(club, organiser):
    club.play(DRAW)
    with club.writing() as book:
        decrees.issue(book, MARCH_8, [Decree(Act.RELEASE, 12)], "Flood")
    page = closed_page(club, organiser)
    assert "Joint champions" in page and "2 Masters are level" in page
    assert "Ramos played by Jon M" in page and "von Schill played by Emrys" in page


def test_four_who_are_level_are_no_champions(db):
    club = Club("Ramos 35; von Schill 9; Lilith 12; Pandora 1")
    club.play(DRAW)
    club.play("Lilith (Sam, #12) 1-1 Pandora (Alex, #1), 25ss")
    club.campaign.closed_on = MARCH_8
    ending = Ending(Moment.today(club.campaign))
    assert (ending.title, ending.champions) == ("No champion", [])
    assert str(ending.verdict) == "4 Masters are level on land, wins and VP difference."


def test_a_campaign_without_a_game_has_no_champion_and_no_honours(club, organiser):
    page = closed_page(club, organiser)
    assert "No champion No game was played." in page and "Honours" not in page


def test_a_victor_is_the_champion(club, organiser):
    club.play(GAME_1)
    club.play("Ramos (Jon M, #9) 2-0 Lilith (Sam, #12), 25ss")
    assert "Ramos has won the campaign, with 100% of the map." in closed_page(club, organiser)


@pytest.mark.parametrize(("land", "champion"), [(None, "Ramos"), (Act.RELEASE, "Lilith")])
def test_a_retired_leader_is_champion_only_with_their_land(club, organiser, land, champion):
    club.play(GAME_1)
    with club.writing() as book:
        people.retire(book, club.masters["Ramos"], MARCH_8, land, None, "Moved away")
    page = closed_page(club, organiser)
    assert [each.standing.master.name for each in Ending(Moment.today(club.campaign)).champions] == [champion]
    assert ("Retired on 8 March 2021, and still top" in page) == (champion == "Ramos")


def test_an_open_campaign_has_a_leader_and_no_champion(club):
    club.both_games()
    ending = Ending(Moment.today(club.campaign))
    assert (ending.title, ending.is_over) == ("Leading so far", False)


def test_an_honour_that_many_share_is_left_out(db):
    club = Club("Ramos 35 2; von Schill 9 3; Lilith 12 4; Pandora 1 5")
    club.play(GAME_1)
    club.play("Lilith (Sam, #12) 1-1 Pandora (Alex, #1), 25ss", MARCH_8)
    # All four played once and have held land throughout, and four territories were each staked once.
    assert titles(club) == {"Largest realm": ["Ramos"], "Most wins": ["Ramos"], "Most captures": ["Ramos"]}


def test_a_prize_that_is_won_counts_as_a_capture(db):
    club = Club("Ramos 35; von Schill 2; Lilith 12; nobody 8 9", rules=LAND_GRAB.rules)
    club.play("Ramos (Jon M, #8) 3-1 von Schill (Emrys, #9), 25ss")
    club.play("Lilith (Sam, #12) 3-1 von Schill (Emrys, #2), 25ss")
    assert titles(club)["Most captures"] == ["Ramos"]


def test_a_closed_overview_reads_its_honours_without_the_ledger(club, organiser, client):
    club.both_games()
    closed_page(club, organiser)
    with CaptureQueriesContext(connection) as queries:
        assert "Most captures Lilith and Ramos 1 capture" in text(client.get(club.url("overview")))
    assert not [query for query in queries if "COUNT(" in query["sql"] and "GROUP BY" in query["sql"]]
    assert HonourFigures.kept(club.campaign) == HonourFigures.worked_out(Moment.today(club.campaign).cast)


def test_honours_follow_a_correction_between_two_closings(club, organiser):
    club.both_games()
    closed_page(club, organiser)
    organiser.post(club.url("reopen"))
    confirmed(organiser, club.url("void-encounter", 2))
    assert "Most captures Ramos 1 capture" in closed_page(club, organiser)


def test_a_campaign_closed_by_an_earlier_release_still_has_its_honours(club, organiser):
    club.both_games()
    closed_page(club, organiser)
    kept = titles(club)
    FinalFigures.objects.all().delete()
    assert titles(club) == kept != {}


def test_an_imported_archive_keeps_its_last_day_awards_and_honours(club, organiser):
    club.both_games()
    ends_in(club, 3)
    club.campaign.awards.create(title="Best painted", player=club.campaign.players.get(name="Sam"))
    closed_page(club, organiser)
    write_archive(club.campaign, file := io.BytesIO())
    perform(lambda writer: import_campaign(writer, "war.zip", file, "copy"), None, "a test")
    copy = Campaign.objects.get(slug="copy")
    assert copy.last_day == club.campaign.last_day and HonourFigures.kept(copy)
    assert copy.awards.get().player == copy.players.get(name="Sam")


def test_verify_finds_and_mends_stored_honours_that_are_wrong(club, organiser, client):
    club.both_games()
    closed_page(club, organiser)
    command("verify", "war")
    stored = FinalFigures.objects.get()
    stored.figures["captures"] = {club.masters["Pandora"].pk: 9}
    stored.save()
    with pytest.raises(CommandError, match="The stored honours differ from the ledger"):
        command("verify", "war")
    command("verify", "war", "--repair")
    assert HonourFigures.kept(club.campaign)
    assert "Most captures Lilith and Ramos 1 capture" in text(client.get(club.url("overview")))


def test_news_in_a_closed_campaign_does_not_read_the_ledger_again(club, organiser, monkeypatch):
    club.both_games()
    closed_page(club, organiser)
    kept = HonourFigures.kept(club.campaign)
    monkeypatch.setattr(HonourFigures, "worked_out", None)
    post_notice(club)
    write_report(club, "Emrys")
    assert HonourFigures.kept(club.campaign) == kept is not None


def test_a_very_long_campaign_keeps_some_honours_for_its_close(club, organiser, monkeypatch):
    monkeypatch.setattr("encounters.presenters.ending.MOST_GAMES_TO_READ", 1)
    club.play(GAME_1)
    assert "Most captures" in text(organiser.get(club.url("story-end")))
    club.play(GAME_2, MARCH_8)
    with monkeypatch.context() as patch:
        patch.setattr(HonourFigures, "worked_out", None)
        page = text(organiser.get(club.url("story-end")))
    assert "Largest realm" in page and "The rest are given when" in page and "Most captures" not in page
    closed_page(club, organiser)
    page = text(organiser.get(club.url("story-end")))
    assert "Most captures" in page and "The rest are given when" not in page
