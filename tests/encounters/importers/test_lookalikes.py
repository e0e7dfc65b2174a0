"""Words that look like a header, a mark or a total, and rows that look as if they ran newest first."""

import io

import pytest
from django.core.management import CommandError, call_command

from tests.support.club import GAME_1, command
from tests.support.spreadsheets import HEADER, delimited, game

DISCORD = "Jon — 17/03/2021 21:14\n"
WHATSAPP = "18/03/2021, 21:14 - Sam: "
SECOND = ["Ramos", "Jon M", "9", "0-2", "Lilith", "Sam", "12", "25"]
csv = delimited()


def days(club):
    return [entry.date.day for entry in club.campaign.entries.live()]


@pytest.mark.parametrize(
    ("before", "day", "note"),
    [
        (f"{WHATSAPP}hi\nNext night — 24/03/2021 19:30\n", 18, "taken as part of a message: line 3."),
        (f"{WHATSAPP}hi\nClub night — 24/03/2021 19:30\n", 18, "taken as part of a message: line 3."),
        (f"{DISCORD}Zed — 24/03/2021 19:30\n", 24, "taken as a message's header: line 3."),
        ("Week 1 — 24/03/2021 19:30\n", 24, ""),
        (f"{DISCORD}Jon M — well played\nEmrys — 3-1\nJon — so close\n", 17, ""),
        (f"{WHATSAPP}Results\n19:30 - Table 1: ", 18, ""),
        (f"{WHATSAPP}prices\n10.50 - pizza: large\n", 18, ""),
        (f"{WHATSAPP}yesterday: ", 17, '"yesterday" is counted from the day of its message: line 1.'),
        (f"{WHATSAPP}Yesterday's game: ", 17, "is counted from the day of its message"),
        (f"{WHATSAPP}Results from last night\n", 17, "is counted from the day of its message"),
        (f"{WHATSAPP}vorgestern: ", 16, "is counted from the day of its message"),
        (f"{WHATSAPP}Thursday's game: ", 18, ""),
        (f"{WHATSAPP}Tonight: ", 18, ""),
    ],
)
def test_a_game_gets_its_own_day(club, file, before, day, note):
    said = command("import_results", "war", file(before + GAME_1))
    assert days(club) == [day]
    assert note in said


@pytest.mark.parametrize(
    "line",
    [
        "Next night — 24/03/2021 19:30",
        "Pizza order — 18/03/2021 19:30",
        "Zed — 24/03/2021 19:30",
        "Jon — Mar 18",
        "Jon — 18/03",
        "Emrys — Thursday",
        "Emrys — Donnerstag",
        "Emrys — 2 days ago",
        "Sam the Very Great 18/03/2021 21:14",
        "Sam the Very Great Yesterday at 9:14 PM",
    ],
)
def test_what_may_be_a_header_is_asked_about(club, file, line):
    with pytest.raises(CommandError, match=r"line 3: .*[Ll]ine 2"):
        command("import_results", "war", file(f"{DISCORD}{line}\n{GAME_1}\nJon — 20/03/2021 09:00\ngg"))


def test_a_time_alone_from_somebody_known_is_asked_about(club, file):
    with pytest.raises(CommandError, match="Its date is not known: line 2"):
        command("import_results", "war", file(f"{WHATSAPP}hi\n19:30 - Sam: {GAME_1}"))


@pytest.mark.parametrize(
    "before",
    [
        f"{WHATSAPP}Last week: ",
        f"{WHATSAPP}Tuesday's game: ",
        f"{WHATSAPP}Game of 10 March: ",
        "18 March 2021\nYesterday: ",
    ],
)
def test_a_day_that_cannot_be_counted_is_asked_about(club, file, before):
    with pytest.raises(CommandError, match="may mean another day"):
        command("import_results", "war", file(before + GAME_1))


@pytest.mark.parametrize("words", ["<Sam gave up>", "<not played yet>", "<note: void>", "<未完成です>"])
def test_a_players_words_are_no_mark(club, file, words):
    with pytest.raises(CommandError, match="line 1"):
        command("import_results", "war", file(f"{WHATSAPP}{GAME_1} {words}"))


@pytest.mark.parametrize(
    "mark", ["<This message was edited>", "<Anhang: 01.jpg>", "\u200e<Viestiä muokattiin>"]
)
def test_a_dropped_mark_is_quoted(club, file, mark):
    said = command("import_results", "war", file(f"{WHATSAPP}{GAME_1} {mark}"))
    assert f'Dropped "{mark.lstrip(chr(0x200E))}" from the end of line 1.' in said


def test_a_forgotten_game_does_not_turn_a_sheet_over(club, file):
    rows = [
        HEADER,
        game("2021-03-17"),
        ["2021-03-17", *SECOND],
        ["2021-03-16", "Pandora", "Kat", "", "2-3", "Lilith", "Sam", "12", "25"],
    ]
    assert "read from the top" in command("import_results", "war", file(csv(rows)))
    assert [(entry.date.day, entry.a_vp) for entry in club.campaign.entries.live()] == [
        (16, 2),
        (17, 3),
        (17, 0),
    ]


def test_times_on_any_clock_show_which_way_a_sheet_runs(club, file):
    rows = [HEADER, ["17/03/2021 21h14", *SECOND], game("17/03/2021 19h30")]
    assert "read from the bottom" in command("import_results", "war", file(csv(rows)))


def test_a_refusal_says_what_was_assumed(club, file):
    errors = io.StringIO()
    rows = [HEADER, ["2021-03-17", *SECOND], game("2021-03-16", "2-")]
    with pytest.raises(CommandError, match="row 3"):
        call_command("import_results", "war", str(file(csv(rows))), stderr=errors)
    assert "read from the bottom" in errors.getvalue()


def test_a_report_in_a_sheet_that_speaks_of_yesterday_is_asked_about(club, file):
    with pytest.raises(CommandError, match=r"row 2.*may mean another day"):
        command(
            "import_results",
            "war",
            file(csv([["Timestamp", "Report"], ["2021-03-18", f"Yesterday: {GAME_1}"]])),
        )


def test_count_is_a_name(club, file):
    command("import_territories", "war", file("name,number\nCount,3\nTotal,1"))
    command("import_masters", "war", file("name,faction\nCount,\nTotal,"))
    assert list(club.campaign.territories.filter(number__lt=4).values_list("name", flat=True)) == ["Count"]
    assert [master.name for master in club.campaign.masters.filter(name__in=["Count", "Total"])] == ["Count"]
