"""Knowing a row of results that has a score, but is marked as a game that was not played."""

import re
from typing import NamedTuple

from campaign import names
from campaign.refusal import Refusal, quoted
from campaign.tabular.row import NO, VARIATION_SELECTORS, YES, Row, UnreadCell
from campaign.text import squeeze

LONGEST_READ = 300
# Columns that are read, but in which a status would otherwise go unnoticed.
MAY_HOLD_A_STATUS = ("void", "winner", "score", "decree")
NOT_PLAYED = (
    r"(?:not|never|wasn['’]?t)(?: yet)?[- ]played|unplayed|did(?: not|n['’]?t) (?:play|happen)|(?:yet )?to be played"
    r"|cancell?ed|postponed|called off|voided|annulled|does(?: not|n['’]?t) count"
    r"|abgesagt|verschoben|nicht gespielt|annulée?|reportée?|cancelad[oa]|aplazad[oa]|annullat[ao]"
)
# These are also words of other things, such as a Void Wretch or the Abandoned Mine, so they must stand alone.
NOT_PLAYED_IF_ALONE = r"(?:null and )?void|abandoned|scrapped|no game|dnp|p ?[-–] ?p"
# The game may have been played on another day, or be meant as a concession.
IN_DOUBT = r"rescheduled|no[- ]?show|walk[- ]?over|unfinished|incomplete|disputed"
# "Cancelled" or "Game was cancelled", and perhaps a reason.
STATEMENT = re.compile(
    rf"\W*(?:(?:the |this )?(?:game|match) (?:was |is )?)?(?:{NOT_PLAYED}|{NOT_PLAYED_IF_ALONE})(?: yet| game)?"
    r"(?:\W*|(?P<reason>(?: ?[,.:;(–—]| -| (?:due|because|as|by|until|till|to)\b).*))",
    re.IGNORECASE,
)
# A game that was "postponed from" another day has since been played.
MENTION = re.compile(rf"\b(?:{NOT_PLAYED}|{IN_DOUBT})\b(?! from\b)", re.IGNORECASE)
STATUS_HEADER = re.compile(r"(?:game|match|result|fixture)?(?:status|state)")
# Under any other header, these may be about something else, such as a fee.
STATUS_TO_COME = re.compile(
    r"\W*(?:pending|scheduled|planned|upcoming|booked|arranged|not started|not yet|in progress|to play|to ?do"
    r"|tb[acd]|off|invalid|deleted)\W*",
    re.IGNORECASE,
)
PLAYED_HEADER = re.compile(r"(?:game|match)?(?:played|completed?|finished|done|happened|counts)(?:yet|yn)?")
CROSSES = {"✗", "✘", "❌", "not yet"}


class Mark(NamedTuple):
    """A cell which says that its row's game was not played, or else leaves that in doubt."""

    header: str
    text: str
    is_sure: bool

    def __str__(self) -> str:
        return quoted(self.text) + (f" under {quoted(self.header)}" if self.header else "")

    def question(self) -> Refusal:
        message = (
            f"It has {self}, so it may not have been played. Leave it out, or delete those words if it was."
        )
        return Refusal("unreadable", message)


def mark_in(row: Row) -> Mark | None:
    """The surest sign in a row that its game was not played, if it has any."""
    read = [UnreadCell(row.labels.get(name, ""), row.cells.get(name, "")) for name in MAY_HOLD_A_STATUS]
    marks = [_mark(header, _text(cell)) for header, cell in (*row.unread, *read) if cell]
    # A sheet with a column for void games, such as the history's download, does not leave that to its notes.
    if not row.has("void") and (found := STATEMENT.fullmatch(notes := _text(row.cells.get("notes", "")))):
        marks.append(Mark(row.labels.get("notes", ""), notes, is_sure=not found["reason"]))
    return max(filter(None, marks), key=lambda mark: mark.is_sure, default=None)


def _mark(header: str, text: str) -> Mark | None:
    header = _text(header)
    key, answer = names.key(header), text.lower().rstrip(VARIATION_SELECTORS)
    is_status = bool(STATUS_HEADER.fullmatch(key))
    if (
        STATEMENT.fullmatch(text)
        or (is_status and STATUS_TO_COME.fullmatch(text))
        or (answer in YES and STATEMENT.fullmatch(header))
        or (answer and answer in NO | CROSSES and PLAYED_HEADER.fullmatch(key))
    ):
        return Mark(header, text, is_sure=True)
    return Mark(header, text, is_sure=False) if MENTION.search(text) else None


def _text(cell: object) -> str:
    return squeeze(str(cell)[:LONGEST_READ])
