"""Each waiting game: what it would do, and what stands in its way."""

import datetime as dt
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.formats import date_format

from campaign.digests import digest
from campaign.refusal import Refusal, listed
from encounters.ledger import player_reports, waiting
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.foresight import Foresight
from encounters.ledger.record import Accepted, unsaved
from encounters.models import WaitingGame
from encounters.models.entries import GameValues
from encounters.presenters.overrides import overrides_of_each
from encounters.presenters.receipts import Receipt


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

    @property
    def day(self) -> str:
        return _day_in_words(self.game.date)

    @property
    def open_address(self) -> str:
        return f"{self.game.campaign.url('record')}?waiting={self.game.pk}"

    @property
    def discard_address(self) -> str:
        return self.game.campaign.url("discard", self.game.pk)


class _OtherAccount(NamedTuple):
    """A report or a recorded game that seems to be the same game as a waiting one."""

    # How a sentence about it begins.
    subject: str
    game: GameValues


@lru_cache(maxsize=1024)
def _day_in_words(date: dt.date) -> str:
    """As a template prints a date. A long queue has few days, and many games on each."""
    return date_format(date)


def tick_for(game: WaitingGame) -> str:
    """The value of the game's tick box on the To do page.

    It changes when the game is disputed, so a tick made before a dispute cannot confirm the game after it.
    """
    return f"{game.pk}:{digest(game.dispute)[:8]}"


def waiting_statuses(book: ReadOnlyBook, player: int | None = None) -> list[WaitingStatus]:
    """The status of each waiting game. With `player`, only of the games that they played."""
    games = list(book.campaign.waiting.all())
    if not games or book.campaign.closed_on:
        return []
    for game in games:
        game.reported_by = book.cast.players.get(game.reported_by_id)
    shown = [game for game in games if player in (None, game.a_player_id, game.b_player_id)]
    if not shown:
        return []
    queue = _Queue(book, games, shown)
    return [queue.status_of(game, player) for game in shown]


class _Queue:
    """All that the ledger has to say about the waiting games, found for all of them at once and kept by their keys."""

    def __init__(self, book: ReadOnlyBook, games: list[WaitingGame], shown: list[WaitingGame]) -> None:
        self.book = book
        self.dated = {game.pk: waiting.dated(book.cast, game) for game in games}
        self.foresight = foresight = Foresight(book.cast, list(self.dated.values()))
        self.rivals = player_reports.rivals_of_each(games)
        self.lookalikes = player_reports.lookalikes(book, shown)
        self.repeats = player_reports.repeats_of_each(book.cast, shown)

        # The games are judged together, as one may depend on another. Of two accounts of one game, the first is used.
        places = {game.pk: place for place, game in enumerate(games)}
        distinct = [pk for pk in places if all(places[rival.pk] > places[pk] for rival in self.rivals[pk])]
        together = dict(zip(distinct, foresight.together([self.dated[pk] for pk in distinct]), strict=True))
        self.verdicts = {
            game.pk: together.get(game.pk) or foresight.alone(self.dated[game.pk]) for game in shown
        }

        accepted = {pk: verdict for pk, verdict in self.verdicts.items() if isinstance(verdict, Accepted)}
        refused = {pk: self.dated[pk] for pk in self.verdicts if pk not in accepted}
        self.earlier_places = dict(
            zip(refused, foresight.earlier_places(list(refused.values())), strict=True)
        )
        self.overrides = dict(
            zip(accepted, overrides_of_each(foresight, list(accepted.values())), strict=True)
        )

    def status_of(self, game: WaitingGame, reader: int | None) -> WaitingStatus:
        """`reader` is a player. Ask in date order."""
        cast, verdict = self.book.cast, self.verdicts[game.pk]
        accounts = self._other_accounts(game, reader)

        receipt, obstacle = None, ""
        if repeat := self.repeats.get(game.pk):
            obstacle = f"It repeats {repeat}, which was recorded after it was sent."
        elif isinstance(verdict, Refusal):
            obstacle = verdict.message
            # A report is probably refused because its other account came first, so offer it no earlier place.
            is_second_account = accounts and game.reported_by_id
            if (place := self.earlier_places[game.pk]) and not is_second_account:
                obstacle += f" It is legal earlier that day, before {place}. Open it to put it there."
        elif later := self.foresight.later_game_staking_its_capture(verdict):
            obstacle = f"It takes land that is staked later, in {later}. An organiser must open it, to see what lapses."
        else:
            victor = cast.masters.get(self.foresight.victor_after(verdict))
            receipt = Receipt(cast, unsaved(self.book, verdict), verdict.effects, victor)
        return WaitingStatus(
            game=game,
            line=cast.printed(self.dated[game.pk].report),
            receipt=receipt,
            obstacle=obstacle,
            waits_for_another=receipt is not None and not self.foresight.is_legal_alone(self.dated[game.pk]),
            disagreement=_disagreement(cast, game, accounts),
            overrides=self.overrides[game.pk] if receipt else (),
            rivals=[Rival(rival.pk, cast.line(rival)) for rival in self.rivals[game.pk]],
        )

    def _other_accounts(self, game: WaitingGame, reader: int | None) -> list[_OtherAccount]:
        accounts = [
            _OtherAccount(
                "Your report" if rival.reported_by_id == reader else f"{rival.reported_by}'s report", rival
            )
            for rival in self.rivals[game.pk]
        ]
        if recorded := self.lookalikes.get(game.pk):
            accounts.append(
                _OtherAccount(f"{str(recorded).capitalize()} may be this same game. It", recorded)
            )
        return accounts


def _disagreement(cast: Cast, game: WaitingGame, accounts: list[_OtherAccount]) -> str:
    sentences = []
    for account in accounts:
        if differences := player_reports.differences(game, account.game):
            sentences.append(
                f"{account.subject} differs in the {listed(differences)}: {cast.line(account.game)}."
            )
    return " ".join(sentences)
