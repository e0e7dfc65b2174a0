from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR, iso_date
from campaign.models import Campaign
from campaign.refusal import counted
from campaign.source import FileProblems, Source
from encounters.importers import results
from encounters.importers.reading import Choices
from encounters.ledger import lapses
from encounters.ledger.book import commit
from encounters.management.bases import CampaignCommand, progress
from encounters.presenters.receipts import all_receipts


class Command(CampaignCommand):
    help = "Records encounters, all or none, by date and then file order. Repeats are skipped."
    takes_file = "a table, or text with one report a line"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--date", type=iso_date, help="for games that have no date")
        parser.add_argument("--soulstones", type=int, help="for games that have no size")
        order = parser.add_mutually_exclusive_group()
        order.add_argument(
            "--day-first", dest="order", action="store_const", const="day", help="1/2 is 1 February"
        )
        order.add_argument(
            "--month-first", dest="order", action="store_const", const="month", help="1/2 is 2 January"
        )
        parser.add_argument("--allow-repeats", action="store_true", help="record a repeat as a rematch")
        parser.add_argument("--dry-run", action="store_true", help="print each receipt, and store nothing")

    def run(self, campaign: Campaign, /, file: str, dry_run: bool, **options: Any) -> Iterable[str]:
        source = Source.at(file)
        table = results.table_in(source)
        choices = Choices(options["date"], options["soulstones"], options["order"], options["allow_repeats"])
        with commit(campaign, AUTHOR) as book, book.trial() as trial:
            plan = results.plan(book, source, table, choices)
            if plan.problems:
                if any(problem.refusal.code == "ambiguous-date" for problem in plan.problems):
                    self.stderr.write("Run it again with --day-first or --month-first.")
                raise FileProblems(source, plan.problems)
            earlier = lapses.lapsed(book.cast)
            entries = results.carry_out(book, plan, progress)
            yield from plan.said()
            yield from (f"A later stake lapses: {chain}." for chain in lapses.chains(book.cast, earlier))
            if dry_run:
                yield from (f"{each.entry.date}: {each.text()}" for each in all_receipts(book.cast, entries))
            else:
                trial.keep()
        games, repeats = counted(len(entries), "game"), counted(len(plan.repeats), "repeat")
        yield (
            f"Would record {games}, and skip {repeats}."
            if dry_run
            else f"Recorded {games}, and skipped {repeats}."
        )
