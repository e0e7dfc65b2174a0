"""Chats as each program writes them, and what the importer says or asks about them."""

import datetime as dt
import io
import zipfile

import pytest
from django.core.management import CommandError

from campaign.source import Source
from encounters.importers import chat
from encounters.importers.reading import Choices
from encounters.ledger.cast import Cast
from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_1, command

MARCH_17, MARCH_24 = dt.date(2021, 3, 17), dt.date(2021, 3, 24)
FIRST = f"Jon — 17/03/2021 21:14\n{GAME_1}\n"


def dates_of(club):
    return [entry.date for entry in club.campaign.entries.live()]


@pytest.mark.parametrize(
    "second",
    [
        "24.03.21, 21:14 - Sam (new phone): {} <Diese Nachricht wurde bearbeitet>",
        "\u200e[24/03/2021 à 21:14:02] ~\u202fSam: {} \u200eimage absente",
        "[2021/3/24 下午9:14:02] 山姆: {}",
        "24.3.2021 klo 21.14 - +358 (40) 123-4567: tonight\n{}",
        "24/03/2021, 9:14 p. m. - Sam: IMG-01.jpg (archivo adjunto)\n{}",
        "24/03/2021, 21:14:02: Sam: {}",
        "24/03/2021, 21:14 - {}",
        "Zed\n— 24/03/2021 9:14\n{} (modifié)",
        "Sam - 24/03/2021 21:14\n{}",
        "Sam24/03/2021 21:14\n{}",
        "Sam — 24/03/2021\n{}",
        "[24/03/2021 21:14] zed#0042\n{}",
        "Zed — 24/03/2021 21:14\ngg (edited)\nFriday, 26 March 2021 09:00\n[21:15]\n{}",
        "Zed, [24 Mar 2021 at 21:14:02]:\n[In reply to Jon]\n{}",
        "From: Zed (+447700900123)\nSent: Wed, 24 Mar 2021 21:14:02 +0000\nReceived: Thu, 25 Mar 2021 08:00:00 +0000\n\n{}",
        "Zed (2021-03-24 21:14): {}",
        "Zed — 28/03/2021 21:14\n24. März 2021: {}",
        "[28/03/2021, 21:14] Zed: Results for 24 March 2021\n{}",
        "Zed — 28/03/2021 21:14\nMittwoch, 24. März 2021\n{}",
    ],
)
def test_a_header_is_known_by_its_shape(club, file, second):
    command("import_results", "war", file(FIRST + second.format(GAME_2)))
    assert dates_of(club) == [MARCH_17, MARCH_24]


@pytest.mark.parametrize(
    "header",
    [
        "Zed — Tuesday at 21:14",
        "Sam — 31/02/2021 21:14",
        "Sam — 24/03/2021 2l:14",
        "Sam — ayer por la noche 21:14",
        "Entry fee — 3.50",
        "Zed, [24.xx.2021 21:14]",
        "[zzz, 21:14] Sam: ours",
        "24/0x/2021, 21:14 - Sam: ours",
        "Zed 24/03/2021 21:14",
        "Sent: someday 21:14",
    ],
)
def test_a_header_that_cannot_be_read_lends_no_date(club, file, header):
    with pytest.raises(CommandError, match="line 4: Its date is not known: line 3"):
        command("import_results", "war", file(f"{FIRST}{header}\n{GAME_2}"), "--date", "2021-03-01")
    command("import_results", "war", file(f"{FIRST}{header}\n2021-03-24 {GAME_2}"))
    assert dates_of(club) == [MARCH_17, MARCH_24]


@pytest.mark.parametrize(
    "quote", [f"> {GAME_1}", f">>> he said\n{GAME_1}", f"> Jon — 18/03/2021 21:14\n> {DRAW}"]
)
def test_a_quoted_report_is_passed_over(club, file, quote):
    said = command(
        "import_results",
        "war",
        file(f"{FIRST}Sam — 24/03/2021 09:00\n{quote}\nSam — 24/03/2021 21:14\n{GAME_2}"),
    )
    assert dates_of(club) == [MARCH_17, MARCH_24]
    assert "Passed over line 4: >" in said


def test_a_text_that_is_all_quoted_is_read(club, file):
    command("import_results", "war", file(f"> 1 March 2021\n> {GAME_1}"))
    assert dates_of(club) == [MARCH_1]


def test_wide_punctuation_is_read(club, file):
    command(
        "import_results",
        "war",
        file("2021/3/1 21:14 - 山姆: Ramos（山姆，＃35）3－1 von Schill（Emrys，＃9），25ss"),
    )
    club.holds("Ramos 9 35; Lilith 12")


def test_a_concession_is_not_taken_for_a_mark(club, file):
    command("import_results", "war", file(f"[17/03/2021, 21:14] Jon: {GAME_1} \u200eRamos conceded"))
    assert club.game(1).conceded == "a"


def test_a_date_for_what_is_missing_is_not_today(club, file):
    said = command(
        "import_results", "war", file(f"{GAME_1}\nSam — gestern um 21:14 Uhr\n{GAME_2}"), "--date", MARCH_1
    )
    assert dates_of(club) == [MARCH_1, club.campaign.today() - dt.timedelta(1)]
    assert "takes the date that was given, 1 March 2021: line 1." in said
    assert "are counted from today" in said


def test_a_first_message_with_no_header_is_not_dated_today(club, file):
    with pytest.raises(CommandError, match="line 1: It has no date"):
        command("import_results", "war", file(f"{GAME_1}\nSam — 17/03/2021 21:14\ngg"))


@pytest.mark.parametrize(
    ("today", "expected"),
    [("2021-03-25", ["2020-12-30", "2021-03-24"]), ("2021-03-20", ["2019-12-30", "2020-03-24"])],
)
def test_stamps_with_no_year_stay_in_order(club, monkeypatch, today, expected):
    monkeypatch.setattr(club.campaign, "today", lambda: dt.date.fromisoformat(today))
    source = Source("chat", f"[30/12, 21:14] Jon: {GAME_1}\n[24/03, 21:14] Sam: {GAME_2}".encode())
    reading = chat.read_text(source, Cast(club.campaign), Choices())
    assert [str(found.date.settle("day")) for found in reading.found] == expected


def test_only_stamps_show_the_order_of_stamps(club, file):
    text = f"3/1/21, 9:14 PM - Jon: {GAME_1}\n3/2/21, 9:14 PM - Sam: 24/12/2021 is our party\n"
    with pytest.raises(CommandError, match="could be 3 January 2021 or 1 March 2021"):
        command("import_results", "war", file(text))
    said = command("import_results", "war", file(f"{text}3/17/21, 9:14 PM - Sam: hi"))
    assert 'with the month first, as in "3/17/21": line 1.' in said
    assert dates_of(club) == [MARCH_1]


def test_a_short_year_that_could_come_first_is_mentioned(club, file):
    said = command("import_results", "war", file(f"17/03/21 {GAME_1}\n24/03/21 {GAME_2}"))
    assert "A year of two figures is taken to come last, not first: line 2." in said


def zipped(tmp_path, members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    (tmp_path / "chat.zip").write_bytes(data.getvalue())
    return tmp_path / "chat.zip"


def test_the_chat_is_found_among_a_zips_attachments(club, tmp_path):
    others = {"my list.txt": "Ramos", "your list.txt": "Lilith", "IMG-01.jpg": "\xff"}
    with pytest.raises(CommandError, match="could each be the chat"):
        command("import_results", "war", zipped(tmp_path, others))
    command("import_results", "war", zipped(tmp_path, others | {"WhatsApp-Chat mit Club.txt": FIRST}))
    assert dates_of(club) == [MARCH_17]


@pytest.mark.parametrize(
    ("again", "is_warned"),
    [
        (f"2021-03-08 {DRAW}", True),
        (f"2021-03-09 {DRAW}", False),
        (f"2021-03-04 {DRAW.replace('Emrys', 'Sam')}", False),
    ],
)
def test_a_command_records_a_repost_with_a_warning(club, file, again, is_warned):
    club.play(DRAW)
    assert (
        "is the same as game 1, 7 days apart" in command("import_results", "war", file(again))
    ) == is_warned
    assert club.games() == 2
