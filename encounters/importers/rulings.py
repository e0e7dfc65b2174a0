"""Storing imported rulings, without undoing what an organiser has since written.

Each wording that was imported is remembered by its hash, in a `Submission` that names the ruling which it became.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from campaign import limits
from campaign.digests import digest
from campaign.models import Campaign, Version
from campaign.refusal import Refusal, counted
from campaign.source import Source
from campaign.tabular.layout import Column
from campaign.tabular.row import Row
from campaign.text import clean_name, clean_text, squeeze
from encounters.importers.long_rows import LongRow
from encounters.importers.preview import Mends, Preview, PreviewRow, Status
from encounters.models import Ruling, Submission

COLUMNS = (
    Column("subject", "topic,category,about,title"),
    Column("question", "q,questions", True),
    Column("answer", "a,ruling,answers", True),
)
KEY_PREFIX = "ruling:"
BATCH = 500
# A word processor curls quotes and lengthens dashes unasked.
PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


class Text(NamedTuple):
    """The words of one ruling."""

    subject: str
    question: str
    answer: str

    @classmethod
    def checked(cls, subject: str, question: str, answer: str) -> "Text":
        if not question:
            raise Refusal("unreadable", "This answer has no question.")
        if not answer:
            raise Refusal("unreadable", "This question has no answer.")
        return cls(
            clean_name(subject, "A subject"),
            clean_text(question, "A question"),
            clean_text(answer, "An answer"),
        )

    @classmethod
    def in_row(cls, row: Row) -> "Text":
        cells = []
        for column in cls._fields:
            with row.reading(column) as text:
                cells.append(text)
        return cls.checked(*cells)

    @classmethod
    def of(cls, ruling: Ruling) -> "Text":
        return cls(ruling.subject, ruling.question, ruling.answer)

    @property
    def key(self) -> str:
        """Equal for two rulings that differ only in case, spacing and the style of their quotes and dashes."""
        return digest(*(squeeze(part).casefold().translate(PLAIN_PUNCTUATION) for part in self))

    @property
    def question_key(self) -> str:
        return self._replace(answer="").key


class RulingRows(NamedTuple):
    """A file's rulings, not yet checked, and what was assumed or passed over in finding them."""

    source: Source
    rows: Sequence[Row]
    notes: Sequence[str] = ()
    long_rows: Mapping[int, LongRow] = {}


class _Imported(NamedTuple):
    """What became of a wording. Its fields are the keys of the `Submission`'s answer."""

    ruling: int
    # Whether an import wrote this very wording into the ruling, rather than a person.
    verbatim: bool


def store_rulings(campaign: Campaign, found: RulingRows, mends: Mends | None = None) -> Preview:
    """Adds the rulings that are new. A known question takes a new answer only if nobody here wrote its old one."""
    merge = plan_rulings(campaign, found, mends)
    merge.save()
    return merge.preview


def plan_rulings(campaign: Campaign, found: RulingRows, mends: Mends | None) -> "Merge":
    """Works out all that `store_rulings` would do, and writes nothing."""
    preview = Preview(found.source, COLUMNS, found.rows, mends)
    preview.refuse_long_rows(found.long_rows)
    preview.note(*found.notes)
    read: list[tuple[PreviewRow, Text]] = []
    for entry in preview.having(Status.UNREAD):
        try:
            read.append((entry, Text.in_row(entry.row)))
        except Refusal as refusal:
            entry.refuse(refusal)
    if found.rows:
        preview.check("rulings")

    merge = Merge(campaign, preview)
    # Wordings that are known claim their rulings first, since an FAQ may ask one question twice.
    unknown = [(entry, text) for entry, text in read if not merge.recognise(entry, text)]
    for entry, text in unknown:
        merge.take(entry, text)
    if len(merge.by_number) + len(merge.new) > limits.RULINGS:
        raise Refusal("limit", f"A campaign can have at most {limits.RULINGS:,} rulings.")

    added, updated = len(preview.having(Status.NEW)), len(preview.having(Status.CHANGED))
    new_answers = f", updated {counted(updated, 'answer')}" if updated else ""
    skipped = counted(len(read) - added - updated, "repeat")
    preview.done.append(f"Added {counted(added, 'ruling')}{new_answers}, and skipped {skipped}.")
    return merge


class Merge:
    """Works out which ruling each row is, and then stores them all at once."""

    def __init__(self, campaign: Campaign, preview: Preview) -> None:
        self.campaign, self.preview = campaign, preview
        self.by_number = {ruling.number: ruling for ruling in campaign.rulings.all()}
        self.by_wording = {Text.of(ruling).key: ruling for ruling in self.by_number.values()}
        self.by_question: dict[str, list[Ruling]] = {}
        for ruling in self.by_number.values():
            self.by_question.setdefault(Text.of(ruling).question_key, []).append(ruling)
        self.imported = dict(_remembered(campaign))
        # The numbers of the existing rulings that a row has turned out to be.
        self.claimed: set[int] = set()
        self.new: list[Ruling] = []
        self.answered: list[Ruling] = []
        self.to_remember: dict[str, tuple[Ruling, bool]] = {}

    def recognise(self, entry: PreviewRow, text: Text) -> bool:
        """Deals with a wording that a ruling has, or once had. False for any other."""
        earlier = self.imported.get(text.key)
        if ruling := self.by_wording.get(text.key):
            self._leave(entry, text, ruling)
        elif earlier and (ruling := self.by_number.get(earlier.ruling)):
            why = f"Ruling {ruling.number} has been reworded since this was imported, and stays as it is."
            self._leave(entry, text, ruling, why)
        return ruling is not None

    def take(self, entry: PreviewRow, text: Text) -> None:
        """Deals with a wording that is new to the campaign."""
        if text.key in self.by_wording:
            entry.pass_over("It repeats a ruling higher up.")
            return
        same_question = self.by_question.get(text.question_key, [])
        ruling = next((each for each in same_question if each.number not in self.claimed), None)
        if ruling is None:
            ruling = Ruling(campaign=self.campaign, **text._asdict())
            self.new.append(ruling)
            entry.show(None, text._asdict())
        elif ruling.answer and not self._is_as_imported(ruling):
            why = f"Ruling {ruling.number} already answers this in other words, and stays as it is."
            self._leave(entry, text, ruling, f"{why} Edit it to use the file's answer.")
            return
        else:
            old, ruling.answer = Text.of(ruling), text.answer
            self.claimed.add(ruling.number)
            self.answered.append(ruling)
            entry.show(old._asdict(), Text.of(ruling)._asdict())
            self.preview.note(f"Ruling {ruling.number} takes its new answer from {entry.row.where}.")
        self.by_wording[text.key] = ruling
        self._remember(entry, text, ruling, is_written=True)

    def save(self) -> None:
        campaign = self.campaign
        if self.new:
            numbers = Version.take_numbers(campaign.pk, "ruling", len(self.new))
            for ruling, number in zip(self.new, numbers, strict=True):
                ruling.number = number
            Ruling.objects.bulk_create(self.new, batch_size=BATCH)
        Ruling.objects.bulk_update(self.answered, ["answer"], batch_size=BATCH)
        if self.new or self.answered:
            Version.touch(campaign.pk)
        submissions = [
            Submission(
                campaign=campaign, key=KEY_PREFIX + key, answer=_Imported(ruling.number, verbatim)._asdict()
            )
            for key, (ruling, verbatim) in self.to_remember.items()
        ]
        Submission.objects.bulk_create(
            submissions,
            batch_size=BATCH,
            update_conflicts=True,
            update_fields=["answer"],
            unique_fields=["campaign", "key"],
        )

    def _is_as_imported(self, ruling: Ruling) -> bool:
        return self.imported.get(Text.of(ruling).key) == _Imported(ruling.number, verbatim=True)

    def _leave(self, entry: PreviewRow, text: Text, ruling: Ruling, why: str = "") -> None:
        """The row is this ruling, which stays as it is."""
        stored = Text.of(ruling)._asdict()
        entry.show(stored, stored)
        if why:
            entry.pass_over(why)
        self.claimed.add(ruling.number)
        self._remember(entry, text, ruling, is_written=False)

    def _remember(self, entry: PreviewRow, text: Text, ruling: Ruling, is_written: bool) -> None:
        # Mending a row is editing it: the file's own wording must not come back with the next import either.
        in_file = Text._make(str(entry.original.cells.get(column, "")) for column in Text._fields)
        for key in {text.key, in_file.key}:
            earlier = self.imported.get(key)
            if not (earlier and earlier.ruling in self.by_number):
                self.to_remember.setdefault(key, (ruling, is_written and text.key == in_file.key))


def _remembered(campaign: Campaign) -> Iterable[tuple[str, _Imported]]:
    rows = campaign.submissions.filter(key__startswith=KEY_PREFIX).values_list("key", "answer")
    for key, answer in rows:
        # An archive may have brought in any JSON.
        if isinstance(answer, dict) and isinstance(answer.get("ruling"), int):
            yield key.removeprefix(KEY_PREFIX), _Imported(answer["ruling"], answer.get("verbatim") is True)
