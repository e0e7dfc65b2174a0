from functools import partial
from typing import Any

from campaign.services.perform import Service
from encounters.management.correcting import CorrectingCommand
from encounters.models import Entry
from encounters.services import correct
from encounters.services.ledger_change import LedgerOutcome, Terms


class Command(CorrectingCommand):
    help = "Strikes out an encounter, and prints what changes and what lapses."

    def service(self, number: int, terms: Terms, options: dict[str, Any]) -> Service[LedgerOutcome]:
        return partial(correct.void, which=correct.EntryNumber(Entry.Kind.ENCOUNTER, number), terms=terms)
