"""Games that are told or imported twice, and dates that may not be a game's own."""

import datetime as dt

import pytest
from django.core.management import CommandError

from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_1, MARCH_8, command, confirmed, hidden, text

MARCH_17, MARCH_24 = dt.date(2021, 3, 17), dt.date(2021, 3, 24)
STAMP = "17/03/2021, 21:14 - Jon:"
FOUR_ALL = DRAW.replace("2-2", "4-4")


@pytest.fixture
def preview(club, organiser):
    """Pastes a text, and gives any answers."""

    def previewing(pasted, answers=None):
        page = organiser.post(club.url("import-results"), {"pasted": pasted})
        return organiser.post(club.url("import-results"), carried(page) | answers) if answers else page

    return previewing


@pytest.fixture
def store(club, organiser, preview):
    def storing(pasted, answers):
        data = carried(preview(pasted, answers)) | answers | {"save": ""}
        page = organiser.post(club.url("import-results"), data)
        assert page.status_code == 302, text(page)
        return dates_of(club)

    return storing


def carried(page):
    """The page's hidden fields, with a sheet's columns left to be found by their headers."""
    return {name: value for name, value in hidden(page).items() if name != "assigned"}


def dates_of(club):
    return [entry.date for entry in club.campaign.entries.live()]


@pytest.mark.parametrize(
    ("pasted", "answers"),
    [
        (f"{STAMP} {FOUR_ALL}", {"mend-1": DRAW}),
        (f"{STAMP} {DRAW.replace('2-2', '2-')}", {"mend-1": DRAW}),
        (f"{STAMP} {DRAW}", {"mend-1": f"2021-03-01 {DRAW}"}),
        (FOUR_ALL, {"mend-1": DRAW}),
        (
            "date,master_a,player_a,stake_a,vp_a,master_b,player_b,stake_b,vp_b,soulstones\n"
            "2021-03-17,Ramos,Jon M,35,4,von Schill,Emrys,9,4,25",
            {"mend-2": DRAW},
        ),
    ],
    ids=["score", "unreadable", "date", "no dates", "sheet"],
)
def test_a_mended_line_repeats_its_game_until_that_is_undone(
    club, organiser, preview, store, pasted, answers
):
    store(pasted, answers)
    assert "0 new games, 1 repeat." in text(preview(pasted))
    confirmed(organiser, club.url("undo-import", club.game(1).recorded_id))
    assert not club.campaign.submissions.filter(answer__has_key="import").exists()
    assert ", 0 repeats" in text(preview(pasted))


def test_a_mend_is_remembered_in_a_copy_made_from_the_archive(store, file, tmp_path):
    store(f"{STAMP} {FOUR_ALL}", {"mend-1": DRAW})
    command("export_campaign", "war", tmp_path / "war.zip")
    command("import_campaign", tmp_path / "war.zip", "--slug", "copy")
    said = command("import_results", "copy", file(f"{STAMP} {FOUR_ALL}"))
    assert "An earlier import mended line 1 into game 1." in said


def test_the_same_words_on_another_day_are_not_mended(preview, store):
    store(f"17 March 2021\n{FOUR_ALL}", {"mend-2": DRAW})
    assert "1 new game, 0 repeats." in text(preview(f"24 March 2021\n{FOUR_ALL}"))


def test_a_mended_list_with_no_dates_is_known_on_another_day(preview, store):
    pasted = f"{FOUR_ALL}\n{GAME_1}"
    store(pasted, {"mend-1": DRAW, "date": "2021-03-01"})
    assert "0 new games, 2 repeats." in text(preview(pasted))


@pytest.mark.parametrize("heading", ["30/03/2021", "30 March 2021", "Week 3 (30 March 2021)"])
def test_a_heading_later_than_its_message_is_asked_about(preview, store, heading):
    pasted = f"{STAMP} Next club night is\n{heading}\nand tonight:\n{GAME_1}"
    assert "Line 2 names a day after its message was sent" in text(preview(pasted))
    assert store(pasted, {"skip-2": "on"}) == [MARCH_17]


def test_a_heading_that_replaces_a_stamp_is_said(club, file):
    said = command("import_results", "war", file(f"{STAMP} late news\n8 March 2021\n{GAME_1}"))
    assert "in place of the message's own date: line 3." in said
    assert dates_of(club) == [MARCH_8]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Week 1", "Week 2"),
        ("Week 1", "## Week two: revenge"),
        ("Round 1", "Round 2"),
        ("Results", "Next week"),
    ],
)
def test_a_heading_with_no_date_is_asked_about(preview, store, first, second):
    pasted = f"{first} (1 Mar 2021)\n1. {GAME_1}\n{second}\n1. {GAME_2}"
    assert "It is under line 3, a heading with no date" in text(preview(pasted))
    assert store(pasted, {"mend-3": "Week 2 (8 Mar 2021)"}) == [MARCH_1, MARCH_8]


def test_the_rounds_of_one_day_share_its_date(club, file):
    command("import_results", "war", file(f"1 March 2021\nWeek 1\nRound 1\n{GAME_1}\nRound 2\n{GAME_2}"))
    assert dates_of(club) == [MARCH_1, MARCH_1]


@pytest.mark.parametrize(
    "above", ["Week 1 (17 Mar 2021)", "Jon — 17/03/2021 21:14", "Jon, [17.03.2021 21:14]"]
)
def test_a_line_that_dates_a_game_is_not_passed_over(club, file, above):
    said = command("import_results", "war", file(f"{above}\n{GAME_1}\ngood game"))
    assert ("Passed over line 1" in said, "Passed over line 3" in said) == (False, True)


MESSENGER = f"Sam Lee\n{GAME_2}\nMar 24, 2021 9:14:02 pm\nJon Smith\n{GAME_1}\nMar 17, 2021 8:14:02 pm"


def test_stamps_below_their_messages_are_read_and_said(club, file):
    assert "Each stamp is taken to be below its message" in command("import_results", "war", file(MESSENGER))
    assert [club.game(1).a_vp, *dates_of(club)] == [3, MARCH_17, MARCH_24]


@pytest.mark.parametrize(
    "pasted",
    [
        f"{MESSENGER}\nSam Lee\nhello",
        MESSENGER.replace(GAME_2, "hello"),
        f"{GAME_2}\n24 March 2021\n{GAME_1}\n17 March 2021",
    ],
)
def test_dates_that_may_be_above_or_below_are_asked_about(club, file, pasted):
    with pytest.raises(CommandError, match="Each date may belong to the games above it"):
        command("import_results", "war", file(pasted), "--date", "2021-03-01")


@pytest.mark.parametrize(("days", "repost"), [((17, 18), 2), ((18, 17), 1)])
def test_a_reposted_win_is_asked_about(preview, store, days, repost):
    pasted = "\n".join(f"{day}/03/2021, 21:14 - Jon: {GAME_1}" for day in days)
    shown = text(preview(pasted))
    assert ("Told twice?" in shown, "1 question" in shown, "does not hold" in shown) == (True, True, False)
    assert "does not hold" in text(preview(pasted, {f"repost-{repost}": "no"}))
    assert store(pasted, {f"repost-{repost}": "yes"}) == [MARCH_17]


def test_a_command_skips_a_reposted_win_with_a_warning(club, file):
    said = command(
        "import_results", "war", file("\n".join(f"2021-03-{day} {GAME_1}" for day in (17, 18, 19)))
    )
    assert "Skipped line 3: it repeats line 1, 2 days apart." in said
    assert "Warning: The game in line 2 was left out" in said
    assert dates_of(club) == [MARCH_17]


def test_an_illegal_game_is_not_excused_by_its_own_repost(club, file):
    illegal = GAME_1.replace("#9", "#12")
    with pytest.raises(CommandError, match="does not hold"):
        command("import_results", "war", file(f"2021-03-17 {illegal}\n2021-03-18 {illegal}"))
