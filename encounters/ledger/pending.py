"""Players' own reports. One changes nothing until it is confirmed, and is then checked again."""

import datetime as dt
from collections.abc import Sequence

from campaign.models import Campaign, Version
from campaign.refusal import Refusal
from campaign.text import clean_text
from encounters.ledger import lapses, record, waiting
from encounters.ledger.book import Book
from encounters.ledger.cast import Cast
from encounters.ledger.record import Accepted, Dated
from encounters.ledger.repeats import Repeats, signature
from encounters.models import Entry, WaitingGame
from encounters.rules.values import SIDES

MOST_OPEN = 20


def opponent_of(report: WaitingGame) -> int | None:
    others = {report.a_player_id, report.b_player_id} - {report.reported_by_id}
    return others.pop() if report.reported_by_id and len(others) == 1 else None


def rivals(report: WaitingGame, among: Sequence[WaitingGame]) -> list[WaitingGame]:
    """The opponent's own reports of what seems to be the same game."""
    return [
        other
        for other in among
        if other.reported_by_id
        and (other.reported_by_id, opponent_of(other)) == (opponent_of(report), report.reported_by_id)
        and {other.a_master_id, other.b_master_id} & {report.a_master_id, report.b_master_id}
        and abs(other.date - report.date) <= dt.timedelta(1)
        and not other.agreed
    ]


def differences(one: WaitingGame, other: WaitingGame) -> list[str]:
    def facts(report: WaitingGame) -> dict[str, object]:
        letters = sorted(SIDES, key=lambda letter: report.side(letter, "player_id"))
        found: dict[str, object] = {"date": report.date, "size": report.soulstones}
        for what, column in (("Masters", "master_id"), ("stakes", "stake_id"), ("score", "vp")):
            found[what] = [report.side(letter, column) for letter in letters]
        return found | {"concession": report.conceded and report.side(report.conceded, "player_id")}

    return [what for what, value in facts(one).items() if facts(other)[what] != value]


def foresee(book: Book, games: Sequence[Dated]) -> list[Accepted | Refusal]:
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


def submit(book: Book, game: Dated, player: int, rematch: bool) -> WaitingGame:
    """Keeps a report. If the opponent has reported the same, theirs is agreed instead."""
    if book.campaign.waiting.filter(reported_by=player).count() >= MOST_OPEN:
        raise Refusal(
            "limit", f"You have {MOST_OPEN} reports waiting. Ask the organiser to confirm them first."
        )
    others = list(book.campaign.waiting.all())
    report = waiting.keep(book, game, reported_by_id=player, rematch=rematch)
    for rival in rivals(report, others):
        if not differences(report, rival):
            report.delete()
            answer(book, rival, dispute=None)
            return rival
    return report


def answer(book: Book, report: WaitingGame, dispute: str | None) -> None:
    """The opponent agrees, or disputes it with a note."""
    if dispute is not None and not (dispute := clean_text(dispute, "A note")):
        raise Refusal(
            "reason-missing", "Say what is wrong with the report, so that the organiser can settle it."
        )
    report.agreed, report.dispute = dispute is None, dispute or ""
    report.save()
    Version.touch(book.campaign.pk)


def confirm(book: Book, reports: Sequence[WaitingGame], lapses_too: bool) -> dict[int, Entry]:
    """Records each that is legal, also once another has been. Returns the games by their reports' keys."""
    done: dict[int, Entry] = {}
    left = list(reports)
    while True:
        before = len(done)
        for report in left:
            if book.campaign.waiting.filter(pk=report.pk).exists() and (
                entry := _record(book, report, lapses_too)
            ):
                done[report.pk] = entry
        left = [report for report in left if report.pk not in done]
        if len(done) == before:
            return done


def settle(book: Book) -> dict[int, Entry]:
    """Records the reports that need no organiser. One that would make a later stake lapse does need one."""
    policy = book.campaign.confirmation
    if policy == Campaign.Confirmation.ORGANISER:
        return {}
    every = list(book.campaign.waiting.exclude(reported_by=None))
    ready = [
        r
        for r in every
        if not r.dispute and (r.agreed or (policy == Campaign.Confirmation.NOBODY and not rivals(r, every)))
    ]
    return confirm(book, ready, lapses_too=False)


def repeated(cast: Cast, report: WaitingGame) -> str | None:
    game = waiting.dated(cast, report)
    return None if report.rematch else Repeats(cast, [game]).same(game)


def same_as_own(cast: Cast, game: Dated, player: int) -> bool:
    own = cast.campaign.waiting.filter(reported_by=player)
    return any(signature(waiting.dated(cast, report)) == signature(game) for report in own)


def _record(book: Book, report: WaitingGame, lapses_too: bool) -> Entry | None:
    if repeated(book.cast, report):
        return None
    try:
        with book.trial() as trial:
            earlier = lapses.lapsed(book.cast)
            reporter = book.cast.players.get(report.reported_by_id)
            entry = record.record(
                book, waiting.dated(book.cast, report), reason=f"Reported by {reporter}" if reporter else ""
            )
            if lapses_too or not lapses.chains(book.cast, earlier):
                discard_with_rivals(book, report)
                trial.keep()
                return entry
    except Refusal:
        pass  # It stays in the queue, which says what stops it.
    return None


def discard_with_rivals(book: Book, report: WaitingGame) -> None:
    others = [] if report.agreed else rivals(report, list(book.campaign.waiting.all()))
    book.campaign.waiting.filter(pk__in=[report.pk, *(rival.pk for rival in others[:1])]).delete()
