"""The preview of an import of results."""

import datetime as dt

import pytest

from tests.support.club import DRAW, GAME_1, GAME_2, MARCH_1, hidden, text

MARCH_17, MARCH_24 = dt.date(2021, 3, 17), dt.date(2021, 3, 24)


@pytest.fixture
def send(club, organiser):
    """Sends the page on from a preview, or starts with a paste."""

    def sending(page, fields=None):
        data = {"pasted": page} if isinstance(page, str) else hidden(page)
        return organiser.post(club.url("import-results"), data | (fields or {}))

    return sending


def stored(club, send, page, fields=None):
    assert send(page, {"save": ""} | (fields or {})).status_code == 302
    return [entry.date for entry in club.campaign.entries.all()]


def test_it_is_a_labelled_table_and_says_what_was_assumed(send):
    shown = text(send(f"[01/03/2021, 21:14] Jon: {GAME_1} <attached: 1.jpg>\n[17/03/2021, 21:14] Sam: hi"))
    assert "Row Date First side Score Second side Size Effect" in shown
    assert (
        "1 Mar 2021 Ramos (Jon M) #35 Broken Crypt 3–1 von Schill (Emrys) #9 M&SU Ridley Office 25ss" in shown
    )
    assert "Ramos takes #9 M&SU Ridley Office from von Schill." in shown
    assert 'Dates are read with the day first, as in "17/03/2021": line 1.' in shown
    assert 'Dropped "<attached: 1.jpg>" from the end of line 1.' in shown


@pytest.mark.parametrize(
    "second", ["[24/03/2021, 21:14] Sam: {}", "Sam — 24/03/2021 21:14\n{}", "24 March 2021: {}"]
)
def test_a_retyped_line_keeps_its_date(club, send, second):
    chat = f"[17/03/2021, 21:14] Jon: {GAME_1}\n{second.format(GAME_2.replace('0-2', '0-9'))}"
    line = len(chat.splitlines())
    opened = send(send(chat), {"mend": line})
    assert f'<textarea id="mend-{line}"' in opened.content.decode()
    assert stored(club, send, send(opened, {f"mend-{line}": GAME_2})) == [MARCH_17, MARCH_24]
    assert club.game(2).b_vp == 2


def test_a_report_that_is_retyped_badly_is_a_problem(send):
    again = send(send(f"[17/03/2021, 21:14] Jon: {GAME_1}"), {"mend-1": "Ramos won"})
    assert [found.line for found in again.context["review"].details.faulty] == [1]


def test_a_line_that_is_left_out_still_dates_its_message(club, send):
    chat = f"[17/03/2021, 21:14] Jon: hi\n[24/03/2021, 21:14] Sam: {DRAW}\n{GAME_1}"
    assert stored(club, send, send(send(chat), {"skip-2": "on"}), {"skip-2": "on"}) == [MARCH_24]


@pytest.mark.parametrize(
    ("answer", "date"),
    [
        ({"mend-3": "Sam — 24/03/2021 21:14"}, MARCH_24),
        ({"mend-3": "[24/03/2021, 21:14] Sam: ours"}, MARCH_24),
        ({"mend-3": "24 March 2021"}, MARCH_24),
        ({"skip-3": "on"}, MARCH_17),
    ],
)
def test_an_unreadable_header_can_be_retyped_or_called_chatter(club, send, answer, date):
    first = send(f"Jon — 17/03/2021 21:14\n{GAME_1}\nSam — zzz 21:14\n{GAME_2}")
    assert "3 passed over Sam — zzz 21:14 Mend" in text(first)
    assert stored(club, send, send(first, answer), answer) == [MARCH_17, date]


@pytest.mark.parametrize(("answer", "games"), [("yes", 1), ("no", 2)])
def test_a_repost_is_asked_about(club, send, answer, games):
    first = send(f"2021-03-01 {DRAW}\n2021-03-05 {DRAW}")
    assert "Line 2 has the same players, stakes and score as line 1, 4 days apart" in text(first)
    assert "1 question to answer first." in text(first)
    assert (send(first, {"save": ""}).status_code, club.games()) == (200, 0)
    answered = {"repost-2": answer}
    assert len(stored(club, send, send(first, answered), answered)) == games


def test_a_last_change_is_shown_before_it_is_stored(club, send):
    again = send(send(f"1 March 2021\n{GAME_1}\n{GAME_2}"), {"skip-3": "on", "save": ""})
    assert "Not imported yet" in text(again)
    assert stored(club, send, again, {"skip-3": "on"}) == [MARCH_1]


def test_every_row_of_a_long_file_can_be_reached(club, send):
    lines = [f"2021-03-01 {DRAW.replace('2-2', f'{vp}-{vp}')}" for vp in range(201)]
    later = send(send("\n".join(lines)), {"turn_to": 2})
    assert [game.found.line for game in later.context["review"].details.games] == [201]
    assert len(stored(club, send, later)) == 201
