"""Players' own reports. One changes nothing until it is confirmed, and is then checked again."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from campaign import moved
from campaign.models import Campaign, Version
from campaign.refusal import Refusal
from campaign.text import clean_text
from encounters.ledger import dropped_reports, lapses, order, record, state, waiting
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.foresight import Foresight
from encounters.ledger.record import Accepted, Dated
from encounters.ledger.repeats import recorded_since, signature
from encounters.models import Entry, WaitingGame
from encounters.models.entries import GameValues

Game = TypeVar("Game", bound=GameValues)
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
    opponent = report.opponent_id
    return [
        other for other in among if opponent and other.reported_by_id == opponent and alike(report, other)
    ]


def rivals_of_each(reports: Sequence[WaitingGame]) -> dict[int, list[WaitingGame]]:
    """Each report's `rivals` among the others, by its key."""
    by_players = _by_players(reports)
    return {report.pk: rivals(report, by_players[_players(report)]) for report in reports}


def lookalike(book: ReadOnlyBook, report: GameValues, after: int = 0) -> Entry | None:
    """A game, numbered above `after`, that may be this one already recorded."""
    return next((entry for entry in _played_near(book, [report], after) if alike(report, entry)), None)


def lookalikes(book: ReadOnlyBook, reports: Sequence[WaitingGame]) -> dict[int, Entry]:
    """By its key, the `lookalike` of each report that has one among the games recorded since it was made."""
    if not reports:
        return {}
    near = _by_players(_played_near(book, reports, min(report.seen_up_to for report in reports)))
    found: dict[int, Entry] = {}
    for report in reports:
        for entry in near[_players(report)]:
            if entry.number > report.seen_up_to and alike(report, entry):
                found.setdefault(report.pk, entry)
    return found


def _played_near(book: ReadOnlyBook, reports: Sequence[GameValues], after: int) -> Iterable[Entry]:
    """The games, numbered above `after`, among these reports' players and within a day of their dates."""
    days = [report.date for report in reports]
    start = order.day_start(min(days)) - order.PLACES_A_DAY
    end = order.day_end(max(days)) + order.PLACES_A_DAY
    players = {player for report in reports for player in _players(report)}
    return state.games(book.campaign).filter(
        position__range=(start, end), number__gt=after, a_player__in=players, b_player__in=players
    )


def _players(game: GameValues) -> frozenset[int | None]:
    return frozenset((game.a_player_id, game.b_player_id))


def _by_players(games: Iterable[Game]) -> defaultdict[frozenset[int | None], list[Game]]:
    """Only games of the same players can be `alike`."""
    grouped = defaultdict(list)
    for game in games:
        grouped[_players(game)].append(game)
    return grouped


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
    """What each game would do if all were recorded, in the order that they are given."""
    if not games:
        return []
    book.require_open()
    return Foresight(book.cast, games).together(games)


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
    repeats = repeats_of_each(book.cast, reports)
    games = {report: waiting.dated(book.cast, report) for report in reports if report.pk not in repeats}
    if not games:
        return {}
    book.require_open()
    everything = list(games.values())
    first_sight = Foresight(book.cast, everything)
    positions = {
        report: verdict.position
        for report, verdict in zip(games, first_sight.together(everything), strict=True)
        if isinstance(verdict, Accepted)
    }
    recorded = {}
    # It passes over a report that must go on waiting, without a query. Recording a game puts it out of date.
    foresight: Foresight | None = first_sight
    for report in sorted(positions, key=lambda report: positions[report]):
        if foresight and foresight.is_doubtful(games[report]):
            continue
        if entry := _record_unless_doubtful(book, report):
            recorded[report.pk], foresight = entry, None
        else:
            foresight = foresight or Foresight(book.cast, everything)
    return recorded


def settle(book: Book) -> dict[int, Entry]:
    """Records the reports that the campaign lets in without an organiser. Any doubt leaves a report waiting."""
    if book.campaign.confirmation == Campaign.Confirmation.ORGANISER:
        return {}
    reports = list(book.campaign.waiting.exclude(reported_by=None))
    counts_at_once = book.campaign.confirmation == Campaign.Confirmation.NOBODY
    rivals_of = rivals_of_each(reports)
    confirmed = [
        report
        for report in reports
        if not report.dispute and (report.agreed or (counts_at_once and not rivals_of[report.pk]))
    ]
    doubted = lookalikes(book, confirmed)
    return confirm(book, [report for report in confirmed if report.pk not in doubted])


def repeated(cast: Cast, report: WaitingGame) -> str | None:
    """The game, such as "game 7", that has been recorded since this report was made and reads the same."""
    return repeats_of_each(cast, [report]).get(report.pk)


def repeats_of_each(cast: Cast, reports: Sequence[WaitingGame]) -> dict[int, str]:
    """By its key, what each report that is `repeated` repeats."""
    games = [waiting.dated(cast, report) for report in reports]
    found = recorded_since(cast, games, [report.seen_up_to for report in reports])
    return {report.pk: called for report, called in zip(reports, found, strict=True) if called}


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
