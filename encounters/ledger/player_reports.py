"""Players' own reports. One changes nothing until it is confirmed, and is then checked again."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress

from campaign.models import Campaign, Version
from campaign.refusal import Refusal
from campaign.text import clean_text
from encounters.ledger import lapses, order, record, state, waiting
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.record import Accepted, Dated
from encounters.ledger.repeats import Repeats, signature
from encounters.models import Entry, WaitingGame
from encounters.models.entries import GameValues
from encounters.rules.values import SIDES

MOST_OPEN = 20


def opponent_of(report: WaitingGame) -> int | None:
    others = {report.a_player_id, report.b_player_id} - {report.reported_by_id}
    return others.pop() if report.reported_by_id and len(others) == 1 else None


def alike(one: GameValues, other: GameValues) -> bool:
    """Whether they may be two accounts of one game: the same people within a day, with the same Masters or stakes."""
    return abs(one.date - other.date) <= dt.timedelta(1) and any(
        _same(one, other, c) for c in ("master_id", "stake_id")
    )


def _same(one: GameValues, other: GameValues, column: str) -> bool:
    first, second = (
        {(game.side(s, "player_id"), game.side(s, column)) for s in SIDES} for game in (one, other)
    )
    return first == second


def rivals(report: WaitingGame, among: Sequence[WaitingGame]) -> list[WaitingGame]:
    """The opponent's own reports of what seems to be the same game."""
    return [
        other
        for other in among
        if other.reported_by_id and other.reported_by_id == opponent_of(report) and alike(report, other)
    ]


def lookalike(book: ReadOnlyBook, report: GameValues, after: int = 0) -> Entry | None:
    """A game, numbered above `after`, that may be this one already recorded."""
    days = (
        order.day_start(report.date) - order.PLACES_A_DAY,
        order.day_end(report.date) + order.PLACES_A_DAY,
    )
    players = [report.a_player_id, report.b_player_id]
    near = state.games(book.campaign).filter(
        position__range=days, number__gt=after, a_player__in=players, b_player__in=players
    )
    return next((entry for entry in near if alike(report, entry)), None)


def differences(one: GameValues, other: GameValues) -> list[str]:
    def facts(report: GameValues) -> dict[str, object]:
        letters = sorted(SIDES, key=lambda letter: report.side(letter, "player_id"))
        found: dict[str, object] = {"date": report.date, "size": report.soulstones}
        for what, column in (("Masters", "master_id"), ("stakes", "stake_id"), ("score", "vp")):
            found[what] = [report.side(letter, column) for letter in letters]
        return found | {"concession": report.conceded and report.side(report.conceded, "player_id")}

    return [what for what, value in facts(one).items() if facts(other)[what] != value]


def foresee(book: ReadOnlyBook, games: Sequence[Dated]) -> list[Accepted | Refusal]:
    """What each would do if all were confirmed, whichever order they came in within a day."""
    tried = sorted(range(len(games)), key=lambda index: games[index].date)
    best: dict[int, Accepted | Refusal] = {}
    while tried:
        verdicts = dict(
            zip(tried, record.judge(book, [games[index] for index in tried]).verdicts, strict=True)
        )
        if best and sum(isinstance(v, Accepted) for v in verdicts.values()) <= sum(
            isinstance(v, Accepted) for v in best.values()
        ):
            break
        best = verdicts
        if all(isinstance(verdict, Accepted) for verdict in best.values()):
            break
        tried.sort(key=lambda index: (games[index].date, isinstance(best[index], Refusal)))
    return [best[index] for index in range(len(games))]


def submit(book: Book, game: Dated, player: int) -> WaitingGame:
    """Keeps a report. If the opponent has reported the same, theirs is agreed instead."""
    if book.campaign.waiting.filter(reported_by=player).count() >= MOST_OPEN:
        raise Refusal(
            "limit", f"You have {MOST_OPEN} reports waiting. Ask the organiser to confirm them first."
        )
    others = list(book.campaign.waiting.all())
    report = waiting.keep(book, game, reported_by_id=player)
    for rival in rivals(report, others):
        if not (rival.agreed or differences(report, rival)):
            report.delete()
            answer(book, rival, dispute=None)
            return rival
    return report


def answer(book: Book, report: WaitingGame, dispute: str | None) -> None:
    """The opponent agrees, or disputes it with a note. Agreeing withdraws their own account of the same stakes."""
    if dispute is not None and not (dispute := clean_text(dispute, "A note")):
        raise Refusal(
            "reason-missing", "Say what is wrong with the report, so that the organiser can settle it."
        )
    report.agreed, report.dispute = dispute is None, dispute or ""
    report.save()
    for own in rivals(report, list(book.campaign.waiting.all())) if report.agreed else ():
        if _same(report, own, "stake_id"):
            waiting.discard(book, own)
    Version.touch(book.campaign.pk)


def confirm(book: Book, reports: Sequence[WaitingGame]) -> dict[int, Entry]:
    """Records each that is legal, in an order that works. Returns the games by their reports' keys.

    One that would make a later stake lapse is left for the record page, which previews that.
    """
    fresh = [report for report in reports if not repeated(book.cast, report)]
    verdicts = foresee(book, [waiting.dated(book.cast, report) for report in fresh])
    legal = [
        (v.position, report) for v, report in zip(verdicts, fresh, strict=True) if isinstance(v, Accepted)
    ]
    recorded = {report.pk: _record(book, report) for _, report in sorted(legal, key=lambda each: each[0])}
    return {pk: entry for pk, entry in recorded.items() if entry}


def settle(book: Book) -> dict[int, Entry]:
    """Records the reports that need no organiser. Any doubt leaves a report for one."""
    policy = book.campaign.confirmation
    if policy == Campaign.Confirmation.ORGANISER:
        return {}
    every = list(book.campaign.waiting.exclude(reported_by=None))
    counts_at_once = policy == Campaign.Confirmation.NOBODY
    ready = [r for r in every if not r.dispute and (r.agreed or (counts_at_once and not rivals(r, every)))]
    return confirm(book, [report for report in ready if not lookalike(book, report, report.seen_up_to)])


def repeated(cast: Cast, report: WaitingGame) -> str | None:
    game = waiting.dated(cast, report)
    return Repeats(cast, [game], after=report.seen_up_to).same(game)


def same_as_own(cast: Cast, game: Dated, player: int) -> bool:
    own = cast.campaign.waiting.filter(reported_by=player)
    return any(signature(waiting.dated(cast, report)) == signature(game) for report in own)


def _record(book: Book, report: WaitingGame) -> Entry | None:
    # Asked again: the report before this one may have been the same game.
    if repeated(book.cast, report):
        return None
    reporter = book.cast.players.get(report.reported_by_id)
    # A refused report stays in the queue, which says what stops it.
    with suppress(Refusal), book.trial() as trial:
        earlier = lapses.lapsed(book.cast)
        entry = record.record(
            book, waiting.dated(book.cast, report), reason=f"Reported by {reporter}" if reporter else ""
        )
        if not lapses.chains(book.cast, earlier):
            book.campaign.waiting.filter(pk=report.pk).delete()
            trial.keep()
            return entry
    return None
