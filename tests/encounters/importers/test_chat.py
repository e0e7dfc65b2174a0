import datetime as dt

import pytest
from django.core.management import CommandError

from tests.support.club import GAME_1, GAME_2, MARCH_1, MARCH_8, OPENING, command, confirmed, hidden, text
from tests.support.texts import DISCORD, DOCUMENT, WHATSAPP

ANDROID = (
    f"3/1/21, 9:14\u202fPM - Jon: {GAME_1}\n3/8/21, 9:14\u202fPM - Sam: "
    f"{GAME_2}\n3/17/21, 9:00 AM - Sam: <Media omitted>"
)


@pytest.mark.parametrize(
    "chat", [WHATSAPP, ANDROID, DISCORD, DOCUMENT], ids=["iPhone", "Android", "Discord", "document"]
)
def test_results_are_picked_out_and_dated(club, file, chat):
    assert "Passed over line" in command("import_results", "war", file(chat))
    assert [entry.date for entry in club.campaign.entries.all()] == [MARCH_1, MARCH_8]
    club.holds("Ramos 35; Lilith 9 12")
    assert "Recorded 1 game," in command(
        "import_results", "war", file(f"{chat}\n2021-04-01 Pandora (A) 1-0 Ramos (J, #35), 9ss")
    )


def test_discords_yesterday(club, file):
    command("import_results", "war", file(f"Jon — Yesterday at 9:14 PM\n{GAME_1}"))
    assert club.game(1).date == club.campaign.today() - dt.timedelta(1)


@pytest.mark.parametrize(
    ("chat", "cause"),
    [(f"1 March\n{GAME_1}", "Add the year"), (f"2021-03-01 {GAME_1}\n{GAME_2}", "line 2: It has no date")],
)
def test_a_date_is_never_guessed(club, file, chat, cause):
    with pytest.raises(CommandError, match=cause):
        command("import_results", "war", file(chat))


def test_lines_are_mended_left_out_and_aliased_in_the_preview_and_the_import_undone(club, organiser):
    address = club.url("import-results")
    chat = (
        f"2021-03-01\n{GAME_1.replace('Ramos', 'Spider Dad')}\n{GAME_2.replace('0-2', '0-')}\nLilith "
        "(X, #1) 9-9 Nobody (Y, #2), 5ss"
    )
    first = organiser.post(address, {"pasted": chat})
    assert [found.line for found in first.context["review"].details.faulty] == [2, 3, 4]
    assert organiser.post(address, hidden(first) | {"save": ""}).status_code == 200
    mending = {"alias-1": 1, "mend-3": GAME_2, "skip-4": "on"}
    second = organiser.post(address, hidden(first) | mending)
    assert "Lilith takes #9 M&SU Ridley Office from Ramos." in text(second)
    assert "New players: Jon M, Emrys, Sam." in text(second)
    assert (club.games(), club.campaign.masters.get(number=1).aliases) == (0, "")
    organiser.post(address, hidden(second) | mending | {"save": ""})
    club.holds("Ramos 35; Lilith 9 12")
    assert club.campaign.masters.get(number=1).aliases == "Spider Dad"

    confirmed(organiser, club.url("undo-import", club.game(1).recorded_id))
    club.holds(OPENING)
    assert "1 new game, 0 repeats" in text(organiser.post(address, {"pasted": f"2021-03-01 {GAME_1}"}))


@pytest.mark.parametrize(
    "chat",
    [
        f"Jon — 2021-03-01 21:14\n{GAME_1}\nnext game — 7:30\nthanks — see you at 19:30\n{GAME_2}",
        f"2021-03-01, 21:14 - Jon: 24/12/2021 is our party\n{GAME_1}\n2021-03-01, 21:20 - Sam: 1/2 of us are away\n{GAME_2}",
        f"```\nResults for 1 March 2021 at the club\n{GAME_1}\n~~{GAME_1}~~\nWeek 1 (1 March 2021) results\n{GAME_2}\n```",
    ],
)
def test_chatter_never_changes_a_date(club, file, chat):
    command("import_results", "war", file(chat))
    assert [entry.date for entry in club.campaign.entries.all()] == [MARCH_1, MARCH_1]


@pytest.mark.parametrize(
    ("between", "cause"),
    [("Next club night is 17 March 2021", "may not be a heading"), ("Week 2 - 10 March", "Add the year")],
)
def test_a_doubtful_heading_is_asked_about(club, file, between, cause):
    with pytest.raises(CommandError, match=cause):
        command("import_results", "war", file(f"1 March 2021\n{GAME_1}\n{between}\n{GAME_2}"))
