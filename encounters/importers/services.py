"""Each importer as a service, for its page and its command alike. The file is opened before the lock is taken."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from campaign import names
from campaign.digests import digest
from campaign.models import Campaign, Master
from campaign.refusal import Refusal
from campaign.roster import built_in, table_of
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, save_row
from campaign.source import Source
from campaign.tabular.layout import Layout, find
from campaign.text import clean_name
from encounters.importers import faq, masters, plain_lists, regions, results, territories
from encounters.importers.reading import Choices
from encounters.ledger.record import Progress
from encounters.presenters.consequences import Snapshot
from encounters.presenters.overrides import overrides
from encounters.presenters.receipts import Receipt, all_receipts
from encounters.rules.notation import Glossary, read_stake
from encounters.services.ledger_change import NO_TERMS, LedgerOutcome, logged, open_book, settle_new_lapses
from territories.maps.matching import Matcher

if TYPE_CHECKING:
    from territories.geometry.regions import Layer


def import_masters(writer: Writer, layout: Layout) -> Outcome:
    with open_book(writer) as book:
        return Outcome(done=masters.import_masters(book, layout))


def import_territories(writer: Writer, layout: Layout, date: dt.date | None = None) -> Outcome:
    with open_book(writer) as book:
        return Outcome(done=territories.import_territories(book, layout, date))


def import_territory_list(writer: Writer, layout: Layout) -> Outcome:
    """As `import_territories`, but a list without numbers is given some."""
    existing = {territory.number: territory for territory in writer.campaign.territories.all()}
    return import_territories(writer, plain_lists.with_numbers(layout, existing))


def add_from_roster(writer: Writer, chosen: Collection[str]) -> Outcome:
    """Adds those of the built-in Masters, by name, whom the campaign does not have yet."""
    rows = [row for row in roster_on_offer(writer.campaign) if row["name"] in chosen]
    return import_masters(writer, find(table_of(rows), masters.COLUMNS)) if rows else Outcome()


def roster_on_offer(campaign: Campaign) -> list[dict[str, str]]:
    """The built-in Masters whom the campaign lacks, under their names or their aliases."""
    taken = set(campaign.masters.values_list("key", flat=True))
    return [
        row
        for row in built_in("masters")
        if taken.isdisjoint(names.key(name) for name in (row["name"], *names.split(row["aliases"])))
    ]


def add_ready_places(writer: Writer, districts: Collection[str]) -> Outcome:
    """Adds those built-in places of the districts that the campaign lacks, numbered on from its highest."""
    existing = dict(writer.campaign.territories.values_list("number", "name"))
    places = [
        row
        for row in built_in("places")
        if row["district"] in districts and row["name"] not in existing.values()
    ]
    rows = [row | {"number": str(number)} for number, row in enumerate(places, max(existing, default=0) + 1)]
    return import_territories(writer, find(table_of(rows), territories.COLUMNS)) if rows else Outcome()


def import_rulings(writer: Writer, read: faq.Faq) -> Outcome:
    with open_book(writer) as book:
        return Outcome(done=faq.add_rulings(book, read))


def import_map(
    writer: Writer, layer: "Layer", create: bool, typed: Sequence[str] | None = None, basis: str = ""
) -> Outcome:
    """Gives territories the shapes of their regions. With `create`, each other region becomes a territory.

    `typed` names each region's territory, or is empty for none. Without it, they are matched by name and number.
    `basis` is `basis_of_map` for the territories that `typed` was chosen from.
    """
    with open_book(writer) as book:
        glossary = book.cast.glossary
        if basis not in ("", basis_of_map(glossary.territories)):
            raise Refusal("conflict", "A territory was added or deleted just now. Preview the map again.")
        if typed is None:
            matches = Matcher(glossary.territories).match(layer.regions)
        else:
            matches = {index: _territory_named(text, glossary) for index, text in enumerate(typed) if text}
        unmatched = [index for index in range(len(layer.regions)) if index not in matches]
        return Outcome(done=regions.import_layer(book, layer, matches, unmatched if create else []))


def basis_of_map(territory_numbers: Collection[int]) -> str:
    return digest(sorted(territory_numbers))


def _territory_named(text: str, glossary: Glossary) -> int:
    number = read_stake(text, glossary)
    if number is None or number not in glossary.territories:
        message = f"There is no territory {text}. Choose one from the list, or leave it empty."
        raise Refusal("unknown-territory", message)
    return number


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
