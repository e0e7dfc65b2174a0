"""Folding the ledger. Stored history never raises: a stake that cannot resolve comes back as a lapse."""

from dataclasses import dataclass

from encounters.rules.resolve import resolve_decree, resolve_encounter, resolve_retirement
from encounters.rules.values import Board, Decree, Effects, Encounter, Event, HouseRules, Retirement


@dataclass
class Replay:
    """The campaign at one place in its ledger. `play` moves it on by one entry."""

    board: Board
    rules: HouseRules

    def play(self, event: Event) -> Effects:
        if isinstance(event, Encounter):
            return resolve_encounter(self.board, event, self.rules)
        if isinstance(event, Decree):
            return resolve_decree(self.board, event)
        if isinstance(event, Retirement):
            return resolve_retirement(self.board, event)
        self.rules = event
        return Effects([], [])
