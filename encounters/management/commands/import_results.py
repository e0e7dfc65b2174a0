import datetime as dt
from collections.abc import Iterable
from functools import partial

from django.core.management.base import CommandParser

from campaign import dates
from campaign.management.base import AUTHOR, iso_date
from campaign.models import Campaign
from campaign.refusal import counted
from campaign.services.perform import TwoStep, perform
from campaign.source import FileProblems, Source
from encounters.importers import results
from encounters.importers.reading import Choices
from encounters.importers.services import results as services
from encounters.management.bases import CampaignCommand, progress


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

    def run(
        self,
        campaign: Campaign,
        /,
        file: str,
        date: dt.date | None,
        soulstones: int | None,
        order: dates.Order | None,
        allow_repeats: bool,
        dry_run: bool,
        **options: object,
    ) -> Iterable[str]:
        source = Source.at(file)
        prepare = partial(
            services.prepare_results,
            source=source,
            layout=results.table_in(source),
            choices=Choices(date, soulstones, order, allow_repeats),
            most_receipts=None if dry_run else 0,
            progress=progress,
        )
        outcome = perform(TwoStep(prepare), campaign, AUTHOR, dry_run=dry_run).outcome
        plan = outcome.plan
        if plan.problems:
            for sentence in (*plan.reading.notes, *plan.assumptions):
                self.stderr.write(sentence)
            if any(problem.refusal.code == "ambiguous-date" for problem in plan.problems):
                self.stderr.write("Run it again with --day-first or --month-first.")
            raise FileProblems(source, plan.problems)
        yield from plan.said()
        yield from (f"A later stake lapses: {decision.chain}." for decision in outcome.decisions)
        yield from (f"Warning: {lapse}" for lapse in outcome.new_lapses)
        yield from (f"{receipt.entry.date}: {receipt.text()}" for receipt in outcome.receipts)
        yield from outcome.follow_ups
        games, repeats = counted(len(plan.new), "game"), counted(len(plan.repeats), "repeat")
        yield (
            f"Would record {games}, and skip {repeats}."
            if dry_run
            else f"Recorded {games}, and skipped {repeats}."
        )
