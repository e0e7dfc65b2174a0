"""Games that arrive before the games that they depend on."""

from contextlib import suppress
from typing import Any

from django.db.models import Max, RestrictedError

from campaign.dates import spoken
from campaign.models import Version
from campaign.refusal import Refusal
from encounters.ledger import order, record, state
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.ledger.faults import faults
from encounters.ledger.record import Dated
from encounters.models import Change, Entry, WaitingGame


def earlier_place(cast: Cast, game: Dated) -> Entry | None:
    """The last entry of the game's day that it could legally go just before."""
    replay = state.replay_before(cast, order.day_start(game.date))
    found = None
    for pk, _, event in cast.events(order.on_day(cast.campaign, game.date)):
        if not any(faults(cast, replay, game.date, game.report.encounter(), lambda _: "")):
            found = pk
        replay.play(event)
    return cast.campaign.entries.get(pk=found) if found else None


def likely_cause(cast: Cast, game: Dated) -> str:
    board = state.board_before(cast, order.day_end(game.date))
    for side in (game.report.a, game.report.b):
        master = cast.names[side.master]
        if side.stake is None:
            if not board.is_landless(side.master):
                return f"A game in which {master} lost their last territory may not be recorded yet."
        elif board.holder(side.stake) != side.master:
            gains = Change.objects.filter(territory=cast.territories[side.stake], holder=side.master)
            if later := gains.filter(position__gte=order.day_end(game.date)).first():
                day = spoken(order.date_at(later.position))
                return f"{master} gained #{side.stake} only on {day}, so one of the two dates may be wrong."
            return f"The game in which {master} won #{side.stake} may not be recorded yet."
    return "A game in which one of them won land may not be recorded yet."


def keep(book: Book, game: Dated, **more: Any) -> WaitingGame:
    book.require_open()
    typed = [game.report.a.player, game.report.b.player]
    unknown = [name for name in typed if not book.cast.player_named(name)]
    record.add_players(book, typed)
    last = book.campaign.entries.filter(kind=Entry.Kind.ENCOUNTER).aggregate(last=Max("number"))["last"]
    more |= {"seen_up_to": last or 0, "new_player": book.cast.player_named(unknown[-1]) if unknown else None}
    Version.touch(book.campaign.pk)
    return book.campaign.waiting.create(author=book.author, **record.game_values(book, game), **more)


def dated(cast: Cast, game: WaitingGame) -> Dated:
    return Dated(game.date, cast.report(game))


def obstacle(cast: Cast, game: Dated) -> Refusal | None:
    """What still stops a game from being recorded anywhere on its day."""
    replay = state.replay_before(cast, order.day_end(game.date))
    fault = next(faults(cast, replay, game.date, game.report.encounter(), lambda _: ""), None)
    return None if fault and earlier_place(cast, game) else fault


def discard(book: Book, game: WaitingGame) -> None:
    Version.touch(book.campaign.pk)
    game.delete()
    if game.new_player and not book.campaign.memberships.filter(player=game.new_player).exists():
        with suppress(RestrictedError):
            game.new_player.delete()
            book.cast.forget()
