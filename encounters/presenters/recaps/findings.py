"""What stands out in one day, judged from its entries and the standings before and after them."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from encounters.ledger import order, state
from encounters.models import Entry
from encounters.presenters.recaps import claims, house_claims
from encounters.presenters.recaps.claims import LeadingClaim
from encounters.presenters.recaps.days import Day, Situation
from encounters.presenters.sentence import Score
from encounters.rules.control import victor
from encounters.rules.values import Cause

# The least, or the most, that is worth telling.
MOST_SHARING_THE_LEAD = 3
LEAST_HAUL = 2
LEAST_PERFECT_RECORD = 3
LEAST_GAMES_WITHOUT_A_WIN = 2
LEAST_SALTED = 2
LEAST_ROUT = 5
LEAST_CLIMB = 3


def findings(day: Day) -> Iterator[LeadingClaim]:
    """The weightiest first."""
    finders = (
        _victory,
        _new_leader,
        _landless,
        _footholds,
        _leader_beaten,
        _haul,
        _perfect_records,
        _first_wins,
        house_claims.last_stands,
        _lead_widened,
        house_claims.prizes_won,
        _rout,
        _salting,
    )
    return chain.from_iterable(find(day) for find in finders)


def leading_claim(day: Day) -> LeadingClaim:
    """What the headline tells. The day must have a game."""
    return next(chain(findings(day), _climb(day)), None) or _game_of_the_day(day)


def moves(day: Day) -> list[claims.Move]:
    """Each change of rank, the longest first. There are none on the first day of play, which most begin level."""
    before, after = day.before.ranks, day.after.ranks
    if not day.before.has_games:
        return []
    sharing = Counter(after.values())
    found = [
        claims.Move(master, before[master.pk], after[master.pk], sharing[after[master.pk]] > 1)
        for master in day.masters(pk for pk in after if before[pk] != after[pk])
    ]
    return sorted(found, key=lambda move: (-move.places, move.after))


def _victory(day: Day) -> Iterator[claims.Victory]:
    winner = _victor(day, day.after, order.day_end(day.date))
    if winner and winner != _victor(day, day.before, order.day_start(day.date)):
        master, board = day.cast.masters[winner], day.after.board
        yield claims.Victory(master, board.counted[winner], len(board.holdings), day.today.victor == master)


def _victor(day: Day, situation: Situation, position: int) -> int | None:
    board, leader = situation.board, situation.sole_leader
    # No house rule lets half the map or less win, so the rules need seldom be read.
    if leader is None or 2 * board.counted[leader] <= len(board.holdings):
        return None
    rules = day.today.rules if day.has_todays_rules else state.rules_before(day.cast.campaign, position)
    return victor(board, rules)


def _new_leader(day: Day) -> Iterator[claims.NewLeader | claims.SharedLead]:
    before, after = day.before, day.after
    if before.leaders == after.leaders:
        return
    if leader := after.sole_leader:
        is_first_day = bool(day.games) and not before.has_games
        former = tuple(day.masters(before.leaders))
        counted, rank, lead = after.board.counted[leader], before.ranks[leader], _lead(after, leader)
        yield claims.NewLeader(day.cast.masters[leader], former, counted, is_first_day, rank, lead)
    elif len(after.leaders) <= MOST_SHARING_THE_LEAD:
        yield claims.SharedLead(tuple(day.masters(after.leaders)))


def _landless(day: Day) -> Iterator[claims.Landless]:
    entries = (receipt.entry for receipt in day.receipts)
    retired = {entry.master_id for entry in entries if entry.act == Entry.Act.RETIRE}
    before, after = day.before.board, day.after.board
    if masters := day.masters(
        pk for pk in day.cast.masters.keys() - retired if before.held[pk] and not after.held[pk]
    ):
        yield claims.Landless(tuple(masters))


def _footholds(day: Day) -> Iterator[claims.Foothold]:
    before, after = day.before.board, day.after.board
    for pk, master in day.cast.masters.items():
        if after.held[pk] and not before.held[pk]:
            yield claims.Foothold(master, tuple(day.cast.territories[number] for number in after.land_of(pk)))


def _leader_beaten(day: Day) -> Iterator[claims.LeaderBeaten]:
    """Only the first to beat them is told. Nobody is the leader before a game has been played."""
    leader, masters = day.before.sole_leader, day.cast.masters
    if not day.before.has_games:
        return
    for result in day.results:
        if result.master == leader and result.totals.lost:
            yield claims.LeaderBeaten(masters[result.opponent], masters[result.master])
            return


def _haul(day: Day) -> Iterator[claims.Haul]:
    gains = {pk: day.after.board.held[pk] - day.before.board.held[pk] for pk in day.cast.masters}
    most = max(gains.values(), default=0)
    masters = day.masters(pk for pk, gain in gains.items() if gain == most)
    if most >= LEAST_HAUL and len(masters) == 1:
        yield claims.Haul(masters[0], most)


def _perfect_records(day: Day) -> list[claims.PerfectRecord]:
    found = [
        claims.PerfectRecord(master, totals.won)
        for master in day.masters(result.master for result in day.results)
        if (totals := day.after.totals[master.pk]).won == totals.played >= LEAST_PERFECT_RECORD
    ]
    return sorted(found, key=lambda record: -record.wins)


def _first_wins(day: Day) -> Iterator[claims.FirstWin]:
    without_a_win = {pk: totals.played for pk, totals in day.before.totals.items() if not totals.won}
    for result in day.results:
        if result.master not in without_a_win:
            continue
        if not result.totals.won:
            without_a_win[result.master] += 1
        elif (games := without_a_win.pop(result.master)) >= LEAST_GAMES_WITHOUT_A_WIN:
            yield claims.FirstWin(day.cast.masters[result.master], games)


def _lead_widened(day: Day) -> Iterator[claims.LeadWidened]:
    leader = day.after.sole_leader
    if not leader or leader != day.before.sole_leader:
        return
    has_gained = day.after.board.counted[leader] > day.before.board.counted[leader]
    if has_gained and _lead(day.after, leader) > _lead(day.before, leader):
        yield claims.LeadWidened(day.cast.masters[leader], _lead(day.after, leader))


def _lead(situation: Situation, leader: int) -> int:
    """How many more territories count for the leader than for anyone else."""
    counted = situation.board.counted
    return counted[leader] - max((counted[pk] for pk in situation.totals if pk != leader), default=0)


def _rout(day: Day) -> Iterator[claims.Rout]:
    wins = [result for result in day.results if result.totals.won]
    widest = max(wins, key=lambda win: win.totals.vp_for - win.totals.vp_against, default=None)
    if widest and widest.totals.vp_for - widest.totals.vp_against >= LEAST_ROUT:
        masters, score = day.cast.masters, Score(widest.totals.vp_for, widest.totals.vp_against)
        yield claims.Rout(masters[widest.master], masters[widest.opponent], score)


def _salting(day: Day) -> Iterator[claims.Salting]:
    before, after = day.before.board.holdings, day.after.board.holdings
    numbers = sorted(number for number, holding in before.items() if after[number].salted > holding.salted)
    if len(numbers) >= LEAST_SALTED:
        yield claims.Salting(tuple(day.cast.territories[number] for number in numbers))


def _climb(day: Day) -> Iterator[claims.Move]:
    return (move for move in moves(day) if move.before - move.after >= LEAST_CLIMB)


def _game_of_the_day(day: Day) -> claims.GameOfTheDay:
    """The last game that captured something, or else the last that was won, or else the last."""
    told = []
    for game in reversed(day.games):
        first, second = game.winner_first
        captures = (change.territory for change in game.effects.changes if change.cause == Cause.CAPTURED)
        taken = day.cast.territories.get(next(captures, None))
        told.append(claims.GameOfTheDay(first.master, second.master, not first.won, taken))
    return min(told, key=lambda game: (not game.taken, game.is_draw))
