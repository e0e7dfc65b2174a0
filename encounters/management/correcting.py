"""What `amend` and `void` share."""

from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.services.perform import Service, perform
from encounters.management.bases import CampaignCommand
from encounters.services.ledger_change import LedgerOutcome, Terms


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

    def service(self, number: int, terms: Terms, options: dict[str, Any]) -> Service[LedgerOutcome]:
        raise NotImplementedError

    def run(
        self,
        campaign: Campaign,
        /,
        number: int,
        reason: str,
        let_stand: bool,
        dry_run: bool,
        **options: object,
    ) -> Iterable[str]:
        if not reason.strip():
            raise Refusal("reason-missing", "Say why, with --reason.")
        service = self.service(number, Terms(reason, let_all_stand=let_stand), options)
        outcome = perform(service, campaign, AUTHOR, dry_run=dry_run).outcome
        yield from outcome.done or [f"Game {number} already reads so."]
        if outcome.receipt:
            yield outcome.receipt.text()
        if outcome.consequences is not None:
            yield from outcome.consequences.lines()
        yield from (f"To settle: {decision.chain}." for decision in outcome.decisions)
        yield from (f"Warning: {warning}" for warning in outcome.warnings)
        yield from outcome.follow_ups
        if dry_run:
            yield "This was a dry run: nothing was stored."
