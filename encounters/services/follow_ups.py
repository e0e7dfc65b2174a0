"""What must follow any change to a campaign. `campaign.services.perform` calls it, in the same transaction."""

from campaign.models import Campaign
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import player_reports
from encounters.presenters.receipts import receipts
from encounters.services.ledger_change import LedgerOutcome, open_book
from encounters.services.player_reports import ReportOutcome


def release_reports(writer: Writer, outcome: Outcome, **signal: object) -> None:
    """Records each report that needs no organiser and has become legal, and adds that to the outcome."""
    campaign = writer.campaign
    needs_an_organiser = campaign.confirmation == Campaign.Confirmation.ORGANISER
    if not writer.affects_play or needs_an_organiser or campaign.closed_on or not campaign.waiting.exists():
        return
    with open_book(writer) as book:
        released = player_reports.settle(book)
        if released and isinstance(outcome, LedgerOutcome) and outcome.before:
            # Today's map is the one after these games too.
            outcome.compare_with(book, outcome.before)
        if isinstance(outcome, ReportOutcome) and outcome.report_id in released:
            outcome.was_recorded_as(released.pop(outcome.report_id))
        for receipt in receipts(book.cast, released.values()):
            outcome.follow_ups.append(f"A report that was waiting is recorded too: {receipt.text()}")
