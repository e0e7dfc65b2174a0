"""Recording the results of a night's tables, each by itself, so that one bad table holds up no other."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db import transaction

from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import table_games
from encounters.ledger.record import Dated
from encounters.models import NightTable
from encounters.presenters.night_results import basis_of
from encounters.services.record import GameOutcome, IfRepeat, record_game


class TableResult(NamedTuple):
    number: int
    game: Dated
    # Who sat there when the result was entered, as `basis_of` gives it. Empty takes whoever sits there now.
    basis: str = ""
    # The digest of the preview that was shown. A game that has cautions is recorded only if it matches.
    seen: str = ""
    is_rematch: bool = False


@dataclass(kw_only=True)
class ResultsOutcome(Outcome):
    """Each table that was given is in one of these, by its number."""

    recorded: dict[int, GameOutcome] = field(default_factory=dict)
    # Legal, but not stored: there is something to ask about first.
    held: dict[int, GameOutcome] = field(default_factory=dict)
    refused: dict[int, Refusal] = field(default_factory=dict)


def record_results(writer: Writer, night_number: int, results: Sequence[TableResult]) -> ResultsOutcome:
    night = writer.campaign.nights.filter(number=night_number).first()
    if night is None:
        raise Refusal("not-found", "This night has been deleted. Nothing was stored.")
    tables = {table.number: table for table in night.tables.all()}
    outcome = ResultsOutcome()
    for result in results:
        try:
            with transaction.atomic():
                _record(writer, _still_to_play(tables.get(result.number), result), result, outcome)
        except Refusal as refusal:
            outcome.refused[result.number] = refusal
    outcome.is_ready = bool(outcome.recorded)
    return outcome


def _still_to_play(table: NightTable | None, result: TableResult) -> NightTable:
    if table is None or result.basis not in ("", basis_of(table)):
        raise Refusal(
            "conflict", f"Table {result.number} was changed meanwhile, so its result was not stored."
        )
    if table.entry_id:
        raise Refusal("conflict", f"Table {result.number} has been recorded meanwhile.")
    return table


def _record(writer: Writer, table: NightTable, result: TableResult, outcome: ResultsOutcome) -> None:
    """Call in a savepoint of its own, which it takes back if the game must be asked about."""
    game = record_game(writer, result.game, if_repeat=IfRepeat.WARN if result.is_rematch else IfRepeat.ASK)
    is_unseen = (game.warnings or game.new_lapses) and result.seen != game.digest()
    if is_unseen or not game.is_ready:
        outcome.held[table.number] = game
        transaction.set_rollback(True)
        return
    table_games.fill(table, game.pk)
    outcome.recorded[table.number] = game
    outcome.done += game.done
