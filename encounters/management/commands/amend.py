from functools import partial
from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import iso_date
from campaign.services.perform import Service
from encounters.management.correcting import CorrectingCommand
from encounters.services import correct
from encounters.services.ledger_change import LedgerOutcome, Terms


class Command(CorrectingCommand):
    help = "Replaces an encounter, and prints what changes and what lapses."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("line", help="the report as it should read")
        parser.add_argument("--date", type=iso_date, help="default: the date that it has")

    def service(self, number: int, terms: Terms, options: dict[str, Any]) -> Service[LedgerOutcome]:
        return partial(
            correct.amend_game_to_line, number=number, line=options["line"], date=options["date"], terms=terms
        )
