"""Games that are entered, undone or corrected after others have been built on them."""

import pytest
from django.core.management import call_command

from encounters.ledger import correct, decrees, lapses
from encounters.ledger.cast import Cast
from encounters.rules.values import Act, Decree
from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_1, MARCH_8, REVERSED_1, command, confirmed, text
from tests.support.pressing import press


def preview(organiser, club, line, date=MARCH_1):
    return organiser.post(club.url("record"), {"line": line, "date": date, "preview": ""})


def decree(club, act, territory, master=None, date=MARCH_8):
    with club.writing() as book:
        decrees.issue(book, date, [Decree(act, territory, master and club.masters[master].pk)], "Because")


@pytest.mark.parametrize(
    ("line", "order", "result"),
    [
        (GAME_1, (Act.RELEASE, 9), "is released"),
        (GAME_1, (Act.GRANT, 9, "Lilith"), "passes to Lilith"),
        (DRAW, (Act.UNSALT, 9), "is unsalted"),
    ],
)
def test_a_later_decree_that_overrides_a_game_is_told(club, organiser, file, line, order, result):
    decree(club, *order)
    told = f"On 8 March 2021, decree 1 overrides this game: #9 M&SU Ridley Office {result}."
    assert told in text(preview(organiser, club, line))
    assert told in command("import_results", "war", file(f"{MARCH_1} {line}"))
    assert told in command("amend", "war", 1, line.replace("25ss", "35ss"), "--reason", "Larger")


@pytest.mark.parametrize("order", [(Act.SALT, 9), (Act.GRANT, 9, "Ramos"), (Act.RELEASE, 12)])
def test_a_later_decree_that_leaves_the_capture_alone_is_not(club, organiser, order):
    decree(club, *order)
    assert "overrides" not in text(preview(organiser, club, GAME_1))


def test_an_undone_game_entered_again_is_offered_restore(club, organiser):
    club.play(GAME_1)
    organiser.post(club.url("undo", 1))
    page = preview(organiser, club, GAME_1)
    assert "This is the same as game 1, which is void. Restore it" in text(page)
    assert club.url("restore-encounter", 1) in page.content.decode()
    assert "already in" not in text(page)
    press(page, "Record it").send(organiser)
    club.holds("Ramos 9 35; Lilith 12")
    assert "already in" in text(preview(organiser, club, GAME_1))


def test_an_undone_game_that_is_now_illegal_keeps_both_its_offers(club, organiser):
    club.play(DRAW)
    organiser.post(club.url("undo", 1))
    club.play("Lilith (Sam, #12) 3-1 von Schill (Emrys, #9), 25ss")
    page = text(preview(organiser, club, DRAW))
    assert all(words in page for words in ("which is void", "Put it before game 2", "Keep it as waiting"))


@pytest.mark.parametrize("after_trying_the_earlier_place", [False, True])
def test_a_game_can_wait_though_an_earlier_place_is_offered(club, organiser, after_trying_the_earlier_place):
    club.play("Lilith (Sam, #12) 3-1 von Schill (Emrys, #9), 25ss")
    page = preview(organiser, club, GAME_1)
    if after_trying_the_earlier_place:
        page = press(page, "Put it before game 1").send(organiser)
        assert "lapses" in text(page)
    press(page, "Keep it as waiting").send(organiser)
    assert (club.games(), club.campaign.waiting.count()) == (1, 1)


@pytest.mark.parametrize("meanwhile", ["nothing", "a game goes in first", "the day fills up"])
def test_going_back_returns_a_game_to_its_place(club, organiser, meanwhile):
    first = club.play(GAME_1)
    club.play(GAME_2)
    command("amend", "war", 1, GAME_1, "--date", MARCH_8, "--reason", "Wrong day")
    if meanwhile != "nothing":
        decree(club, Act.UNSALT, 12, date=MARCH_1)
    if meanwhile == "a game goes in first":
        with club.writing() as book:
            correct.move(book, club.campaign.entries.get(kind="decree"), club.game(2))
    confirmed(organiser, club.url("go-back-encounter", 1, first.revisions.get().pk))
    assert (club.campaign.entries.first(), club.lapsed()) == (first, set())
    club.holds("Ramos 35; Lilith 9 12")


def test_a_move_can_be_gone_back_from(club, organiser):
    club.play(GAME_1)
    club.play(GAME_2)
    confirmed(organiser, club.url("move-encounter", 1), {"before": "end"})
    (correction,) = organiser.get(club.url("encounter", 1)).context["corrections"]
    confirmed(organiser, correction.go_back_url)
    assert [entry.number for entry in club.campaign.entries.all()] == [1, 2]


@pytest.fixture
def accepted(club, organiser):
    club.both_games()
    command("amend", "war", 1, REVERSED_1, "--reason", "Swapped")
    confirmed(organiser, club.url("accept", 9))
    assert not open_chains(club)


def open_chains(club):
    return [chain.territory.number for chain in lapses.chains(Cast(club.campaign))]


def test_an_accepted_lapse_can_be_reopened(club, organiser, accepted):
    for page in (club.url("todo"), club.url("encounter", 2)):
        assert club.url("reopen-lapse", 9) in organiser.get(page).content.decode()
    confirmed(organiser, club.url("reopen-lapse", 9))
    assert open_chains(club) == [9]
    assert "No lapse of #9 is accepted" in text(confirmed(organiser, club.url("reopen-lapse", 9)))


def test_the_mark_goes_with_its_lapse_and_hides_no_later_one(club, accepted):
    command("amend", "war", 1, GAME_1, "--reason", "Right after all")
    command("void", "war", 1, "--reason", "Never played")
    assert open_chains(club) == [9]


def test_a_mark_that_an_earlier_release_left_behind_goes_with_an_archive(club, tmp_path):
    club.both_games()
    club.campaign.entries.update(a_accepted=True)
    command("export_campaign", "war", tmp_path / "war.zip")
    call_command("import_campaign", tmp_path / "war.zip", "--slug", "copy", verbosity=0)
    assert "To settle: #9" in command("void", "copy", 1, "--reason", "Never played")


def test_voiding_and_restoring_a_game_keeps_its_lapse_accepted(club, organiser, accepted):
    for step in ("void-encounter", "restore-encounter"):
        confirmed(organiser, club.url(step, 2))
    assert (club.lapsed(), open_chains(club)) == ({(2, 9)}, [])


def test_restore_is_not_offered_for_a_void_game_that_would_read_otherwise(club, organiser):
    club.play(GAME_1)
    command("amend", "war", 1, DRAW, "--reason", "A draw")
    command("void", "war", 1, "--reason", "Never played")
    for page in (preview(organiser, club, GAME_1), preview(organiser, club, DRAW, MARCH_1.replace(day=2))):
        assert ("void" in text(page), "already in" in text(page)) == (False, False)


def test_a_revision_from_archive_version_1_does_not_move_its_game_within_the_day(club, organiser):
    first, second = club.play(GAME_1), club.play(GAME_2)
    command("amend", "war", 2, GAME_2.replace("0-2", "0-3"), "--reason", "Miscounted")
    second.revisions.update(knows_its_place=False, position=first.position)
    confirmed(organiser, club.url("go-back-encounter", 2, second.revisions.get().pk))
    assert [(entry.number, entry.b_vp) for entry in club.campaign.entries.all()] == [(1, 1), (2, 2)]
