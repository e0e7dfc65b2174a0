"""Waiting games: keeping a game outside the ledger, finding where it could go, and discarding it."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from django.db.models import Max

from campaign.dates import spoken
from campaign.models import Player, Version
from campaign.refusal import Refusal
from encounters.ledger import order, record, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.ledger.deletion import is_part_of_history
from encounters.ledger.faults import Fault, faults
from encounters.ledger.foresight import Foresight
from encounters.ledger.record import Dated
from encounters.models import Change, Entry, WaitingGame
from encounters.models.entries import played_by
from encounters.rules.legality import Code, may_stake
from encounters.rules.replay import Replay


class Placement(NamedTuple):
    """Where on its day a game could be recorded."""

    # Why it cannot go last on its day, which is the usual place. None if it can.
    refusal: Refusal | None
    # If it cannot go last: the last entry of the day that it could go just before.
    before: Entry | None

    @property
    def is_legal(self) -> bool:
        return self.refusal is None or self.before is not None


def placement(cast: Cast, game: Dated, refusal: Refusal | None = None) -> Placement:
    """Whether a game is legal anywhere on its day. Give `refusal` if it has already been refused at the day's end."""
    if refusal is None:
        refusal = _first_fault(cast, state.replay_before(cast, order.day_end(game.date)), game)
    return Placement(refusal, earlier_place(cast, game) if refusal else None)


def obstacle(cast: Cast, game: Dated) -> Refusal | None:
    """What still stops a game from being recorded anywhere on its day."""
    found = placement(cast, game)
    return None if found.is_legal else found.refusal


def earlier_place(cast: Cast, game: Dated) -> Entry | None:
    """The last entry of the game's day that it could legally go just before."""
    (place,) = Foresight(cast, [game]).earlier_places([game])
    return cast.campaign.entries.get(pk=place.pk) if place else None


def now_legal(cast: Cast, games: Sequence[WaitingGame]) -> list[WaitingGame]:
    """Those that have no `obstacle`. The games must be in date order."""
    if not games:
        return []
    all_dated = [dated(cast, game) for game in games]
    return list(compress(games, Foresight(cast, all_dated).have_places(all_dated)))


def _first_fault(cast: Cast, replay: Replay, game: Dated) -> Fault | None:
    return next(faults(cast, replay, game.date, game.report.encounter(), lambda territory: ""), None)


def likely_cause(cast: Cast, game: Dated) -> str:
    """A guess, for the organiser, at why a game's stakes do not fit the map on its day."""
    replay = state.replay_before(cast, order.day_end(game.date))
    board, encounter = replay.board, game.report.encounter()
    for side in (encounter.a, encounter.b):
        master = cast.names[side.master]
        if side.stake is None:
            if not board.is_landless(side.master) and not replay.rules.staking_optional:
                return f"A game in which {master} lost their last territory may not be recorded yet."
        elif not may_stake(board, side, replay.rules):
            gains = Change.objects.filter(territory=cast.territories[side.stake], holder=side.master)
            if later := gains.filter(position__gte=order.day_end(game.date)).first():
                day = spoken(order.date_at(later.position))
                return f"{master} gained #{side.stake} only on {day}, so one of the two dates may be wrong."
            return f"The game in which {master} won #{side.stake} may not be recorded yet."
    if (fault := _first_fault(cast, replay, game)) and fault.code == Code.STAKE_NOT_ON_BORDER:
        return "A game that moved the border may not be recorded yet."
    return "A game in which one of them won land may not be recorded yet."


def keep(book: Book, game: Dated, **more: object) -> WaitingGame:
    """Stores a game outside the ledger, without judging it. `more` gives further columns."""
    book.require_open()
    players = [side.player for side in game.report.sides]
    unknown = [name for name in players if not book.cast.player_named(name)]
    record.add_players(book, players)
    new_players = map(book.cast.player_named, unknown)
    # By `kind` and not `.games()`, because that is the column which has an index by number.
    games = book.campaign.entries.filter(kind=Entry.Kind.ENCOUNTER)
    more |= {
        "seen_up_to": games.aggregate(last=Max("number"))["last"] or 0,
        "new_player": next(new_players, None),
        "other_new_player": next(new_players, None),
    }
    Version.touch(book.campaign.pk)
    return book.campaign.waiting.create(author=book.author, **record.game_values(book, game), **more)


def dated(cast: Cast, game: WaitingGame) -> Dated:
    """A waiting game in the form that `record` takes."""
    return Dated(game.date, cast.report(game))


def discard(book: Book, game: WaitingGame) -> None:
    """Deletes a waiting game, and any player who was created for it and is named nowhere else."""
    Version.touch(book.campaign.pk)
    game.delete()
    created = [game.new_player_id, game.other_new_player_id]
    tied = book.campaign.memberships.exclude(player=None).values("player")
    for player in book.campaign.players.filter(pk__in=filter(None, created)).exclude(pk__in=tied):
        if other := book.campaign.waiting.filter(played_by(player)).first():
            _hand_over(player, other)
        elif not is_part_of_history(player):
            player.delete()
            book.cast.forget()


def _hand_over(new_player: Player, game: WaitingGame) -> None:
    """Lets another waiting game that names a new player delete them, if it is discarded too."""
    column = "other_new_player" if game.new_player_id else "new_player"
    WaitingGame.objects.filter(pk=game.pk).update(**{column: new_player})
