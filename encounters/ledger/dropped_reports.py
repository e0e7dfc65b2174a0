"""Discarding and withdrawing waiting games, and remembering for a while what the two players should know of that."""

import datetime as dt

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.models import Campaign, Player
from encounters.ledger import waiting
from encounters.ledger.book import Book
from encounters.models import DroppedReport, LogLine, WaitingGame

KEPT_FOR = dt.timedelta(days=28)
DELETED = "a new player"


def discard(book: Book, game: WaitingGame, reason: str = "") -> None:
    """An organiser throws a waiting game away."""
    whose = f"{game.reported_by}'s report" if game.reported_by else "a waiting game"
    line = _log(book, game, f"Discarded {whose}", reason)
    _drop(book, game, discarded=True, reason=line.reason)


def withdraw(book: Book, report: WaitingGame) -> None:
    """A player takes back their own report. It leaves a trace only if the opponent had disputed it."""
    if not report.dispute:
        waiting.discard(book, report)
        return
    if not report.sent_again:
        _log(book, report, f"{report.reported_by} withdrew a disputed report")
    _drop(book, report, discarded=False)


def _log(book: Book, game: WaitingGame, summary: str, reason: str = "") -> LogLine:
    """The log is public and lasts, so it gets no name that a player typed and nobody confirmed."""
    return book.log(LogLine.Action.DROPPED, summary, reason, details=str(game))


def _drop(book: Book, game: WaitingGame, *, discarded: bool, reason: str = "") -> None:
    report, dropped = book.cast.report(game), book.campaign.dropped_reports
    waiting.discard(book, game)
    dropped.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    if not game.reported_by_id:
        return
    # A player who was deleted with the game could never be anonymised, so their name is not kept.
    a, b = (
        side if book.cast.player_named(side.player) else side._replace(player=DELETED)
        for side in report.sides
    )
    dropped.create(
        date=game.date,
        line=book.cast.printed(report._replace(a=a, b=b)),
        masters=_masters_of(book, game),
        reported_by_id=game.reported_by_id,
        opponent=book.cast.players.get(game.opponent_id),
        discarded=discarded,
        reason=reason,
        dispute=game.dispute,
    )


def _masters_of(book: Book, game: WaitingGame) -> str:
    return " ".join(sorted(str(book.cast.masters[side.master_id].number) for side in game.sides))


def take_earlier_dispute(book: Book, report: WaitingGame) -> str:
    """What the opponent said against a withdrawn report that this one replaces. It is handed on only once.

    That is a report between the same players and Masters, within a day.
    """
    a_day = dt.timedelta(days=1)
    withdrawn = _recent(book.campaign).filter(
        discarded=False,
        reported_by=report.reported_by_id,
        opponent=report.opponent_id,
        masters=_masters_of(book, report),
        date__range=(report.date - a_day, report.date + a_day),
    )
    if not (earlier := withdrawn.first()):
        return ""
    earlier.delete()
    return earlier.dispute


def discarded_for(player: Player) -> QuerySet[DroppedReport]:
    """Reports of this player's games that an organiser has lately discarded."""
    return _recent(player.campaign).filter(Q(reported_by=player) | Q(opponent=player), discarded=True)


def _recent(campaign: Campaign) -> QuerySet[DroppedReport]:
    return campaign.dropped_reports.filter(at__gte=timezone.now() - KEPT_FOR)
