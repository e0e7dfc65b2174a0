"""Reading results from a table."""

import re

from campaign import dates, limits, names
from campaign.refusal import Refusal, quoted
from campaign.tabular.layout import Column, Layout
from campaign.tabular.row import NO, YES, Row
from campaign.text import squeeze
from encounters.importers.reading import Choices, Found, PassedOver, Reading
from encounters.ledger.cast import Cast
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import SIDES, outcome

# A score such as 03-01 or 12/03 is what a spreadsheet makes of 3-1 or 12-3 when it takes them for dates.
PADDED_LIKE_A_DATE = re.compile(r"0[0-9][-/][0-9]{2}|[0-9]{2}[-/]0[0-9]")


def _side_columns(name: str, words: str, required: bool = False) -> list[Column]:
    """A column for each side, known by headers such as "Master A", "Master 1", "First Master" and "P1 Master".

    `words` are the column's names, separated by commas. If both are headed alike, the first goes to side a.
    """
    columns = []
    for letter, figure, ordinal in (("a", 1, "first"), ("b", 2, "second")):
        forms = (
            f"{{}} {letter}",
            f"{{}} {figure}",
            f"{letter} {{}}",
            f"{ordinal} {{}}",
            f"p{figure} {{}}",
            "{}",
        )
        headers = [form.format(word) for form in forms for word in words.split(",")]
        columns.append(Column(f"{name}_{letter}", ",".join(headers), required))
    return columns


COLUMNS = (
    Column("date", "played,date played,played on,day,when,timestamp,game date"),
    *_side_columns("master", "master,leader,crew,team,side", required=True),
    *_side_columns("player", "player,played by", required=True),
    *_side_columns("stake", "stake,territory,staked,wager"),
    Column("score", "result,ft,final score,full time"),
    *_side_columns("vp", "vp,vps,victory points,score,points"),
    Column("soulstones", "ss,size,game size,stones,soul stones"),
    Column("conceded", "conceded by,concession,concede,forfeit"),
    Column("notes", "note,comment,comments,remarks"),
    Column("rematch"),
    Column("void", "voided"),
    Column("winner", "won by"),
    # The history's download has these rows among its games.
    Column("decree"),
)


def read_rows(layout: Layout, cast: Cast, choices: Choices) -> Reading:
    """Reads each row as a result. A row that cannot be read is kept, with its problem."""
    columns = set(layout.found.values())
    if "score" in columns and not columns & {"vp_a", "vp_b"}:
        layout.require()
    else:
        layout.require("vp_a", "vp_b")
    reading = Reading(notes=layout.notes())
    zone = cast.campaign.zone
    for row in layout.rows():
        if row.number in choices.left_out:
            continue
        if row.cells.get("decree") and not (row.cells.get("master_a") or row.cells.get("master_b")):
            reading.passed_over.append(PassedOver(row.number, "a decree"))
            continue
        if str(row.cells.get("void", "")).lower() in YES:
            reading.passed_over.append(PassedOver(row.number, "a voided game"))
            continue
        retyped = choices.mended.get(row.number, "")
        found = Found(row.number, row.where, retyped)
        reading.found.append(found)
        try:
            if retyped:
                written = split_lead_in(squeeze(retyped)).date
                found.date = dates.read(written) if written else row.date("date", zone)
                found.report = notation.read(retyped, cast.glossary, choices.soulstones)
            else:
                found.rematch = row.yes("rematch")
                found.date = row.date("date", zone)
                if found.date:
                    reading.dates.append(found.date)
                found.report = _report(row, cast.glossary, choices)
        except Refusal as refusal:
            found.problem = row.problem(refusal)
    return reading


def score(row: Row) -> tuple[int, int]:
    """Both sides' VP, from a column for each or from one that holds the score."""
    if row.has("vp_a"):
        return row.whole("vp_a", 0, limits.VP, "vps?"), row.whole("vp_b", 0, limits.VP, "vps?")
    with row.reading("score") as text:
        text = squeeze(text).lstrip("'")
        found = notation.SCORE.fullmatch(text)
        if found and not PADDED_LIKE_A_DATE.fullmatch(text):
            vp_a, vp_b = (notation.within(digits, 0, limits.VP, "VP") for digits in found.groups())
            return vp_a, vp_b
        if found or dates.DATE.fullmatch(text) or dates.YEARLESS.fullmatch(text):
            message = f"The spreadsheet has turned this score into a date ({text}). Retype it in a cell formatted as text."
            raise Refusal("unreadable", message)
        raise Refusal("unreadable", f"The score needs two numbers, like 3-1, not {quoted(text)}.")


def _report(row: Row, glossary: notation.Glossary, choices: Choices) -> Report:
    vp_a, vp_b = score(row)
    a, b = _reported_side(row, "a", vp_a, glossary), _reported_side(row, "b", vp_b, glossary)
    size = _game_size(row, choices)
    conceded = _conceded(row, a, b, glossary)
    _check_winner(row, a, b, conceded, glossary)
    return Report(a, b, size, conceded, row.prose("notes"))


def _reported_side(row: Row, letter: str, vp: int, glossary: notation.Glossary) -> ReportedSide:
    with row.reading(f"master_{letter}"):
        master = glossary.masters.find(row.name(f"master_{letter}", required=True))
    with row.reading(f"stake_{letter}"):
        stake = notation.read_stake(row.name(f"stake_{letter}"), glossary)
    return ReportedSide(master, row.name(f"player_{letter}", required=True), stake, vp)


def _game_size(row: Row, choices: Choices) -> int:
    if row.cells.get("soulstones"):
        return row.whole("soulstones", 1, limits.SOULSTONES, "ss|soul ?stones|stones|pts")
    if choices.soulstones:
        return choices.soulstones
    raise Refusal(
        "unreadable", "The game size is missing. Fill it in, or give one size for the file.", "soulstones"
    )


def _conceded(row: Row, a: ReportedSide, b: ReportedSide, glossary: notation.Glossary) -> str:
    """The letter of the side that conceded, or empty. The cell may hold that letter, a Master or a player."""
    with row.reading("conceded") as who:
        key = names.key(who)
        if key in SIDES:
            return key
        return "" if who.lower() in NO else notation.who_conceded(who, a, b, glossary)


def _check_winner(
    row: Row, a: ReportedSide, b: ReportedSide, conceded: str, glossary: notation.Glossary
) -> None:
    """Refuses a row whose winner column names a side that did not win: its score is probably the wrong way round."""
    with row.reading("winner") as who:
        if not who:
            return
        masters = glossary.masters.candidates(who)
        named = {
            letter
            for letter, side in zip(SIDES, (a, b), strict=True)
            if side.master in masters or names.key(side.player) == names.key(who)
        }
        if named and outcome(a.vp, b.vp, conceded) not in named:
            raise Refusal(
                "unreadable",
                f"{who} is given as the winner, but the score says otherwise. The first side's VP comes first.",
            )
