"""Importing results."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import islice

from campaign import names
from campaign.digests import digest
from campaign.models import Master
from campaign.services.perform import Writer
from campaign.services.rows import Edit, save_row
from campaign.source import Source
from campaign.tabular.layout import Layout
from campaign.text import clean_name
from encounters.importers import results
from encounters.importers.reading import Choices
from encounters.ledger.record import Progress
from encounters.presenters.consequences import Snapshot
from encounters.presenters.overrides import overrides
from encounters.presenters.receipts import Receipt, all_receipts
from encounters.services.ledger_change import NO_TERMS, LedgerOutcome, logged, open_book, settle_new_lapses


@dataclass(kw_only=True)
class ResultsOutcome(LedgerOutcome):
    """An import of results. It is not ready while the plan has problems."""

    plan: results.Plan
    # Those of the first new games, as many as were asked for.
    receipts: list[Receipt] = field(default_factory=list)

    def digest(self) -> str:
        told = [(receipt.entry.date, receipt.text()) for receipt in self.receipts]
        return digest(told, len(self.plan.new), self.cautions, self.follow_ups)


def import_results(
    writer: Writer,
    source: Source,
    layout: Layout | None,
    choices: Choices,
    *,
    aliases: Mapping[str, int] | None = None,
    most_receipts: int | None = 0,
    progress: Progress = iter,
) -> ResultsOutcome:
    """Records a file's games, all or none. `layout` is None for text.

    `aliases` gives unknown names to Masters, by their public numbers. `most_receipts` is None for every receipt.
    """
    for typed, number in (aliases or {}).items():
        _add_alias(writer, typed, number)
    with open_book(writer) as book:
        plan = results.plan(book, source, layout, choices)
        outcome = ResultsOutcome(plan=plan, is_ready=not plan.problems)
        if plan.problems and not most_receipts:
            return outcome  # Only a page's review shows what the good games would do beside the bad.
        before = None if plan.at_the_end else Snapshot.of(book.cast)
        entries = results.carry_out(book, plan, progress)
        if before:
            outcome.decisions = settle_new_lapses(book, before, NO_TERMS)
            outcome.compare_with(book, before)
            plan.warnings += overrides(book.cast, entries)
        outcome.warnings = plan.warnings
        outcome.receipts = list(all_receipts(book.cast, islice(entries, most_receipts)))
        outcome.done = logged(book)
    return outcome


def _add_alias(writer: Writer, typed: str, master_number: int) -> None:
    if master := writer.campaign.masters.filter(number=master_number).first():
        aliases = dict.fromkeys([*names.split(master.aliases), clean_name(typed).replace(";", " ")])
        save_row(writer, Master, Edit({"aliases": "; ".join(aliases)}, master.pk))
