"""What is wrong with an entry at its own place in the order."""

import datetime as dt
from collections.abc import Callable, Iterator

from campaign import dates, limits
from campaign.refusal import Refusal
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.rules.legality import Code, Illegality, explain, illegalities
from encounters.rules.replay import Replay
from encounters.rules.report import Report
from encounters.rules.values import Act, Decree, Encounter, Event

STAKE_CODES = (Code.STAKE_MISSING, Code.UNKNOWN_TERRITORY, Code.STAKE_NOT_HELD)
# A missing earlier game can cause these, so a game that has one may wait for it.
MAY_WAIT = (Code.BOTH_LANDLESS, Code.STAKE_MISSING, Code.STAKE_NOT_HELD)

Since = Callable[[int], str]


class Fault(Refusal):
    """`key` is equal for the same fault before and after a correction."""

    def __init__(self, key: str, code: str, message: str, field: str = "") -> None:
        super().__init__(code, message, field)
        self.key = key


def since_at(cast: Cast, position: int | None) -> Since:
    return lambda territory: str(state.gained_in(cast, territory, position) or "the start")


def faults(cast: Cast, replay: Replay, date: dt.date, event: Event, since: Since) -> Iterator[Fault]:
    if isinstance(event, Encounter):
        for letter, side, _ in event.sides():
            yield from _retired(cast, side.master, date, f"{letter}_master")
        for problem in illegalities(replay.board, event, replay.rules, cast.masters):
            held = problem.territory is not None and problem.territory in replay.board.holdings
            sentence = explain(
                problem, replay.board, cast.names, since(problem.territory or 0) if held else ""
            )
            # In public numbers and without the territory's own, which can be edited.
            master = cast.masters.get(problem.master)
            key = f"{problem.code}:{master.number if master else ''}"
            yield Fault(key, problem.code, sentence, _field(problem, event))
    elif isinstance(event, Decree):
        yield from _retired(cast, event.master, date, "master")
        territory, is_open = cast.territories[event.territory], event.territory in replay.board.holdings
        if is_open and event.act == Act.OPEN:
            yield Fault("open", "already-open", f"{territory} is already open on that date.", "territory")
        if not is_open and event.act != Act.OPEN:
            message = f"{territory} is not open on that date. Choose a later date, or open it first."
            yield Fault("not-open", Code.UNKNOWN_TERRITORY, message, "territory")


def check_figures(report: Report) -> None:
    for field, value, least, most, what in (
        ("a_vp", report.a.vp, 0, limits.VP, "VP"),
        ("b_vp", report.b.vp, 0, limits.VP, "VP"),
        ("soulstones", report.soulstones, 1, limits.SOULSTONES, "The game size"),
    ):
        if not least <= value <= most:
            raise Refusal("limit", f"{what} must be from {least} to {most:,}.", field)


def _retired(cast: Cast, pk: int | None, date: dt.date, field: str) -> Iterator[Fault]:
    master = cast.masters.get(pk)
    if master and master.retired_on and date >= master.retired_on:
        message = (
            f"{master} retired on {dates.spoken(master.retired_on)}. Bring them back on their page first."
        )
        yield Fault(f"retired:{master.number}", "master-retired", message, field)


def _field(problem: Illegality, game: Encounter) -> str:
    letter = "a" if problem.master == game.a.master and problem.code != Code.SAME_MASTER else "b"
    if problem.code in STAKE_CODES:
        return f"{letter}_stake"
    return f"{letter}_master" if problem.code in (Code.UNKNOWN_MASTER, Code.SAME_MASTER) else ""
