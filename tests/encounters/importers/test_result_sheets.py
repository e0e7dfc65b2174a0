"""Results in sheets: which rows are games, which way they run, and what a mended row keeps."""

import datetime as dt

import pytest
from django.core.management import CommandError

from campaign.source import Source
from encounters.importers import results
from encounters.importers.reading import Choices
from encounters.ledger.cast import Cast
from encounters.rules.report import printed
from tests.support.club import GAME_1, GAME_2, OPENING, command, hidden
from tests.support.club import text as text_of
from tests.support.spreadsheets import HEADER, Tab, delimited, game, pasted, xlsx_of

csv = delimited()
SECOND = ["Ramos", "Jon M", "9", "0-2", "Lilith", "Sam", "12", "25"]
AFTER_BOTH = "Lilith 9 12; Ramos 35"


def planned(club, data, **choices):
    source = Source("file", data if isinstance(data, bytes) else data.encode())
    with club.writing() as book:
        return results.plan(book, source, results.table_in(source), Choices(**choices))


def games(club, plan):
    assert [str(problem) for problem in plan.problems] == []
    names = Cast(club.campaign).names
    return [(str(new.accepted.game.date), printed(new.accepted.game.report, names)) for new in plan.new]


def said(plan):
    return "\n".join(plan.said())


def test_fixtures_and_totals_are_passed_over_and_listed(club):
    fixture = ["2999-03-08", "Lilith", "Sam", "", "v", "Ramos", "Jon M", "", "25"]
    plan = planned(club, csv([HEADER, ["Spring"], game(), fixture, ["Total", "", "", "", "3"]]))
    assert games(club, plan) == [("2021-03-01", GAME_1)]
    assert [tuple(row) for row in plan.reading.passed_over] == [
        (2, '"Spring", a heading'),
        (4, "Lilith v Ramos, a fixture with no score"),
        (5, "a total"),
    ]
    assert plan.reading.mendable == {4: "Lilith (Sam) ?-? Ramos (Jon M), 25ss"}


@pytest.mark.parametrize(
    "row", ["Ramos,Jon,,3,Lilith,Sam,,,", "Ramos,Jon,35,,Lilith,Sam,12,,", "Ramos,Jon,,,Lilith,Sam,,,Lilith"]
)
def test_a_game_with_any_sign_of_play_needs_its_score(club, file, row):
    text = f"Master,Player,Stake,VP,Master,Player,Stake,VP,Conceded\n{row}"
    with pytest.raises(CommandError, match='row 2, column "VP": It is empty'):
        command("import_results", "war", file(text), "--soulstones", 25)
    club.holds(OPENING)


@pytest.mark.parametrize(
    "rows",
    [
        [HEADER, ["2021-03-08", *SECOND], game()],
        [HEADER, ["2021-03-01 1:05 PM", *SECOND], game("2021-03-01 11:30 AM")],
        [["Game #", *HEADER], ["2", "2021-03-01", *SECOND], ["1", *game()]],
    ],
    ids=["dates", "times", "numbers"],
)
def test_a_sheet_that_runs_newest_first_is_read_from_the_bottom(club, file, rows):
    assert "read from the bottom" in command("import_results", "war", file(csv(rows)))
    club.holds(AFTER_BOTH)


def test_a_total_may_have_its_label_anywhere_and_a_remark(club):
    plan = planned(
        club, csv([[*HEADER, "Notes"], game(), ["", "", "", "", "3", "Totals:", "", "", "25", "checked"]])
    )
    assert games(club, plan) == [("2021-03-01", GAME_1)]
    assert [tuple(row) for row in plan.reading.passed_over] == [(3, "a total")]


def test_a_row_is_mended_on_the_page(club, organiser):
    url = club.url("import-results")
    pasted_text = pasted([[*HEADER, "Notes"], [*game("17/03/2021", "3-"), "Close"]]).decode()
    review = organiser.post(url, {"pasted": pasted_text})
    assert "Ramos (Jon M, #35) ?-? von Schill (Emrys, #9), 25ss" in text_of(review)
    mended = {"mend-2": GAME_1.removesuffix(", 25ss")}
    for button in ({}, {"save": ""}):
        # Without "assigned", the columns are found again and need not be sent.
        carried = {name: value for name, value in hidden(review).items() if name != "assigned"}
        review = organiser.post(url, {**carried, **mended, **button})
    stored = club.game(1)
    assert (stored.date, stored.soulstones, stored.notes) == (dt.date(2021, 3, 17), 25, "Close")


def test_what_formulas_give_in_the_winner_and_void_columns(club):
    fixture = ["2021-03-08", "Lilith", "Sam", "", "", "Ramos", "Jon M", "", "25", "Draw"]
    rows = [[*HEADER, "Winner", "Void"], [*game(), "", "✔️"], [*game(), "", "#REF!"], fixture]
    plan = planned(club, csv(rows))
    assert [row.line for row in plan.reading.passed_over] == [2, 4]
    assert [problem.place for problem in plan.problems] == ['row 3, column "Void"']


def test_leaving_out_the_newest_row_does_not_turn_the_sheet_over(club):
    plan = planned(club, csv([HEADER, game("2021-03-08"), ["2021-03-01", *SECOND], game()]), left_out={2})
    assert plan.reading.mendable == {2: GAME_1}
    assert games(club, plan) == [("2021-03-01", GAME_1), ("2021-03-01", GAME_2)]


@pytest.mark.parametrize(
    "text",
    [
        "Winner,Winning player,Winner's stake,Loser,Losing player,Loser stake,Score\nRamos,Jon M,35,von Schill,Emrys,9,3-1",
        "Loser,Player,Stake,VP,Winner,Player,Stake,VP\nvon Schill,Emrys,9,1,Ramos,Jon M,35,3",
        "Winner,Loser,Winning Master,Losing Master,Stake (winner),Stake (loser),Score,Score\n"
        "Jon M,Emrys,Ramos,von Schill,35,9,3,1",
    ],
)
def test_winner_and_loser_columns(club, text):
    plan = planned(club, text, soulstones=25, date=dt.date(2021, 3, 1))
    assert games(club, plan) == [("2021-03-01", GAME_1)]
    assert "the winner is each game's first side" in said(plan)


def test_a_winner_with_fewer_vp_is_refused_unless_the_loser_conceded(club):
    header = "Winner,Player,Stake,Loser,Player,Stake,Score,Size,Conceded\n"
    [problem] = planned(club, f"{header}Ramos,Jon M,35,von Schill,Emrys,9,1-3,25,").problems
    assert "Ramos is given as the winner, but has fewer VP" in str(problem)
    [(_, line)] = games(club, planned(club, f"{header}Ramos,Jon M,35,von Schill,Emrys,9,1-3,25,yes"))
    assert line.endswith("von Schill conceded")
    assert "read as a draw" in said(planned(club, f"{header}Ramos,Jon M,35,von Schill,Emrys,9,2-2,25,"))


@pytest.mark.parametrize("save", [csv, delimited(";"), pasted, lambda rows: xlsx_of(Tab("Log", rows))])
@pytest.mark.parametrize("header", [["Sent", "From", "What happened?"], ["Date", "Player", "Notes"], None])
def test_a_column_of_report_lines_is_found_under_any_header(club, save, header):
    if header is None and save(["ab"]) == b"a;b\n":
        header = ["Date", "By", "Result"]  # With no header and no quotes, such a text is a list.
    rows = [
        ["2021-03-01", "Sam", "Who is in (or out) tonight?"],
        ["2021-03-01", "Jon", f"Good game!\n{GAME_1}"],
        ["2021-03-02", "Jon", f"~~{GAME_2}~~"],
        ["2021-03-08", "Sam", GAME_2],
    ]
    plan = planned(club, save([header, *rows] if header else rows))
    assert games(club, plan) == [("2021-03-01", GAME_1), ("2021-03-08", GAME_2)]
    assert [text[:6] for _, text in plan.reading.passed_over] == ["Who is", "Good g", "~~Ramo"]
    assert "as report lines" in said(plan)


def test_one_cell_may_hold_a_whole_night(club):
    plan = planned(club, csv([["Date", "Games"], ["2021-03-01", f"{GAME_1}\n{GAME_2}"]]))
    assert games(club, plan) == [("2021-03-01", GAME_1), ("2021-03-01", GAME_2)]


@pytest.mark.parametrize(
    "text",
    [
        "17/03/2021, 21:14 - Jon: Ramos (Jon #35) 3-1 von Schill (Emrys #9) 25ss",
        f"Results\n1.\t{GAME_1}\n2.\t{GAME_2}",
        f'Hello, all\n"{GAME_1}"\n{GAME_2}',
        f"No, report, when\n{GAME_1}",
    ],
)
def test_a_chat_or_a_list_is_not_taken_for_a_table(text):
    assert results.table_in(Source("paste", text.encode())) is None


def test_a_heading_row_dates_the_games_under_it(club):
    rows = [["1 March 2021"], HEADER[1:], ["Round 1"], game()[1:], ["Week 2: 8. März 2021"], SECOND]
    plan = planned(club, csv(rows))
    assert games(club, plan) == [("2021-03-01", GAME_1), ("2021-03-08", GAME_2)]
    assert "Dated rows 4 and 6 by the heading above." in said(plan)


@pytest.mark.parametrize("heading", ["Week 2", "31 February 2021", "Moved to 8 March 2021", "8 March"])
def test_a_heading_that_cannot_be_read_passes_on_no_date(club, heading):
    [problem] = planned(club, csv([HEADER[1:], ["1 March 2021"], game()[1:], [heading], SECOND])).problems
    assert str(problem).startswith("row 5: It has no date, and row 4 above it cannot be read as one.")


def test_a_stamp_is_moved_into_the_campaigns_zone(club):
    plan = planned(club, csv([HEADER, game("2021/03/02 12:14:02 AM GMT+1")]))
    assert games(club, plan) == [("2021-03-01", GAME_1)]
    assert "another zone" in said(plan)


def test_a_forms_timestamp_gives_way_to_the_day_played(club):
    rows = [["Timestamp", "When did you play?", *HEADER[1:]], ["2021/03/05 9:14:02 PM GMT", *game()]]
    plan = planned(club, csv(rows))
    assert games(club, plan) == [("2021-03-01", GAME_1)]
    assert 'Read the column "When did you play?" as the date played.' in said(plan)


def test_a_year_is_assumed_only_where_no_date_has_one(club):
    assert "no year" in said(planned(club, csv([HEADER, game("1 Mar")])))
    [problem] = planned(club, csv([HEADER, game(), ["8 Mar", *SECOND]])).problems
    assert "Add the year" in str(problem)


def test_a_mended_row_keeps_its_date_and_its_other_cells(club):
    rows = [[*HEADER, "Notes", "Rematch"], [*game("17/03/2021", "3-?"), "Close", "yes"]]
    plan = planned(club, csv(rows), mended={2: GAME_1.removesuffix(", 25ss")}, soulstones=50)
    assert games(club, plan) == [("2021-03-17", GAME_1)]
    assert (plan.new[0].found.report.notes, plan.new[0].found.rematch) == ("Close", True)


def test_a_concession_is_offered_in_the_line_and_can_be_taken_out_of_it(club):
    data = csv([[*HEADER, "Conceded"], [*game(score="3-"), "b"]])
    assert planned(club, data).reading.found[0].text.endswith("25ss, von Schill conceded")
    plan = planned(club, data, mended={2: GAME_1})
    assert games(club, plan) == [("2021-03-01", GAME_1)]
    assert 'Mended row 2 without what it has under "Conceded".' in said(plan)


def test_a_mended_line_overrules_the_cells_and_drops_one_that_is_lost(club):
    rows = [[*HEADER, "Notes"], [*game("soon"), "#REF!"]]
    line = GAME_1.replace("25ss", "35ss")
    plan = planned(club, csv(rows), mended={2: f"2 March 2021 {line}"})
    assert games(club, plan) == [("2021-03-02", line)]
    assert 'Mended row 2 without what it has under "Notes".' in said(plan)


def test_a_faulty_row_is_offered_as_a_line_and_is_not_mended_by_sending_that_back(club):
    data = csv([[*HEADER, "Winner"], [*game(), "von Schill"]])
    [found] = planned(club, data).reading.found
    assert found.text == GAME_1
    [problem] = planned(club, data, mended={2: found.text}).problems
    assert "the score says otherwise" in str(problem)


def with_second_game_marked(header, cell):
    return csv([[*HEADER, header], [*game(), ""], ["2021-03-02", *SECOND, cell]])


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Status", "Not played"),
        ("Status", "Scheduled"),
        ("Remark", "❌ CANCELLED - Sam ill"),
        ("Table", "Postponed to May"),
        ("Played?", "FALSE"),
        ("Cancelled", "x"),
        ("Void", "void"),
        ("Winner", "Cancelled"),
        ("Notes", "Game was called off."),
    ],
)
def test_a_game_that_is_marked_as_not_played_is_passed_over(club, header, cell):
    plan = planned(club, with_second_game_marked(header, cell))
    assert games(club, plan) == [("2021-03-01", GAME_1)]
    assert "Passed over row 3: marked as not played, whatever the score." in plan.reading.notes
    assert f'Passed over line 3: Ramos v Lilith, marked "{cell}" under "{header}"' in said(plan)


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("Status", "Played"),
        ("Status", "Postponed from February"),
        ("Fee", "Pending"),
        ("MVP", "Void Wretch"),
        ("Played?", "yes"),
        ("Cancelled", "no"),
        ("Notes", "Sam's train was cancelled"),
    ],
)
def test_other_words_beside_a_game_leave_it_played(club, header, cell):
    assert len(games(club, planned(club, with_second_game_marked(header, cell)))) == 2


@pytest.mark.parametrize(("header", "cell"), [("Status", "No show"), ("Notes", "Postponed, then played")])
def test_a_doubtful_mark_is_asked_about_until_it_is_deleted(club, header, cell):
    sheet = with_second_game_marked(header, cell)
    offered = planned(club, sheet).reading.found[1].text
    [problem] = planned(club, sheet, mended={3: offered}).problems
    assert "may not have been played" in str(problem)
    assert len(games(club, planned(club, sheet, mended={3: offered.split(": ")[1]}))) == 2


@pytest.mark.parametrize(("second", "is_far"), [("2022-03-02", True), ("2021-06-02", False)])
def test_a_date_far_from_the_others_gets_a_warning(club, second, is_far):
    sheet = csv([HEADER, game(), [second, *SECOND]])
    assert ("Check the year in row 2: 1 March 2021 is far" in said(planned(club, sheet))) == is_far
    lines = f"2021-03-01 {GAME_1}\n{second} {GAME_2}"
    assert ("Check the year in line 1" in said(planned(club, lines))) == is_far


@pytest.mark.parametrize("around", ["2021-03-01 {}", 'date,report\n2021-03-01,"{}"'])
def test_only_a_retyped_row_is_tagged_as_mended(club, organiser, around):
    content = around.format(GAME_1)
    [found] = planned(club, content).reading.found
    for typed, is_tagged in ((found.text, False), (GAME_1.replace("25ss", "30ss"), True)):
        page = organiser.post(club.url("import-results"), {"pasted": content, f"mend-{found.line}": typed})
        assert (b'"tag">mended' in page.content) == is_tagged


def test_the_page_names_missing_columns_in_plain_words(club, organiser):
    page = organiser.post(club.url("import-results"), {"pasted": "Date,Score,Notes\n2021-03-01,3-1,Close"})
    assert "No column was found for the first Master, the second Master, the first player" in text_of(page)
