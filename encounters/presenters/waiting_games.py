"""Each game that is not recorded yet: what it would do, and what stands in its way."""

from typing import NamedTuple

from django.db.models import Q

from campaign.refusal import Refusal, listed
from encounters.ledger import order, player_reports, state, waiting
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.record import Accepted
from encounters.models import WaitingGame
from encounters.models.entries import GameValues
from encounters.presenters.consequences import digest
from encounters.presenters.receipts import Receipt, foreseen
from encounters.rules.values import Cause


class WaitingStatus(NamedTuple):
    game: WaitingGame
    line: str
    receipt: Receipt | None
    # Why it cannot be recorded as things stand.
    obstacle: str
    waits_for_another: bool
    disagreement: str

    @property
    def is_ready(self) -> bool:
        return bool(self.receipt) and not (self.game.dispute or self.disagreement or self.obstacle)

    @property
    def tick(self) -> str:
        return tick_for(self.game)


def tick_for(game: WaitingGame) -> str:
    """Names a report as the queue showed it, so that a dispute which comes later is not overridden unseen."""
    return f"{game.pk}:{digest(game.dispute)[:8]}"


def waiting_statuses(book: ReadOnlyBook, player: int | None = None) -> list[WaitingStatus]:
    """With `player`, only the games that they played."""
    cast = book.cast
    games = list(book.campaign.waiting.select_related("reported_by"))
    if not games or book.campaign.closed_on:
        return []
    # Of two accounts of one game, only the first is played out with the rest.
    together = [game for n, game in enumerate(games) if not player_reports.rivals(game, games[:n])]
    verdicts = dict(
        zip(
            together,
            player_reports.foresee(book, [waiting.dated(cast, game) for game in together]),
            strict=True,
        )
    )
    return [
        _status_of(book, game, games, verdicts.get(game))
        for game in games
        if player in (None, game.a_player_id, game.b_player_id)
    ]


def _status_of(
    book: ReadOnlyBook, game: WaitingGame, games: list[WaitingGame], verdict: Accepted | Refusal | None
) -> WaitingStatus:
    cast, dated = book.cast, waiting.dated(book.cast, game)
    alone = player_reports.foresee(book, [dated])[0]
    verdict = verdict or alone
    accounts: list[tuple[str, GameValues]] = [
        (f"{rival.reported_by}'s report", rival) for rival in player_reports.rivals(game, games)
    ]
    if recorded := player_reports.lookalike(book, game, game.seen_up_to):
        accounts.append((f"{str(recorded).capitalize()} may be this same game. It", recorded))
    disagreement = " ".join(
        f"{who} differs in the {listed(differs)}: {cast.line(other)}."
        for who, other in accounts
        if (differs := player_reports.differences(game, other))
    )
    receipt, obstacle = None, ""
    if repeat := player_reports.repeated(cast, game):
        obstacle = f"It repeats {repeat}, which is already recorded."
    elif isinstance(verdict, Refusal):
        earlier = None if accounts and game.reported_by_id else waiting.earlier_place(cast, dated)
        obstacle = (
            f"{verdict.message} It is legal earlier that day, before {earlier}. Open it to put it there."
            if earlier
            else verdict.message
        )
    else:
        receipt = foreseen(book, verdict)
        taken = [cast.territories[c.territory] for c in verdict.effects.changes if c.cause == Cause.CAPTURED]
        later = state.games(book.campaign).filter(
            Q(a_stake__in=taken) | Q(b_stake__in=taken), position__gte=order.day_end(game.date)
        )
        if staked := later.first():
            receipt, obstacle = (
                None,
                f"It takes land that is staked later, in {staked}. An organiser must open it, to see what lapses.",
            )
    return WaitingStatus(
        game, cast.line(game), receipt, obstacle, bool(receipt) and isinstance(alone, Refusal), disagreement
    )
