"""Reading results from a table."""

import re

from campaign import dates, limits, names
from campaign.refusal import Refusal, quoted
from campaign.tabular.layout import Column, Layout
from campaign.tabular.row import NO, YES, Row
from campaign.text import squeeze
from encounters.importers.reading import Choices, Found, Reading
from encounters.ledger.cast import Cast
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import SIDES, outcome


def _pair(name: str, words: str, required: bool = False) -> list[Column]:
    """Both sides' columns. A sheet that heads both alike gives the first to side a."""
    return [
        Column(
            f"{name}_{letter}",
            ",".join(
                spelling.format(word)
                for spelling in (
                    f"{{}} {letter}",
                    f"{{}} {n}",
                    f"{letter} {{}}",
                    f"{nth} {{}}",
                    f"p{n} {{}}",
                    "{}",
                )
                for word in words.split(",")
            ),
            required,
        )
        for letter, n, nth in (("a", 1, "first"), ("b", 2, "second"))
    ]


COLUMNS = (
    Column("date", "played,date played,played on,day,when,timestamp,game date"),
    *_pair("master", "master,leader,crew,team,side", required=True),
    *_pair("player", "player,played by", required=True),
    *_pair("stake", "stake,territory,staked,wager"),
    Column("score", "result,ft,final score,full time"),
    *_pair("vp", "vp,vps,victory points,score,points"),
    Column("soulstones", "ss,size,game size,stones,soul stones"),
    Column("conceded", "conceded by,concession,concede,forfeit"),
    Column("notes", "note,comment,comments,remarks"),
    Column("rematch"),
    Column("void", "voided"),
    Column("winner", "won by"),
)


def read_rows(layout: Layout, cast: Cast, choices: Choices) -> Reading:
    have = set(layout.found.values())
    layout.require(*(() if "score" in have and not have & {"vp_a", "vp_b"} else ("vp_a", "vp_b")))
    reading = Reading(notes=layout.notes())
    for row in layout.rows():
        if row.number in choices.left_out:
            continue
        if str(row.cells.get("void", "")).lower() in YES:
            reading.passed_over.append((row.number, "a voided game"))
            continue
        found = Found(row.number, row.where, choices.mended.get(row.number, ""))
        reading.found.append(found)
        try:
            if found.text:
                written = split_lead_in(squeeze(found.text)).date
                found.date = dates.read(written) if written else row.date("date", cast.campaign.zone)
                found.report = notation.read(found.text, cast.glossary, choices.soulstones)
                continue
            found.rematch = row.yes("rematch")
            found.date = row.date("date", cast.campaign.zone)
            reading.dates += [found.date] if found.date else []
            found.report = _report(row, cast, choices)
        except Refusal as refusal:
            found.problem = row.problem(refusal)
    return reading


def score(row: Row) -> tuple[int, int]:
    if row.has("vp_a"):
        return row.whole("vp_a", 0, limits.VP, "vps?"), row.whole("vp_b", 0, limits.VP, "vps?")
    with row.reading("score") as text:
        text = squeeze(text).lstrip("'")
        if (found := notation.SCORE.fullmatch(text)) and not re.fullmatch(
            r"0[0-9][-/][0-9]{2}|[0-9]{2}[-/]0[0-9]", text
        ):
            return notation.within(found[1], 0, limits.VP, "VP"), notation.within(
                found[2], 0, limits.VP, "VP"
            )
        if found or dates.DATE.fullmatch(text) or dates.YEARLESS.fullmatch(text):
            message = f"The spreadsheet has turned this score into a date ({text}). Retype it in a cell formatted as text."
            raise Refusal("unreadable", message)
        raise Refusal("unreadable", f"The score needs two numbers, like 3-1, not {quoted(text)}.")


def _report(row: Row, cast: Cast, choices: Choices) -> Report:
    glossary = cast.glossary
    sides = []
    for letter, vp in zip(SIDES, score(row), strict=True):
        with row.reading(f"master_{letter}"):
            master = glossary.masters.find(row.name(f"master_{letter}", required=True))
        with row.reading(f"stake_{letter}"):
            stake = notation.read_stake(row.name(f"stake_{letter}"), glossary)
        sides.append(ReportedSide(master, row.name(f"player_{letter}", required=True), stake, vp))
    a, b = sides
    if row.cells.get("soulstones"):
        size = row.whole("soulstones", 1, limits.SOULSTONES, "ss|soul ?stones|stones|pts")
    elif not (size := choices.soulstones or 0):
        raise Refusal(
            "unreadable", "The game size is missing. Fill it in, or give one size for the file.", "soulstones"
        )
    with row.reading("conceded") as who:
        conceded = names.key(who)
        if conceded not in SIDES:
            conceded = "" if who.lower() in NO else notation.who_conceded(who, a, b, glossary)
    with row.reading("winner") as who:
        named = {
            s
            for s, side in zip(SIDES, sides, strict=True)
            if who
            and (side.master in glossary.masters.candidates(who) or names.key(side.player) == names.key(who))
        }
        if named and outcome(a.vp, b.vp, conceded) not in named:
            raise Refusal(
                "unreadable",
                f"{who} is given as the winner, but the score says otherwise. The first side's VP comes first.",
            )
    return Report(a, b, size, conceded, row.prose("notes"))
