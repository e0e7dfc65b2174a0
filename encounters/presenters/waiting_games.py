"""Each waiting game: what it would do, and what stands in its way."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from campaign.digests import digest
from campaign.refusal import Refusal, listed
from encounters.ledger import order, player_reports, state, waiting
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.record import Accepted, Dated
from encounters.models import Entry, WaitingGame
from encounters.models.entries import GameValues
from encounters.presenters.overrides import overrides
from encounters.presenters.receipts import Receipt, foreseen
from encounters.rules.values import Cause


class Rival(NamedTuple):
    pk: int
    line: str


class WaitingStatus(NamedTuple):
    """A waiting game, as the To do and My games pages show it."""

    game: WaitingGame
    line: str
    # What it would do. None if it has an obstacle.
    receipt: Receipt | None
    # Why it cannot be recorded as things stand, or empty.
    obstacle: str
    # Whether it is legal only once another waiting game has been recorded.
    waits_for_another: bool
    # How other accounts of the same game differ from it, or empty.
    disagreement: str
    # What later decrees would take back of it.
    overrides: Sequence[str] = ()
    # The opponent's own reports of what may be the same game.
    rivals: Sequence[Rival] = ()

    @property
    def is_ready(self) -> bool:
        return bool(self.receipt) and not (self.game.dispute or self.disagreement or self.obstacle)

    @property
    def tick(self) -> str:
        return tick_for(self.game)


class _OtherAccount(NamedTuple):
    """A report or a recorded game that seems to be the same game as a waiting one."""

    # How a sentence about it begins.
    subject: str
    game: GameValues


def tick_for(game: WaitingGame) -> str:
    """The value of the game's tick box on the To do page.

    It changes when the game is disputed, so a tick made before a dispute cannot confirm the game after it.
    """
    return f"{game.pk}:{digest(game.dispute)[:8]}"


def waiting_statuses(book: ReadOnlyBook, player: int | None = None) -> list[WaitingStatus]:
    """The status of each waiting game. With `player`, only of the games that they played."""
    games = list(book.campaign.waiting.select_related("reported_by"))
    if not games or book.campaign.closed_on:
        return []
    # The games are judged together, as one may depend on another. Of two accounts of one game, the first is used.
    distinct = [game for index, game in enumerate(games) if not player_reports.rivals(game, games[:index])]
    verdicts = player_reports.foresee(book, [waiting.dated(book.cast, game) for game in distinct])
    verdict_of = dict(zip(distinct, verdicts, strict=True))
    return [
        _status_of(book, game, games, verdict_of.get(game), player)
        for game in games
        if player in (None, game.a.player_id, game.b.player_id)
    ]


def _status_of(
    book: ReadOnlyBook,
    game: WaitingGame,
    games: list[WaitingGame],
    with_others: Accepted | Refusal | None,
    reader: int | None,
) -> WaitingStatus:
    """`with_others` is the game's verdict when judged along with the other waiting games. `reader` is a player."""
    cast = book.cast
    dated = waiting.dated(cast, game)
    (alone,) = player_reports.foresee(book, [dated])
    verdict = with_others or alone
    accounts = _other_accounts(book, game, games, reader)

    receipt, obstacle = None, ""
    if repeat := player_reports.repeated(cast, game):
        obstacle = f"It repeats {repeat}, which was recorded after it was sent."
    elif isinstance(verdict, Refusal):
        # A report is probably refused because its other account came first, so offer it no earlier place.
        is_second_account = accounts and game.reported_by_id
        obstacle = verdict.message if is_second_account else _refusal_in_words(cast, dated, verdict)
    elif later := _later_game_staking_its_capture(cast, verdict):
        obstacle = (
            f"It takes land that is staked later, in {later}. An organiser must open it, to see what lapses."
        )
    else:
        receipt = foreseen(book, verdict)
    return WaitingStatus(
        game=game,
        line=cast.line(game),
        receipt=receipt,
        obstacle=obstacle,
        waits_for_another=receipt is not None and isinstance(alone, Refusal),
        disagreement=_disagreement(cast, game, accounts),
        overrides=overrides(cast, [receipt.entry]) if receipt else (),
        rivals=[Rival(rival.pk, cast.line(rival)) for rival in player_reports.rivals(game, games)],
    )


def _other_accounts(
    book: ReadOnlyBook, game: WaitingGame, games: list[WaitingGame], reader: int | None
) -> list[_OtherAccount]:
    accounts = [
        _OtherAccount(
            "Your report" if rival.reported_by_id == reader else f"{rival.reported_by}'s report", rival
        )
        for rival in player_reports.rivals(game, games)
    ]
    if recorded := player_reports.lookalike(book, game, game.seen_up_to):
        accounts.append(_OtherAccount(f"{str(recorded).capitalize()} may be this same game. It", recorded))
    return accounts


def _disagreement(cast: Cast, game: WaitingGame, accounts: list[_OtherAccount]) -> str:
    sentences = []
    for account in accounts:
        if differences := player_reports.differences(game, account.game):
            sentences.append(
                f"{account.subject} differs in the {listed(differences)}: {cast.line(account.game)}."
            )
    return " ".join(sentences)


def _refusal_in_words(cast: Cast, game: Dated, refusal: Refusal) -> str:
    placement = waiting.placement(cast, game, refusal)
    if placement.is_legal:
        return f"{refusal.message} It is legal earlier that day, before {placement.before}. Open it to put it there."
    return refusal.message


def _later_game_staking_its_capture(cast: Cast, accepted: Accepted) -> Entry | None:
    """The first game of a later day whose stake is land that this game captures. That stake could lapse."""
    changes = accepted.effects.changes
    captured = [cast.territories[change.territory] for change in changes if change.cause == Cause.CAPTURED]
    later = state.games(cast.campaign).filter(position__gte=order.day_end(accepted.game.date))
    return later.filter(Q(a_stake__in=captured) | Q(b_stake__in=captured)).first()
