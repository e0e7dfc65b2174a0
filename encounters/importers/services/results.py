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
    """An import of results. It is not ready while the plan has problems, or questions with no answer."""

    plan: results.Plan
    # Those that were asked for, and the index among the new games of the first of them.
    receipts: list[Receipt] = field(default_factory=list)
    first_receipt: int = 0

    def digest(self) -> str:
        games = [digest(accepted.game, accepted.effects) for _, accepted in self.plan.new]
        return digest(games, self.cautions, self.follow_ups)


def import_results(
    writer: Writer,
    source: Source,
    layout: Layout | None,
    choices: Choices,
    *,
    aliases: Mapping[str, int] | None = None,
    most_receipts: int | None = 0,
    first_receipt: int = 0,
    progress: Progress = iter,
) -> ResultsOutcome:
    """Records a file's games, all or none. `layout` is None for text.

    `aliases` gives unknown names to Masters, by their public numbers. `most_receipts` is None for every receipt.
    They start from the new game whose index is `first_receipt`, or from the first if there is no such game.
    """
    for typed, number in (aliases or {}).items():
        _add_alias(writer, typed, number)
    with open_book(writer) as book:
        plan = results.plan(book, source, layout, choices)
        is_asking = any(question.found.line not in choices.not_reposts for question in plan.questions)
        outcome = ResultsOutcome(plan=plan, is_ready=not plan.problems and not is_asking)
        if plan.problems and not most_receipts:
            return outcome  # Only a page's review shows what the good games would do beside the bad.
        before = None if plan.at_the_end else Snapshot.of(book.cast)
        entries = results.carry_out(book, plan, progress)
        if before:
            outcome.decisions = settle_new_lapses(book, before, NO_TERMS)
            outcome.compare_with(book, before)
            plan.warnings += overrides(book.cast, entries)
        outcome.warnings = plan.warnings
        outcome.first_receipt = first_receipt if first_receipt < len(entries) else 0
        told = islice(entries[outcome.first_receipt :], most_receipts)
        outcome.receipts = list(all_receipts(book.cast, told))
        outcome.done = logged(book)
    return outcome


def _add_alias(writer: Writer, typed: str, master_number: int) -> None:
    if master := writer.campaign.masters.filter(number=master_number).first():
        aliases = dict.fromkeys([*names.split(master.aliases), clean_name(typed).replace(";", " ")])
        save_row(writer, Master, Edit({"aliases": "; ".join(aliases)}, master.pk))
