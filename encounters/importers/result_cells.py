"""Reading one row of a table of results as a report."""

import re
from contextlib import suppress

from campaign import dates, limits, names
from campaign.refusal import Refusal, quoted
from campaign.tabular.cells import fault_in
from campaign.tabular.passed_over import is_total_label
from campaign.tabular.row import NO, Row
from campaign.text import squeeze
from encounters.importers.reading import Choices
from encounters.rules import notation
from encounters.rules.report import Report, ReportedSide
from encounters.rules.values import SIDES, outcome

# A score such as 03-01 or 12/03 is what a spreadsheet makes of 3-1 or 12-3 when it takes them for dates.
PADDED_LIKE_A_DATE = re.compile(r"0[0-9][-/][0-9]{2}|[0-9]{2}[-/]0[0-9]")
# What a fixture may have in place of a score or a stake.
NOT_YET = re.compile(
    r"[-–—?:/ ]*|vs?\.?|tb[acd]|p ?[-–] ?p|postponed|cancell?ed|not played|unplayed", re.IGNORECASE
)
SIGNS_OF_PLAY = ("score", "vp_a", "vp_b", "stake_a", "stake_b")
PEOPLE = ("master_a", "master_b", "player_a", "player_b")
# What a formula that compares two empty scores gives as the winner.
NO_WINNER = {"draw", "drawn", "tie"}


def is_fixture(row: Row) -> bool:
    """Whether a row has nothing that only a game which was played could have."""
    if not all(NOT_YET.fullmatch(str(row.cells.get(name, ""))) for name in SIGNS_OF_PLAY):
        return False
    winner, conceded = (str(row.cells.get(name, "")).lower() for name in ("winner", "conceded"))
    return conceded in NO and (winner in NO_WINNER or bool(NOT_YET.fullmatch(winner)))


def is_labelled_as_a_total(row: Row) -> bool:
    """Whether a row has a label such as "Total" in any column, and names no Master or player."""
    texts = {name: str(cell) for name, cell in row.cells.items() if cell}
    if any(not is_total_label(texts[name], is_a_name=True) for name in PEOPLE if name in texts):
        return False
    return any(map(is_total_label, texts.values()))


def is_ticked(row: Row, column: str) -> bool:
    """Whether a cell says yes. Unlike `Row.yes`, it takes anything else for no."""
    with suppress(Refusal):
        return bool(row.cells.get(column)) and row.yes(column)
    return False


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


def report_in_cells(row: Row, glossary: notation.Glossary, choices: Choices, winner_first: bool) -> Report:
    """The report in a row that has a column for each thing. If `winner_first`, side a must not have lost."""
    vp_a, vp_b = score(row)
    a, b = _reported_side(row, "a", vp_a, glossary), _reported_side(row, "b", vp_b, glossary)
    size = _game_size(row, choices)
    conceded = "b" if winner_first and is_ticked(row, "conceded") else _conceded(row, a, b, glossary)
    if winner_first and outcome(vp_a, vp_b, conceded) == "b":
        cause = "conceded" if conceded else "has fewer VP. The winner's VP comes first"
        message = f"{row.name('master_a')} is given as the winner, but {cause}."
        raise Refusal("unreadable", message, "vp_a" if row.has("vp_a") else "score")
    _check_winner(row, a, b, conceded, glossary)
    return Report(a, b, size, conceded, row.prose("notes"))


def report_in_line(line: str, row: Row, glossary: notation.Glossary, choices: Choices) -> Report:
    """The report in a line, with the row's notes, and with its size and concession unless the line has its own."""
    try:
        size = _game_size(row, choices)
    except Refusal:
        size = None  # The line must then give one.
    report = notation.read(line, glossary, size)
    conceded = report.conceded or _conceded(row, report.a, report.b, glossary)
    return report._replace(conceded=conceded, notes=row.prose("notes"))


def for_retyping(row: Row, line: str, glossary: notation.Glossary) -> tuple[Row, list[str]]:
    """The row as it goes with a retyped line, and the headers of the cells that it lost.

    A line cannot mend the notes, say, so such a cell is emptied if it cannot be read. And a `draft` says who
    conceded, so a line that no longer says so takes the concession back.
    """
    lost = []
    for name, read in (("notes", row.prose), ("rematch", row.yes)):
        try:
            read(name)
        except Refusal:
            lost.append(name)
    cells = {**row.cells, **dict.fromkeys(lost, "")}
    if not row.has("report") and str(cells.pop("conceded", "")).lower() not in NO:
        lost += [] if notation.read(line, glossary, soulstones=1).conceded else ["conceded"]
    return row._replace(cells=cells), [row.labels[name] for name in lost]


def draft(row: Row, winner_first: bool) -> str:
    """A row's cells as a report line, for the organiser to mend. It never reads if a score or a stake is lost."""

    def text(name: str, if_lost: str = "") -> str:
        cell = row.cells.get(name, "")
        return squeeze(cell[: limits.NAME]) if isinstance(cell, str) and not fault_in(cell) else if_lost

    def side(letter: str) -> str:
        stake = text(f"stake_{letter}", "?")
        in_brackets = [text(f"player_{letter}"), f"#{stake}" if stake.isdigit() else stake]
        return f"{text(f'master_{letter}')} ({', '.join(in_brackets).removesuffix(', ')})"

    written = f"{text('vp_a') or '?'}-{text('vp_b') or '?'}"
    with suppress(Refusal):
        written = "{}-{}".format(*score(row))
    parts = [f"{side('a')} {written} {side('b')}"]
    if text("soulstones").isdigit():
        parts.append(f"{text('soulstones')}ss")
    if (who := text("conceded", "?")).lower() not in NO:
        letter = "b" if winner_first and is_ticked(row, "conceded") else names.key(who)
        parts.append(f"{text(f'master_{letter}') if letter in SIDES else who} conceded")
    return ", ".join(parts)


def _reported_side(row: Row, letter: str, vp: int, glossary: notation.Glossary) -> ReportedSide:
    with row.reading(f"master_{letter}"):
        name = row.name(f"master_{letter}", required=True)
        # Only a shared name needs its player, so an unknown Master is told before a missing player.
        player = row.name(f"player_{letter}", required=True) if glossary.masters.sharing(name) else ""
        master = glossary.master(name, player)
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
        masters = glossary.masters.could_mean(who)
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
