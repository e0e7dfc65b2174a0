"""Who may write and remove a battle report, and what becomes of it when its game or its author changes."""

import pytest
from django.test import Client

from campaign import limits
from campaign.refusal import Refusal
from encounters.ledger import correct
from encounters.models import BattleReport, Photo, PhotoFile, Post, Webhook
from encounters.services import roster
from encounters.services.battle_reports import remove_battle_report
from encounters.services.challenges import Actor
from tests.support.battle_reports import new_photo, signed_in, write_report
from tests.support.club import GAME_1, text
from tests.support.nights import do
from tests.support.pressing import press


@pytest.fixture(autouse=True)
def games(club):
    club.both_games()


def form(club, client):
    return client.get(club.url("write-battle-report", 1))


def save(client, page, words):
    return press(page, "Save the report", {"text": words}).send(client, follow=True)


def game_page(club, client):
    return text(client.get(club.url("encounter", 1)))


def test_a_game_without_one_shows_no_trace_to_those_who_cannot_write_it(club, client):
    for reader in (client, signed_in(club, "Sam"), signed_in(club, "nobody")):
        assert "attle report" not in game_page(club, reader)


def test_a_player_writes_one_and_then_edits_it(club, client):
    jon = signed_in(club, "Jon M")
    assert "Write a battle report" in game_page(club, jon)
    page = save(jon, form(club, jon), "A **close** game.")
    assert "A <strong>close</strong> game." in page.content.decode()
    assert "Write a battle report" not in text(page)
    assert press(form(club, jon), "Save the report").data["text"] == ["A **close** game."]
    save(jon, form(club, jon), "A rout.")
    assert "Battle report By Jon M" in game_page(club, client)
    assert "Edit" not in game_page(club, client)
    assert BattleReport.objects.get().text == "A rout."
    assert [line.summary for line in club.campaign.log.all()[:2]] == [
        "Edited a battle report on game 1",
        "Wrote a battle report on game 1",
    ]


def test_each_player_and_the_organisers_have_their_own(club, organiser):
    for writer in (signed_in(club, "Jon M"), signed_in(club, "Emrys", "organiser"), organiser):
        save(writer, form(club, writer), "Mine.")
    assert list(BattleReport.objects.values_list("player__name", flat=True)) == ["Jon M", "Emrys", None]
    assert "By the organiser" in game_page(club, organiser)


@pytest.mark.parametrize("name", ["Sam", "nobody"])
def test_a_member_who_did_not_play_cannot_write(club, name):
    write_report(club, None)
    member, address = signed_in(club, name), club.url("write-battle-report", 1)
    for page in (member.get(address, follow=True), member.post(address, {"text": "Mine now."})):
        assert "Only the two players of game 1, or an organiser" in text(page)
    assert BattleReport.objects.get().text == "A close game."


@pytest.mark.parametrize(("author", "name"), [("Jon M", "Emrys"), ("Jon M", "nobody"), (None, "nobody")])
def test_a_player_cannot_remove_anothers(club, author, name):
    write_report(club, author)
    page = signed_in(club, name).post(club.url("remove-battle-report", 1), {"what": "all"}, follow=True)
    assert "Only its author or an organiser" in text(page)
    with pytest.raises(Refusal, match="Only its author"):
        do(club, remove_battle_report, number=1, actor=Actor())
    assert BattleReport.objects.count() == 1


@pytest.mark.parametrize(("name", "role"), [("Jon M", "player"), ("nobody", "organiser")])
def test_its_author_or_an_organiser_removes_it_with_its_pictures(club, name, role):
    write_report(club, "Jon M", "Rude words.", new_photo())
    client = signed_in(club, name, role)
    page, second_tab = (client.get(club.url("remove-battle-report", 1)) for _ in range(2))
    assert "Removed 1 battle report" in text(press(page, "Remove").send(client, follow=True))
    assert (BattleReport.objects.count(), Photo.objects.count(), PhotoFile.objects.count()) == (0, 0, 0)
    assert "Rude" not in text(client.get(club.url("log")))
    assert "has been removed" in text(press(second_tab, "Remove").send(client, follow=True))


def test_an_organiser_removes_just_one_picture(club, organiser):
    report = write_report(club, "Jon M", "Words.", new_photo(40), new_photo(41))
    page, second_tab = (organiser.get(club.url("remove-battle-report", 1)) for _ in range(2))
    press(page, "Remove", {"what": 1}).send(organiser)
    assert "already been removed" in text(press(second_tab, "Remove", {"what": 1}).send(organiser))
    assert report.photos.get().number == 2
    assert club.campaign.log.first().summary == "Removed a picture from game 1"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (" ", "Write a few words, or add a picture"),
        ("x" * 4001, "at most 4,000 characters"),
        ("a\x07", "U+0007"),
    ],
    ids=["empty", "long", "control"],
)
def test_bad_words_are_refused_and_kept(club, organiser, words, told):
    page = save(organiser, form(club, organiser), words)
    assert told in text(page)
    assert press(page, "Save the report").data["text"] == [words]
    assert not BattleReport.objects.exists()


def test_the_longest_is_taken(club):
    assert len(write_report(club, None, "x" * limits.BATTLE_REPORT).text) == 4000


def test_a_second_tab_asks_before_it_replaces_the_first(club, organiser):
    first, second = form(club, organiser), form(club, organiser)
    save(organiser, first, "First.")
    warned = save(organiser, second, "Second.")
    assert "written or changed since this form was opened" in text(warned)
    assert BattleReport.objects.get().text == "First."
    press(warned, "Save the report").send(organiser)
    assert BattleReport.objects.get().text == "Second."


def test_one_that_was_removed_meanwhile_is_not_put_back_unasked(club):
    write_report(club, "Jon M")
    jon = signed_in(club, "Jon M")
    page = form(club, jon)
    do(club, remove_battle_report, number=1, actor=Actor(is_organiser=True))
    assert "has been removed since" in text(save(jon, page, "Again."))
    assert not BattleReport.objects.exists()


def test_a_void_game_keeps_its_reports_and_takes_no_more(club, organiser):
    write_report(club, "Jon M")
    page = form(club, organiser)
    with club.writing() as book:
        correct.void(book, club.game(1))
    refused = text(save(organiser, page, "Too late."))
    assert "Game 1 is void" in refused
    assert "Too late." in refused
    shown = game_page(club, signed_in(club, "Jon M"))
    assert ("A close game." in shown, "Remove…" in shown, "Edit…" in shown) == (True, True, False)


def test_a_player_who_is_amended_out_of_the_game_can_only_remove_theirs(club):
    write_report(club, "Emrys")
    with club.writing() as book:
        correct.amend(book, club.game(1), club.dated(GAME_1.replace("Emrys", "Sam")))
    shown = game_page(club, signed_in(club, "Emrys"))
    assert ("By Emrys" in shown, "Remove…" in shown, "Edit…" in shown) == (True, True, False)
    assert "Write a battle report" in game_page(club, signed_in(club, "Sam"))


def test_a_closed_campaign_still_takes_one(club):
    club.campaign.closed_on = club.campaign.today()
    club.campaign.save()
    write_report(club, "Jon M")
    assert "A close game." in game_page(club, Client())


def test_it_is_no_news_for_discord_or_the_feed(club, client):
    Webhook.objects.create(campaign=club.campaign, address="https://discord.com/api/webhooks/1/a")
    write_report(club, "Jon M")
    assert not Post.objects.exists()
    assert "battle report" not in text(client.get(club.url("feed")))


def test_merging_players_joins_their_reports_on_one_game(club):
    write_report(club, "Jon M", "One.", new_photo(40))
    write_report(club, "Emrys", "Two.", new_photo(41))
    write_report(club, "Jon M", "Three.", game=2)
    jon, emrys = (club.campaign.players.get(name=name) for name in ("Jon M", "Emrys"))
    do(club, roster.merge_players, player_id=jon.pk, into_id=emrys.pk)
    reports = [(each.player, each.text, each.photos.count()) for each in BattleReport.objects.all()]
    assert reports == [(emrys, "Two.\n\nOne.", 2), (emrys, "Three.", 0)]
    assert emrys.photos.count() == 2
