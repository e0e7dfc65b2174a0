"""Players' own reports. One changes nothing until it is confirmed, and is then checked again."""

import datetime as dt
from collections.abc import Mapping, Sequence
from contextlib import suppress

from campaign import moved
from campaign.models import Campaign, Version
from campaign.refusal import Refusal
from campaign.text import clean_text
from encounters.ledger import dropped_reports, lapses, order, record, state, waiting
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.record import Accepted, Dated
from encounters.ledger.repeats import Repeats, signature
from encounters.models import Entry, WaitingGame
from encounters.models.entries import GameValues

# The most reports that one player may have waiting.
MOST_OPEN = 20


def opponent_of(report: WaitingGame) -> int | None:
    """Deprecated: use `report.opponent_id`."""
    moved.warn("player_reports.opponent_of", "WaitingGame.opponent_id")
    return report.opponent_id


def alike(one: GameValues, other: GameValues) -> bool:
    """Whether they may be two accounts of one game: the same people within a day, with the same Masters or stakes."""
    if abs(one.date - other.date) > dt.timedelta(days=1):
        return False
    same_masters = _masters_by_player(one) == _masters_by_player(other)
    return same_masters or _stakes_by_player(one) == _stakes_by_player(other)


def _masters_by_player(game: GameValues) -> set[tuple[int, int]]:
    return {(side.player_id, side.master_id) for side in game.sides}


def _stakes_by_player(game: GameValues) -> set[tuple[int, int | None]]:
    return {(side.player_id, side.stake_id) for side in game.sides}


def rivals(report: WaitingGame, among: Sequence[WaitingGame]) -> list[WaitingGame]:
    """The opponent's own reports of what seems to be the same game."""
    return [
        other
        for other in among
        if other.reported_by_id and other.reported_by_id == report.opponent_id and alike(report, other)
    ]


def lookalike(book: ReadOnlyBook, report: GameValues, after: int = 0) -> Entry | None:
    """A game, numbered above `after`, that may be this one already recorded."""
    start = order.day_start(report.date) - order.PLACES_A_DAY
    end = order.day_end(report.date) + order.PLACES_A_DAY
    players = [report.a_player_id, report.b_player_id]
    near = state.games(book.campaign).filter(
        position__range=(start, end), number__gt=after, a_player__in=players, b_player__in=players
    )
    return next((entry for entry in near if alike(report, entry)), None)


def differences(one: GameValues, other: GameValues) -> list[str]:
    """What two accounts of one game disagree about, in words such as "stakes" and "score"."""
    other_facts = _facts(other)
    return [name for name, value in _facts(one).items() if other_facts[name] != value]


def _facts(game: GameValues) -> dict[str, object]:
    """What an account says, in a form that does not depend on which side it puts first."""
    sides = sorted(game.sides, key=lambda side: side.player_id)
    return {
        "date": game.date,
        "size": game.soulstones,
        "Masters": [side.master_id for side in sides],
        "stakes": [side.stake_id for side in sides],
        "score": [side.vp for side in sides],
        "concession": [side.player_id for side in sides if side.letter == game.conceded],
    }


def foresee(book: ReadOnlyBook, games: Sequence[Dated]) -> list[Accepted | Refusal]:
    """What each game would do if all were recorded, in the order that they are given.

    One game may depend on another of the same day that was reported after it. So the refused games are moved to
    the end of their day and all are judged again, for as long as that lets more of them in.
    """
    sequence = sorted(range(len(games)), key=lambda index: games[index].date)
    best = _judge_in_sequence(book, games, sequence)
    while _count_accepted(best) < len(games):
        refused = {index for index, verdict in best.items() if isinstance(verdict, Refusal)}
        sequence.sort(key=lambda index: (games[index].date, index in refused))
        verdicts = _judge_in_sequence(book, games, sequence)
        if _count_accepted(verdicts) <= _count_accepted(best):
            break
        best = verdicts
    return [best[index] for index in range(len(games))]


def _judge_in_sequence(
    book: ReadOnlyBook, games: Sequence[Dated], sequence: list[int]
) -> dict[int, Accepted | Refusal]:
    """Judges the games in the sequence of these indexes, and returns the verdicts by index."""
    if not sequence:
        return {}
    judgement = record.judge(book, [games[index] for index in sequence])
    return dict(zip(sequence, judgement.verdicts, strict=True))


def _count_accepted(verdicts: Mapping[int, Accepted | Refusal]) -> int:
    return sum(isinstance(verdict, Accepted) for verdict in verdicts.values())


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
    if dispute := dropped_reports.take_earlier_dispute(book, report):
        report.dispute, report.sent_again = dispute, True
        report.save()
    return report


def answer(book: Book, report: WaitingGame, dispute: str | None) -> None:
    """Stores the opponent's answer to a report: agreement if `dispute` is None, or else what they say is wrong."""
    if dispute is not None:
        dispute = clean_text(dispute, "A note")
        if not dispute:
            message = "Say what is wrong with the report, so that the organiser can settle it."
            raise Refusal("reason-missing", message)
    report.agreed, report.dispute, report.sent_again = dispute is None, dispute or "", False
    report.save()
    Version.touch(book.campaign.pk)


def confirm(book: Book, reports: Sequence[WaitingGame]) -> dict[int, Entry]:
    """Records each that is legal, in an order that works. Returns the games by their reports' keys.

    One that would make a later stake lapse is left for the record page, which previews that.
    """
    fresh = [report for report in reports if not repeated(book.cast, report)]
    verdicts = foresee(book, [waiting.dated(book.cast, report) for report in fresh])
    positions = {
        report: verdict.position
        for report, verdict in zip(fresh, verdicts, strict=True)
        if isinstance(verdict, Accepted)
    }
    recorded = {}
    for report in sorted(positions, key=lambda report: positions[report]):
        if entry := _record_unless_doubtful(book, report):
            recorded[report.pk] = entry
    return recorded


def settle(book: Book) -> dict[int, Entry]:
    """Records the reports that the campaign lets in without an organiser. Any doubt leaves a report waiting."""
    if book.campaign.confirmation == Campaign.Confirmation.ORGANISER:
        return {}
    reports = list(book.campaign.waiting.exclude(reported_by=None))
    return confirm(book, [report for report in reports if _needs_no_organiser(book, report, reports)])


def _needs_no_organiser(book: Book, report: WaitingGame, reports: Sequence[WaitingGame]) -> bool:
    if report.dispute:
        return False
    counts_at_once = book.campaign.confirmation == Campaign.Confirmation.NOBODY
    is_confirmed = report.agreed or (counts_at_once and not rivals(report, reports))
    return is_confirmed and not lookalike(book, report, report.seen_up_to)


def repeated(cast: Cast, report: WaitingGame) -> str | None:
    """The game, such as "game 7", that has been recorded since this report was made and reads the same."""
    game = waiting.dated(cast, report)
    return Repeats(cast, [game], after=report.seen_up_to).same(game)


def same_as_own(cast: Cast, game: Dated, player: int) -> bool:
    """Whether this player already has a report of the same game waiting."""
    own = cast.campaign.waiting.filter(reported_by=player)
    return any(signature(waiting.dated(cast, report)) == signature(game) for report in own)


def _record_unless_doubtful(book: Book, report: WaitingGame) -> Entry | None:
    """Records a report, unless it is a repeat, is refused, or would make a later stake lapse."""
    # Check for a repeat again: the report that was recorded just before this one may have been the same game.
    if repeated(book.cast, report):
        return None
    reporter = book.cast.players.get(report.reported_by_id)
    reason = f"Reported by {reporter}" if reporter else ""
    # A refused report goes on waiting, and the To do page says what stops it.
    with suppress(Refusal), book.trial() as trial:
        earlier = lapses.lapsed(book.cast)
        entry = record.record(book, waiting.dated(book.cast, report), reason=reason)
        if not lapses.chains(book.cast, earlier):
            book.campaign.waiting.filter(pk=report.pk).delete()
            trial.keep()
            return entry
    return None
