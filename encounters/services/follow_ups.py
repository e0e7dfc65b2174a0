"""What must follow any change to a campaign. `campaign.services.perform` calls it, in the same transaction."""

from campaign.models import Campaign
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import player_reports, table_games
from encounters.presenters.receipts import receipts
from encounters.services.ledger_change import LedgerOutcome, open_book
from encounters.services.player_reports import ReportOutcome
from encounters.services.record import GameOutcome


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


def match_tables_and_games(writer: Writer, outcome: Outcome, **signal: object) -> None:
    """Frees each night's table whose game is no longer its own, and gives each free table its game."""
    campaign = writer.campaign
    # The version was read with the lock, which spares recording a query. Another change may be the first night.
    if "night" not in campaign.version.numbers and (writer.affects_play or not campaign.nights.exists()):
        return
    if not isinstance(outcome, GameOutcome):  # A new game changes no other.
        table_games.free_tables(campaign)
    table_games.fill_tables(campaign)
