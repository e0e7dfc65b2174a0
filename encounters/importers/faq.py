"""Importing rulings, from a pasted FAQ or a table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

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
MARK = re.compile(
    r"(?:[-•>#]+ ?|[0-9]{1,4}[.)] ?)?[*_]{0,2}(?:(?P<q>Q|Question)|A|Answer) ?[0-9]{0,4}[*_]{0,2} ?[.:)][*_]{0,2} ?",
    re.IGNORECASE,
)
SUBJECT = re.compile(r"([^?]{1,60}?) [-–—] (.+)", re.DOTALL)
ASKING = re.compile(r"(if|can|does|do|is|are|when|what|how|who|which|where|why|may|must)\b", re.IGNORECASE)
Text = tuple[str, str, str]


@dataclass
class Pair:
    line: int
    question: list[str]
    answer: list[str] | None = None


@dataclass
class Faq:
    """Subjects, questions and answers, with what was wrong and what was passed over."""

    texts: list[Text] = field(default_factory=list)
    problems: list[FileProblem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, line: int, place: str, subject: str, question: str, answer: str) -> None:
        try:
            if not (question and answer):
                raise Refusal(
                    "unreadable",
                    "This question has no answer." if question else "This answer has no question.",
                )
            self.texts.append(
                (
                    clean_name(subject, "A subject"),
                    clean_text(question, "A question"),
                    clean_text(answer, "An answer"),
                )
            )
        except Refusal as refusal:
            self.problems.append(FileProblem(line, place, refusal))


def read_faq(source: Source) -> Faq:
    faq, layout = Faq(), tables.find(source, COLUMNS)
    if is_workbook(source) or {"question", "answer"} <= set(layout.found.values()):
        layout.require()
        faq.notes = layout.notes()
        for row in layout.rows():
            faq.add(row.number, row.where, *(str(row.cells.get(column.name, "")) for column in COLUMNS))
    else:
        for pair in _pairs(source, faq):
            question = _joined(pair.question)
            split = SUBJECT.fullmatch(question)
            subject, question = split.groups() if split and not ASKING.match(question) else ("", question)
            faq.add(pair.line, f"line {pair.line}", subject, question, _joined(pair.answer or []))
    if faq.problems:
        raise FileProblems(source, faq.problems)
    if not faq.texts:
        raise source.refusal('no questions were found. Start each with "Q." and each answer with "A."')
    return faq


def _pairs(source: Source, faq: Faq) -> Iterator[Pair]:
    lines = [squeeze(line) for line in source.lines()]
    pair: Pair | None = None
    for index, line in enumerate(lines):
        mark = MARK.match(line)
        rest = line[mark.end() :].rstrip("*") if mark else line
        if mark and (mark["q"] or not pair or (pair.answer is not None and not lines[index - 1])):
            yield from [pair] if pair else []
            pair = Pair(index + 1, [rest]) if mark["q"] else Pair(index + 1, [], [rest])
        elif not pair or (pair.answer and _is_heading(lines, index)):
            faq.notes += [f"Passed over line {index + 1}: {line[:100]}"] if line else []
        elif pair.answer is not None:
            pair.answer.append(line)
        elif mark:
            pair.answer = [rest]
        else:
            pair.question.append(line)
    yield from [pair] if pair else []


def _is_heading(lines: list[str], index: int) -> bool:
    """A short line with no full stop, set apart from the answer above it, just before a question."""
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
    campaign = book.campaign

    def same(text: Text) -> str:
        return "|".join(squeeze(part).casefold() for part in text)

    have = {same(text) for text in campaign.rulings.values_list("subject", "question", "answer")}
    new = list({same(text): text for text in faq.texts if same(text) not in have}.values())
    if len(have) + len(new) > limits.RULINGS:
        raise Refusal("limit", f"A campaign can have at most {limits.RULINGS:,} rulings.")
    if new:
        numbers = Version.take_numbers(campaign.pk, "ruling", len(new))
        rows = (
            Ruling(campaign=campaign, number=n, subject=s, question=q, answer=a)
            for n, (s, q, a) in zip(numbers, new, strict=True)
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
