"""What reading a file of results gives, whether it was a table or lines of text."""

import datetime as dt
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign.dates import Order, WrittenDate
from campaign.refusal import Refusal
from campaign.source import FileProblem
from encounters.rules.report import Report

LONGEST_SHOWN = 200


@dataclass
class Choices:
    """What the organiser says about a file."""

    # For results that give no date or size of their own.
    date: dt.date | None = None
    soulstones: int | None = None
    # Whether the day or the month comes first in a date such as 03/04/2021.
    order: Order | None = None
    allow_repeats: bool = False
    # From the preview: lines retyped, and lines left out, by their numbers.
    mended: dict[int, str] = field(default_factory=dict)
    left_out: set[int] = field(default_factory=set)
    # Whether a game that may be a repost waits for an answer, and the lines whose answer is "another game".
    asks_about_reposts: bool = False
    not_reposts: set[int] = field(default_factory=set)
    # Whether a new player's name that is nearly a known one waits for an answer, and by its key, the name to use.
    asks_about_names: bool = False
    players_meant: dict[str, str] = field(default_factory=dict)


@dataclass(slots=True)
class Found:
    """Something that is meant as a result."""

    line: int
    # Where it is, in words such as "line 7".
    place: str
    # The line itself. Empty for a row of a table, unless it was retyped as a line.
    text: str = ""
    date: WrittenDate | None = None
    report: Report | None = None
    problem: FileProblem | None = None
    # Marked in its table as another game, though an earlier row reads the same.
    rematch: bool = False

    def refuse(self, refusal: Refusal) -> None:
        """Notes what is wrong with it. Only its first problem is kept."""
        self.problem = self.problem or FileProblem(self.line, self.place, refusal.with_traceback(None))


class PassedOver(NamedTuple):
    """A line or a row that is not a result."""

    line: int
    text: str


@dataclass
class Reading:
    """Everything that was read from one file."""

    found: list[Found] = field(default_factory=list)
    passed_over: list[PassedOver] = field(default_factory=list)
    # Every date in the file, chatter's too: any of them may show whether the day comes first.
    dates: list[WrittenDate] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # By line number, text that gives no game but may be worth retyping, such as a quoted report or a doubtful header.
    mendable: dict[int, str] = field(default_factory=dict)
    # The lines whose mended text differs from the file's.
    retyped: set[int] = field(default_factory=set)
    # Whether it is a chat with timestamps.
    has_stamps: bool = False
    # Whether it is a sheet that was read from the top, though there is a hint that it runs newest first.
    may_be_newest_first: bool = False

    def pass_over(self, line: int, text: str) -> None:
        self.passed_over.append(PassedOver(line, text[:LONGEST_SHOWN]))
