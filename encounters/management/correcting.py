"""What `amend` and `void` share."""

from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger import lapses
from encounters.ledger.book import Book, commit
from encounters.management.bases import CampaignCommand
from encounters.models import Entry
from encounters.presenters import consequences
from encounters.presenters.receipts import receipt


class CorrectingCommand(CampaignCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("number", type=int, help="the encounter's number")
        parser.add_argument("--reason", required=True, help="why; it is kept in the log")
        parser.add_argument(
            "--let-stand", action="store_true", help="uphold every chain of lapses that this causes"
        )
        parser.add_argument(
            "--dry-run", action="store_true", help="print what would change, and store nothing"
        )

    def correct(self, book: Book, entry: Entry, options: dict[str, Any]) -> None:
        raise NotImplementedError

    def run(self, campaign: Campaign, /, number: int, **options: Any) -> Iterable[str]:
        if not options["reason"].strip():
            raise Refusal("reason-missing", "Say why, with --reason.")
        with commit(campaign, AUTHOR) as book, book.trial() as trial:
            entry = campaign.entries.filter(kind=Entry.Kind.ENCOUNTER, number=number).first()
            if not entry:
                raise Refusal("not-found", f"{campaign} has no game {number}.")
            before = consequences.Snapshot.of(book.cast)
            self.correct(book, entry, options)
            if options["let_stand"]:
                lapses.let_all_stand(book, before.lapsed, options["reason"])
            yield from [f"{line.summary}." for line in book.lines] or [f"Game {number} already reads so."]
            yield receipt(book.cast, entry).text()
            yield from consequences.since(book.cast, before).lines()
            yield from (f"To settle: {chain}." for chain in lapses.chains(book.cast, before.lapsed))
            if options["dry_run"]:
                yield "This was a dry run: nothing was stored."
            else:
                trial.keep()
