"""What `amend`, `void` and `set_rules` share."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.core.management.base import CommandParser

from campaign.management.base import AUTHOR
from campaign.models import Campaign
from campaign.refusal import Refusal
from campaign.services.perform import Service, perform
from encounters.management.bases import CampaignCommand
from encounters.services.ledger_change import LedgerOutcome, Terms


def add_terms(parser: CommandParser) -> None:
    parser.add_argument("--reason", required=True, help="why; it is kept in the log")
    parser.add_argument(
        "--let-stand", action="store_true", help="uphold every chain of lapses that this causes"
    )
    parser.add_argument("--dry-run", action="store_true", help="print what would change, and store nothing")


def typed_terms(reason: str, let_stand: bool) -> Terms:
    if not reason.strip():
        raise Refusal("reason-missing", "Say why, with --reason.")
    return Terms(reason, let_all_stand=let_stand)


def told(outcome: LedgerOutcome, dry_run: bool) -> Iterator[str]:
    """What is printed after the lines that say what was done."""
    if outcome.receipt:
        yield outcome.receipt.text()
    if outcome.consequences is not None:
        yield from outcome.consequences.lines()
    yield from (f"To settle: {decision.chain}." for decision in outcome.decisions)
    yield from (f"Warning: {warning}" for warning in outcome.warnings)
    yield from outcome.follow_ups
    if dry_run:
        yield "This was a dry run: nothing was stored."


class CorrectingCommand(CampaignCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("number", type=int, help="the encounter's number")
        add_terms(parser)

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
        service = self.service(number, typed_terms(reason, let_stand), options)
        outcome = perform(service, campaign, AUTHOR, dry_run=dry_run).outcome
        yield from outcome.done or [f"Game {number} already reads so."]
        yield from told(outcome, dry_run)
