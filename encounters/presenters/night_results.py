"""A night's tables as the results screen needs them. Its queries do not grow with the tables."""

from functools import cached_property

from campaign.dates import spoken
from campaign.digests import digest
from encounters.ledger import state, table_games
from encounters.ledger.cast import Cast
from encounters.ledger.seating import position_of
from encounters.models import Night, NightTable, WaitingGame
from encounters.presenters.receipts import Receipt, receipts
from encounters.rules.replay import Replay


def basis_of(table: NightTable) -> str:
    """A digest of who sits at a table, so that a score is never given to two others who have sat down since."""
    return digest([(seat.master_id, seat.player_id) for seat in table.seats])


class NightResults:
    def __init__(self, cast: Cast, night: Night) -> None:
        self.cast, self.night = cast, night
        self.tables = list(night.tables.select_related("entry"))

    @property
    def to_come(self) -> list[NightTable]:
        return [table for table in self.tables if not table.entry_id]

    @property
    def obstacle(self) -> str:
        """Why no result can be entered. Empty if they can."""
        campaign = self.cast.campaign
        if campaign.closed_on:
            return f"{campaign} is closed, so no result can be recorded."
        if self.night.date > campaign.today():
            return f"This night is on {spoken(self.night.date)}. Its results can be entered from that day."
        return ""

    @cached_property
    def replay(self) -> Replay:
        """The board and the house rules that the night's next result meets."""
        return state.replay_before(self.cast, position_of(self.cast, self.night.date))

    def receipt(self, table: NightTable) -> Receipt | None:
        return self._receipts[table.entry_id] if table.entry_id else None

    def waiting_game(self, table: NightTable) -> WaitingGame | None:
        """A report of this table's game that is not in the ledger yet."""
        return self._reports.get(table.number)

    @cached_property
    def _receipts(self) -> dict[int, Receipt]:
        games = [table.entry for table in self.tables if table.entry]
        return {receipt.entry.pk: receipt for receipt in receipts(self.cast, games)}

    @cached_property
    def _reports(self) -> dict[int, WaitingGame]:
        return table_games.reports_at(self.night, self.tables)
