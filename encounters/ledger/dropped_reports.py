"""Discarding and withdrawing waiting games, and remembering for a while what the two players should know of that."""

import datetime as dt

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.dates import spoken
from campaign.models import Campaign, Player
from campaign.text import clean_text
from encounters.ledger import waiting
from encounters.ledger.book import Book
from encounters.models import DroppedReport, LogLine, WaitingGame

KEPT_FOR = dt.timedelta(days=28)


def discard(book: Book, game: WaitingGame, reason: str = "") -> None:
    """An organiser throws a waiting game away."""
    whose = f"{game.reported_by}'s report" if game.reported_by else "a waiting game"
    _drop(book, game, f"Discarded {whose}", discarded=True, reason=clean_text(reason, "A reason"))


def withdraw(book: Book, report: WaitingGame) -> None:
    """A player takes back their own report. It leaves a trace only if the opponent had disputed it."""
    if report.dispute and not report.sent_again:
        _drop(book, report, f"{report.reported_by} withdrew a disputed report", discarded=False)
    else:
        waiting.discard(book, report)


def _drop(book: Book, game: WaitingGame, summary: str, *, discarded: bool, reason: str = "") -> None:
    line, dropped = book.cast.line(game), book.campaign.dropped_reports
    book.log(LogLine.Action.DROPPED, summary, reason, details=f"{spoken(game.date)}: {line}")
    dropped.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    if game.reported_by_id:
        dropped.create(
            date=game.date,
            line=line,
            reported_by_id=game.reported_by_id,
            opponent_id=game.opponent_id,
            discarded=discarded,
            reason=reason,
            dispute=game.dispute,
        )
    waiting.discard(book, game)


def earlier_dispute(report: WaitingGame) -> str:
    """What the opponent said against a withdrawn report that this one may replace: theirs, and within a day of it."""
    a_day = dt.timedelta(days=1)
    withdrawn = _recent(report.campaign).filter(
        discarded=False,
        reported_by=report.reported_by_id,
        opponent=report.opponent_id,
        date__range=(report.date - a_day, report.date + a_day),
    )
    return withdrawn.values_list("dispute", flat=True).first() or ""


def discarded_for(player: Player) -> QuerySet[DroppedReport]:
    """Reports of this player's games that an organiser has lately discarded."""
    return _recent(player.campaign).filter(Q(reported_by=player) | Q(opponent=player), discarded=True)


def _recent(campaign: Campaign) -> QuerySet[DroppedReport]:
    return campaign.dropped_reports.filter(at__gte=timezone.now() - KEPT_FOR)
