"""Telling a decree of many territories as one act.

Wherever entries are listed, `grouped_receipts` takes the place of `receipts`. A list that is cut short or paged
first narrows its entries with `ledger.proclaimed.one_of_each`, so that an act takes one place in it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from campaign.refusal import counted
from encounters.ledger import proclaimed
from encounters.ledger.cast import Cast
from encounters.ledger.derive import batches
from encounters.models import Entry, Notice, Proclamation
from encounters.models.entries import EntryQuerySet
from encounters.presenters.entry_words import decree_in_words, entry_in_words
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import (
    RECEIPTS_AT_ONCE,
    Receipt,
    receipts,
)
from encounters.presenters.sentence import Sentence
from encounters.rules.values import Effects
from territories.models import Territory

# A headline names this many territories, and counts any more.
MOST_IN_A_HEADLINE = 3
# What each act does. Slot 1 is the Master.
DONE = {
    "grant": "{0} are granted to {1}.",
    "release": "{0} are released, and lie unclaimed.",
    "salt": "{0} are salted by decree.",
    "unsalt": "{0} are unsalted by decree.",
}


@dataclass
class ProclamationReceipt(Receipt):
    """The receipt of a whole act. Its `entry` is the first decree, and its `effects` are those of them all."""

    decrees: list[Entry] = field(default_factory=list)
    notice: Notice | None = None

    @property
    def name(self) -> str:
        return proclaimed.called(self.decrees)

    @property
    def entries(self) -> list[Entry]:
        return self.decrees

    @cached_property
    def territories(self) -> list[Territory]:
        land = (self.cast.territory(decree.territory_id) for decree in self.decrees)
        return sorted(land, key=lambda territory: territory.number)

    @cached_property
    def headline(self) -> Sentence:
        if len(self.decrees) == 1:
            return decree_in_words(self.cast, self.entry)
        master = self.cast.masters.get(self.entry.master_id)
        held, salted = "held by {1}" if master else "unclaimed", " and salted" if self.entry.salted else ""
        return Sentence(DONE.get(self.entry.act, "{0} open, " + held + salted + "."), self._land(), master)

    @cached_property
    def outcomes(self) -> list[Sentence]:
        """Which territories the headline only counts, and those for which the act changes nothing."""
        if self.entry.void:
            return [Sentence("It is void, and counts for nothing.")]
        sentences = []
        if len(self.decrees) > MOST_IN_A_HEADLINE:
            sentences.append(Sentence("They are {}.", Sentence.listing(self.territories, most=8)))
        changed = {change.territory for change in self.effects.changes}
        unchanged = [territory for territory in self.territories if territory.number not in changed]
        if unchanged and len(self.decrees) > 1:
            sentences.append(Sentence("It changes nothing for {}.", Sentence.listing(unchanged, most=4)))
        if self.victor:
            sentences.append(Sentence("{} wins the campaign.", self.victor))
        return sentences

    @property
    def notes(self) -> Iterator[Sentence]:
        if self.notice:
            yield Sentence("Its story is told in “{}”.", self.notice)

    def _land(self) -> Sentence:
        land = self.territories
        how_many = counted(len(land), "territory", "territories")
        if len(land) <= MOST_IN_A_HEADLINE:
            return Sentence.listing(land)
        if len({territory.district_id for territory in land}) > 1 or not (district := land[0].district):
            return Sentence("{}", how_many)
        size = sum(territory.district_id == district.pk for territory in self.cast.territories.values())
        return Sentence("All {} of {}" if size == len(land) else "{} in {}", how_many, district.name)


def grouped_receipts(cast: Cast, entries: Iterable[Entry], today: Moment | None = None) -> list[Receipt]:
    """As `receipts`, but any decrees of a proclamation give one receipt for all of it, in the place of the first."""
    entries = list(entries)
    keys = {entry.proclamation_id for entry in entries if entry.proclamation_id}
    if not keys:
        return receipts(cast, entries, today)
    today = today or Moment(cast)
    needed = [entry for entry in entries if not entry.proclamation_id]
    needed += Entry.objects.filter(proclamation__in=keys)
    parts: dict[object, list[Receipt]] = defaultdict(list)
    for batch in batches(needed, RECEIPTS_AT_ONCE):
        for receipt in receipts(cast, batch, today):
            parts[_act_of(receipt.entry)].append(receipt)
    notices = _notices(cast, keys)
    return [_joined(parts[act], notices) for act in dict.fromkeys(map(_act_of, entries))]


def grouped_receipt(cast: Cast, entry: Entry, today: Moment | None = None) -> Receipt:
    return grouped_receipts(cast, [entry], today)[0]


def latest_receipts(today: Moment, entries: EntryQuerySet, count: int) -> list[Receipt]:
    """Of the last few of these entries, latest first. An act counts as one."""
    latest = list(entries.reverse()[:count])
    if any(entry.proclamation_id for entry in latest):
        latest = list(proclaimed.one_of_each(entries).reverse()[:count])
    return grouped_receipts(today.cast, latest, today)


def joined_in_turn(cast: Cast, in_order: Iterable[Receipt]) -> Iterator[Receipt]:
    """For any number of receipts, in the ledger's order. Those of one proclamation become one."""
    for (proclamation, _), parts in groupby(in_order, key=lambda receipt: _act_of(receipt.entry)):
        yield _joined(list(parts), _notices(cast, [proclamation]) if proclamation else {})


def decrees_of(notice: Notice) -> list[Receipt]:
    """The acts that belong to a notice, in the ledger's order. Void ones are included."""
    return grouped_receipts(Cast(notice.campaign), Entry.objects.filter(proclamation__notice=notice))


def act_in_words(cast: Cast, entry: Entry) -> str:
    """As `entry_in_words`, but of the whole act that the entry is in."""
    whole = proclaimed.issued_with(entry)
    return proclaimed.spelled_out(cast, whole) if len(whole) > 1 else entry_in_words(cast, entry)


def _act_of(entry: Entry) -> tuple[int | None, int | None]:
    return entry.proclamation_id, None if entry.proclamation_id else entry.pk


def _notices(cast: Cast, keys: Collection[int]) -> dict[int, Notice]:
    """By the primary key of each of these proclamations that has one."""
    proclamations = Proclamation.objects.filter(pk__in=keys)
    found = {}
    for proclamation in proclamations.exclude(notice=None).select_related("notice").defer("notice__text"):
        if notice := proclamation.notice:
            notice.campaign = cast.campaign
            found[proclamation.pk] = notice
    return found


def _joined(parts: list[Receipt], notices: dict[int, Notice]) -> Receipt:
    first = parts[0]
    if not first.entry.proclamation_id:
        return first
    return ProclamationReceipt(
        first.cast,
        first.entry,
        Effects([change for part in parts for change in part.effects.changes], []),
        next((part.victor for part in parts if part.victor), None),
        [part.entry for part in parts],
        notices.get(first.entry.proclamation_id),
    )
