"""Reading rulings, from a pasted FAQ or a table."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import NamedTuple

from campaign import limits
from campaign.refusal import Refusal
from campaign.source import FileProblem, FileProblems, Source
from campaign.tabular import layout as tables
from campaign.tabular.layout import Layout
from campaign.tabular.row import Row
from campaign.tabular.workbook import is_workbook
from campaign.text import squeeze
from encounters.importers.long_rows import cut_to_width
from encounters.importers.preview import layout_notes
from encounters.importers.rulings import COLUMNS, RulingRows, Text, store_rulings
from encounters.ledger.book import Book

# What opens a question or an answer, such as "Q.", "3) Question:" or "**A:**". The group `q` marks a question.
MARK = re.compile(
    r"(?:[-•>#]+ ?|[0-9]{1,4}[.)] ?)?[*_]{0,2}(?:(?P<q>Q|Question)|A|Answer) ?[0-9]{0,4}[*_]{0,2} ?[.:)][*_]{0,2} ?",
    re.IGNORECASE,
)
# An answer's mark within a line. "A." and "A)" count only after a sentence's end, since they may be part of one.
INLINE_ANSWER = re.compile(
    r"(?:(?<=[?!.])|(?<=[?!.][*_\"”)])|(?<=[?!.][*_]{2})) ?(?:[-–—|/] )?"
    r"(?=[*_]{0,2}(?:A|Answer) ?[0-9]{0,4}[*_]{0,2} ?[.:)])"
    r"| (?:[-–—|/] )?(?=[*_]{0,2}(?:A|Answer)[0-9]{0,4}[*_]{0,2}:)",
    re.IGNORECASE,
)
INLINE_QUESTION = re.compile(r"(?<=[?!.]) (?=[*_]{0,2}(?:Q|Question) ?[0-9]{0,4}[*_]{0,2}[.:)])")
# "Salt - Does it last?" has a subject before its dash, unless the text opens on a word of asking.
SUBJECT = re.compile(r"([^?]{1,60}?) [-–—] (.+)", re.DOTALL)
ASKING = re.compile(r"(if|can|does|do|is|are|when|what|how|who|which|where|why|may|must)\b", re.IGNORECASE)


@dataclass
class Pair:
    """The lines of a question and of its answer, which is None until one is found. `line` is where it starts."""

    line: int
    question: list[str]
    answer: list[str] | None = None


class Part(NamedTuple):
    """A line, or the question or the answer of a line that holds both."""

    line: int
    text: str


@dataclass
class Faq:
    """Rulings that have been read, with what was wrong and what was passed over."""

    texts: list[Text]
    problems: list[FileProblem]
    notes: list[str]

    def __init__(
        self,
        texts: Iterable[tuple[str, str, str]] = (),
        problems: Iterable[FileProblem] = (),
        notes: Iterable[str] = (),
    ) -> None:
        self.texts = [Text._make(text) for text in texts]
        self.problems = list(problems)
        self.notes = list(notes)

    def add(self, line: int, place: str, subject: str, question: str, answer: str) -> None:
        """Adds a ruling, or else a problem that says what is wrong with it."""
        try:
            self.texts.append(Text.checked(subject, question, answer))
        except Refusal as refusal:
            self.problems.append(FileProblem(line, place, refusal))

    def as_rows(self) -> RulingRows:
        rows = [Row(n, f"question {n}", text._asdict(), {}) for n, text in enumerate(self.texts, 1)]
        return RulingRows(Source("the FAQ", b""), rows, self.notes)


def table_in(source: Source) -> Layout | None:
    """The table that has questions and answers as columns. None for text that marks them with Q and A."""
    layout = tables.find(source, COLUMNS)
    return layout if is_workbook(source) or {"question", "answer"} <= set(layout.found.values()) else None


def rulings_in(source: Source, layout: Layout | None) -> RulingRows:
    """`layout` is None for text."""
    if layout:
        layout.require()
        layout, long_rows = cut_to_width(layout)
        found = RulingRows(source, list(layout.rows()), layout_notes(layout), long_rows)
    else:
        found = _read_text(source)
    if not found.rows:
        raise source.refusal('no questions were found. Start each with "Q." and each answer with "A."')
    return found


def read_faq(source: Source) -> Faq:
    """Reads a table or a text, and refuses one that has any problem."""
    found = rulings_in(source, table_in(source))
    faq = Faq(notes=found.notes)
    for row in found.rows:
        try:
            if long_row := found.long_rows.get(row.number):
                raise long_row.refusal
            faq.texts.append(Text.in_row(row))
        except Refusal as refusal:
            faq.problems.append(row.problem(refusal))
    if faq.problems:
        raise FileProblems(source, faq.problems)
    return faq


def _read_text(source: Source) -> RulingRows:
    rows: list[Row] = []
    notes: list[str] = []
    for pair in _pairs(source, notes):
        subject, question = "", _joined(pair.question)
        if (split := SUBJECT.fullmatch(question)) and not ASKING.match(question):
            subject, question = split.groups()
        cells = Text(subject, question, _joined(pair.answer or []))._asdict()
        # A row's number must be its own, though a line may hold several questions.
        number = max(pair.line, rows[-1].number + 1) if rows else pair.line
        rows.append(Row(number, f"line {pair.line}", cells, labels={}))
    if any(row.cells["subject"] for row in rows):
        notes.insert(0, "The words before a question's dash are read as its subject.")
    return RulingRows(source, rows, notes)


def _pairs(source: Source, notes: list[str]) -> Iterator[Pair]:
    """Groups the lines into questions and answers. Each line that belongs to neither is added to `notes`."""
    parts = list(islice(_parts([squeeze(line) for line in source.lines()]), 2 * limits.ROWS + 1))
    if len(parts) > 2 * limits.ROWS:
        raise source.too_long()
    lines = [part.text for part in parts]
    pair: Pair | None = None
    for index, (number, line) in enumerate(parts):
        mark = MARK.match(line)
        after_mark = line[mark.end() :].rstrip("*") if mark else line
        # An answer's mark starts a pair only if it cannot belong to the question above. That pair is then refused.
        is_stray = pair is None or (pair.answer is not None and not lines[index - 1])
        if mark and (mark["q"] or is_stray):
            if pair:
                yield pair
            pair = Pair(number, [after_mark]) if mark["q"] else Pair(number, [], [after_mark])
        elif pair is None or (pair.answer and _is_heading(lines, index)):
            if line:
                notes.append(f"Passed over line {number}: {line[:100]}")
        elif pair.answer is not None:
            pair.answer.append(line)
        elif mark:
            pair.answer = [after_mark]
        else:
            pair.question.append(line)
    if pair:
        yield pair


def _parts(lines: list[str]) -> Iterator[Part]:
    """The lines, with a question cut from the answer beside it, unless its answer is on a line below."""
    marks = {index: mark for index, line in enumerate(lines) if (mark := MARK.match(line))}
    unanswered = {
        index
        for index, following in zip_longest(marks, list(marks.values())[1:])
        if marks[index]["q"] and (following is None or following["q"])
    }
    awaits_answer = False
    for index, line in enumerate(lines):
        awaits_answer = index in unanswered if index in marks else awaits_answer
        for text in INLINE_QUESTION.split(line) if awaits_answer else [line]:
            mark = MARK.match(text)
            may_hold_answer = awaits_answer or (mark and text != line)
            if may_hold_answer and (cut := INLINE_ANSWER.search(text, mark.end() + 1 if mark else 0)):
                yield from (Part(index + 1, text[: cut.start()]), Part(index + 1, text[cut.end() :]))
                awaits_answer = False
            else:
                yield Part(index + 1, text)


def _is_heading(lines: list[str], index: int) -> bool:
    """Whether a line heads a section: it is short, has no full stop, and is set apart just above a question."""
    if lines[index - 1] or not re.fullmatch(r".{0,59}[\w*:]", lines[index]):
        return False
    following = MARK.match(next(filter(None, lines[index + 1 : index + 4]), ""))
    return bool(following and following["q"])


def _joined(lines: list[str]) -> str:
    """Wrapped lines become one; a blank line stays a break between paragraphs."""
    return "\n\n".join(
        squeeze(paragraph) for paragraph in "\n".join(lines).split("\n\n") if paragraph.strip()
    )


def add_rulings(book: Book, faq: Faq) -> list[str]:
    """Stores the rulings that the campaign does not have yet. Returns what to tell the organiser."""
    return store_rulings(book.campaign, faq.as_rows()).sentences()


def starters() -> Faq:
    """A few rulings on the campaign's own rules."""
    return Faq(
        [
            (
                "Salt",
                "Do I get the buff of a salted stake?",
                "No. You may stake it, and a win unsalts it, but you play that game without its buff.",
            ),
            (
                "Salt",
                "I captured a salted territory. Is it still salted?",
                "Yes. It stays salted until its holder wins a game with it as their stake.",
            ),
            (
                "Concessions",
                "I conceded while I was ahead. Who won?",
                "Your opponent, whatever the score. Report the VP as they stood, and say who conceded.",
            ),
            (
                "Landless Masters",
                "What do I stake if I hold nothing?",
                "Nothing. You need an opponent who holds land, and you take their stake if you win.",
            ),
            (
                "Sharing a Master",
                "Who keeps the land if a friend plays my Master?",
                "The Master does. The win or loss goes on the record of whoever played.",
            ),
        ]
    )
