"""Importing rulings, from a pasted FAQ or a table."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campaign import limits
from campaign.models import Version
from campaign.refusal import Refusal, counted
from campaign.source import FileProblem, FileProblems, Source
from campaign.tabular import layout as tables
from campaign.tabular.layout import Column
from campaign.tabular.workbook import is_workbook
from campaign.text import clean_name, clean_text, squeeze
from encounters.ledger.book import Book
from encounters.models import Ruling

COLUMNS = (
    Column("subject", "topic,category,about,title"),
    Column("question", "q,questions", True),
    Column("answer", "a,ruling,answers", True),
)
# What opens a question or an answer, such as "Q.", "3) Question:" or "**A:**". The group `q` marks a question.
MARK = re.compile(
    r"(?:[-•>#]+ ?|[0-9]{1,4}[.)] ?)?[*_]{0,2}(?:(?P<q>Q|Question)|A|Answer) ?[0-9]{0,4}[*_]{0,2} ?[.:)][*_]{0,2} ?",
    re.IGNORECASE,
)
# "Salt - Does it last?" has a subject before its dash, unless the text opens on a word of asking.
SUBJECT = re.compile(r"([^?]{1,60}?) [-–—] (.+)", re.DOTALL)
ASKING = re.compile(r"(if|can|does|do|is|are|when|what|how|who|which|where|why|may|must)\b", re.IGNORECASE)


class Text(NamedTuple):
    """The words of one ruling."""

    subject: str
    question: str
    answer: str

    @property
    def key(self) -> str:
        """Equal for two rulings that differ only in case and spacing."""
        return "|".join(squeeze(part).casefold() for part in self)


@dataclass
class Pair:
    """The lines of a question and of its answer, which is None until one is found. `line` is where it starts."""

    line: int
    question: list[str]
    answer: list[str] | None = None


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
            if not question:
                raise Refusal("unreadable", "This answer has no question.")
            if not answer:
                raise Refusal("unreadable", "This question has no answer.")
            text = Text(
                clean_name(subject, "A subject"),
                clean_text(question, "A question"),
                clean_text(answer, "An answer"),
            )
            self.texts.append(text)
        except Refusal as refusal:
            self.problems.append(FileProblem(line, place, refusal))


def read_faq(source: Source) -> Faq:
    """Reads a table that has questions and answers as columns, or else text that marks them with Q and A."""
    layout = tables.find(source, COLUMNS)
    is_table = is_workbook(source) or {"question", "answer"} <= set(layout.found.values())
    faq = _read_table(layout) if is_table else _read_text(source)
    if faq.problems:
        raise FileProblems(source, faq.problems)
    if not faq.texts:
        raise source.refusal('no questions were found. Start each with "Q." and each answer with "A."')
    return faq


def _read_table(layout: tables.Layout) -> Faq:
    layout.require()
    faq = Faq(notes=layout.notes())
    for row in layout.rows():
        subject, question, answer = (str(row.cells.get(column.name, "")) for column in COLUMNS)
        faq.add(row.number, row.where, subject, question, answer)
    return faq


def _read_text(source: Source) -> Faq:
    faq = Faq()
    for pair in _pairs(source, faq.notes):
        subject, question = "", _joined(pair.question)
        if (split := SUBJECT.fullmatch(question)) and not ASKING.match(question):
            subject, question = split.groups()
        faq.add(pair.line, f"line {pair.line}", subject, question, _joined(pair.answer or []))
    return faq


def _pairs(source: Source, notes: list[str]) -> Iterator[Pair]:
    """Groups the lines into questions and answers. Each line that belongs to neither is added to `notes`."""
    lines = [squeeze(line) for line in source.lines()]
    pair: Pair | None = None
    for index, line in enumerate(lines):
        mark = MARK.match(line)
        after_mark = line[mark.end() :].rstrip("*") if mark else line
        # An answer's mark starts a pair only if it cannot belong to the question above. That pair is then refused.
        is_stray = pair is None or (pair.answer is not None and not lines[index - 1])
        if mark and (mark["q"] or is_stray):
            if pair:
                yield pair
            pair = Pair(index + 1, [after_mark]) if mark["q"] else Pair(index + 1, [], [after_mark])
        elif pair is None or (pair.answer and _is_heading(lines, index)):
            if line:
                notes.append(f"Passed over line {index + 1}: {line[:100]}")
        elif pair.answer is not None:
            pair.answer.append(line)
        elif mark:
            pair.answer = [after_mark]
        else:
            pair.question.append(line)
    if pair:
        yield pair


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
    campaign = book.campaign
    stored = {Text._make(row).key for row in campaign.rulings.values_list(*Text._fields)}
    new = {text.key: text for text in faq.texts if text.key not in stored}
    if len(stored) + len(new) > limits.RULINGS:
        raise Refusal("limit", f"A campaign can have at most {limits.RULINGS:,} rulings.")
    if new:
        numbers = Version.take_numbers(campaign.pk, "ruling", len(new))
        rows = (
            Ruling(campaign=campaign, number=number, **text._asdict())
            for number, text in zip(numbers, new.values(), strict=True)
        )
        Ruling.objects.bulk_create(rows, batch_size=500)
        Version.touch(campaign.pk)
    return [
        f"Added {counted(len(new), 'ruling')}, and skipped {counted(len(faq.texts) - len(new), 'repeat')}.",
        *faq.notes,
    ]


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
