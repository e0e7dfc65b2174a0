"""Importing results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from campaign import names
from campaign.digests import digest
from campaign.models import Campaign, Master
from campaign.services.perform import Prepared, Writer
from campaign.services.rows import Edit, apply, save_row
from campaign.source import Source
from campaign.tabular.layout import Layout
from campaign.text import clean_name
from encounters.importers import results
from encounters.importers.reading import Choices
from encounters.importers.services.foresight import may_release_reports
from encounters.ledger import state
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.drafts import draft
from encounters.ledger.record import Progress
from encounters.models import Entry
from encounters.presenters.consequences import Snapshot
from encounters.presenters.overrides import overrides
from encounters.presenters.receipts import Receipt, all_receipts
from encounters.rules.control import victor
from encounters.services.ledger_change import NO_TERMS, LedgerOutcome, logged, open_book, settle_new_lapses


@dataclass(kw_only=True)
class ResultsOutcome(LedgerOutcome):
    """An import of results. It is not ready while the plan has problems, or questions with no answer."""

    plan: results.Plan
    # Those that were asked for, and the index among the new games of the first of them.
    receipts: list[Receipt] = field(default_factory=list)
    first_receipt: int = 0
    # Slow for a long file, so it is worked out before the lock. Empty if it has not been.
    digest_of_games: str = ""

    def digest(self) -> str:
        return digest(self.digest_of_games or _digest_of_games(self.plan), self.cautions, self.follow_ups)


def prepare_results(
    campaign: Campaign,
    source: Source,
    layout: Layout | None,
    choices: Choices,
    *,
    aliases: Mapping[str, int] | None = None,
    most_receipts: int | None = 0,
    first_receipt: int = 0,
    progress: Progress = iter,
) -> Prepared[ResultsOutcome]:
    """Reads and judges a file's games and builds their rows, to be recorded all or none. `layout` is None for text.

    `aliases` gives unknown names to Masters, by their public numbers. `most_receipts` is None for every receipt.
    They start from the new game whose index is `first_receipt`, or from the first if there is no such game.
    """
    book = ReadOnlyBook(campaign)
    edits = _try_aliases(book.cast, aliases or {})
    plan = results.plan(book, source, layout, choices)
    is_asking = any(question.found.line not in choices.not_reposts for question in plan.questions)
    is_asking |= any(names.key(name) not in choices.players_meant for name in plan.near_names)
    outcome = ResultsOutcome(
        plan=plan, is_ready=not plan.problems and not is_asking, digest_of_games=_digest_of_games(plan)
    )
    if plan.problems and not most_receipts:
        # Only a page's review shows what the good games would do beside the bad.
        return Prepared(lambda writer: outcome, foreseen=outcome)

    drafts = draft(book, [accepted for _, accepted in plan.new])
    outcome.warnings = plan.warnings
    outcome.first_receipt = first = first_receipt if first_receipt < len(drafts) else 0
    told = slice(first, None if most_receipts is None else first + most_receipts)
    finish = partial(_store, outcome=outcome, aliases=edits, drafts=drafts, told=told, progress=progress)
    # Games that go among stored entries can make later stakes lapse, which only the ledger's own replay shows.
    if not plan.at_the_end or may_release_reports(campaign):
        return Prepared(finish)
    done = [f"{plan.summary}."] if drafts else []
    receipts = _foreseen_receipts(book.cast, plan, drafts, told)
    return Prepared(finish, foreseen=replace(outcome, done=done, receipts=receipts))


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
    """Both halves of `prepare_results`, all under the lock."""
    prepared = prepare_results(
        writer.campaign,
        source,
        layout,
        choices,
        aliases=aliases,
        most_receipts=most_receipts,
        first_receipt=first_receipt,
        progress=progress,
    )
    return prepared.finish(writer)


def _store(
    writer: Writer,
    outcome: ResultsOutcome,
    aliases: Sequence[Edit],
    drafts: Sequence[Entry],
    told: slice,
    progress: Progress,
) -> ResultsOutcome:
    for edit in aliases:
        save_row(writer, Master, edit)
    plan = outcome.plan
    with open_book(writer) as book:
        before = None if plan.at_the_end else Snapshot.of(book.cast)
        entries = results.carry_out(book, plan, progress, drafts)
        if before:
            outcome.decisions = settle_new_lapses(book, before, NO_TERMS)
            outcome.compare_with(book, before)
            plan.warnings += overrides(book.cast, entries)
        outcome.warnings = plan.warnings
        outcome.receipts = list(all_receipts(book.cast, entries[told]))
        outcome.done = logged(book)
    return outcome


def _try_aliases(cast: Cast, aliases: Mapping[str, int]) -> list[Edit]:
    """Gives the cast's Masters these aliases, in memory only. Returns the edits that would store them."""
    by_number = {master.number: master for master in cast.masters.values()}
    edits = []
    for typed, number in aliases.items():
        if master := by_number.get(number):
            known_as = dict.fromkeys([*names.split(master.aliases), clean_name(typed).replace(";", " ")])
            edit = Edit({"aliases": "; ".join(known_as)}, master.pk)
            apply(edit, master)
            edits.append(edit)
    return edits


def _foreseen_receipts(cast: Cast, plan: results.Plan, drafts: Sequence[Entry], told: slice) -> list[Receipt]:
    """The receipts that games at the end of the ledger will have."""
    effects = [accepted.effects for _, accepted in plan.new]
    receipts = [Receipt(cast, *game) for game in zip(drafts[told], effects[told], strict=True)]
    # No game is legal after a victory, so only the last one can win the campaign.
    if receipts and receipts[-1].entry is drafts[-1]:
        end = state.replay_before(cast, None)
        for each in effects:
            for change in each.changes:
                end.board.put(change.territory, change.after)
        receipts[-1].victor = cast.masters.get(victor(end.board, end.rules))
    return receipts


def _digest_of_games(plan: results.Plan) -> str:
    return digest([digest(accepted.game, accepted.effects) for _, accepted in plan.new])
