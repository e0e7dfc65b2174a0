"""What reading a file of results gives, whether it was a table or lines of text."""

import datetime as dt
from dataclasses import dataclass, field

from campaign.dates import Order, WrittenDate
from campaign.refusal import Refusal
from campaign.source import FileProblem
from encounters.rules.report import Report


@dataclass
class Choices:
    """What the organiser says about a file."""

    date: dt.date | None = None
    soulstones: int | None = None
    order: Order | None = None
    allow_repeats: bool = False
    # From the preview: lines retyped, and lines left out, by their numbers.
    mended: dict[int, str] = field(default_factory=dict)
    left_out: set[int] = field(default_factory=set)


@dataclass(slots=True)
class Found:
    """Something that is meant as a result."""

    line: int
    place: str
    # The line itself. Empty for a row of a table, unless it was retyped as a line.
    text: str = ""
    date: WrittenDate | None = None
    report: Report | None = None
    problem: FileProblem | None = None
    # Marked in its table as another game, though an earlier row reads the same.
    rematch: bool = False

    def refuse(self, refusal: Refusal) -> None:
        self.problem = self.problem or FileProblem(self.line, self.place, refusal.with_traceback(None))


@dataclass
class Reading:
    found: list[Found] = field(default_factory=list)
    passed_over: list[tuple[int, str]] = field(default_factory=list)
    # Every date in the file, chatter's too: any of them may show whether the day comes first.
    dates: list[WrittenDate] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
