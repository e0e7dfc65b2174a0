"""What is wrong with an entry at its own place in the order."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator

from campaign import dates, limits
from campaign.models import Master
from campaign.refusal import Refusal
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.rules.legality import Code, Illegality, explain, illegalities
from encounters.rules.replay import Replay
from encounters.rules.report import Report
from encounters.rules.values import Act, Decree, Encounter, Event, Retirement

STAKE_CODES = (Code.STAKE_MISSING, Code.UNKNOWN_TERRITORY, Code.STAKE_NOT_HELD, Code.STAKE_NOT_ON_BORDER)
# An earlier game that is not recorded yet can cause these faults, so a game with one may be kept waiting.
MAY_WAIT = (Code.BOTH_LANDLESS, Code.STAKE_MISSING, Code.STAKE_NOT_HELD, Code.STAKE_NOT_ON_BORDER)
RETIRED = "master-retired"

# Given a territory's number, says when its holder gained it, such as "game 7". It may say nothing.
Since = Callable[[int], str]
# Finds the retirement that keeps a Master out of play.
RetirementOf = Callable[[Master], Entry | None]


class Fault(Refusal):
    """One reason why an entry is illegal. Its `key` tells whether it is the same fault after a correction."""

    def __init__(self, key: str, code: str, message: str, field: str = "") -> None:
        super().__init__(code, message, field)
        self.key = key


def fault_key(code: str, master: Master | None) -> str:
    """The key of an illegality. Keys are stored, so they hold only what an archive or an edit leaves unchanged."""
    return f"{code}:{master.number if master else ''}"


def since_at(cast: Cast, position: int | None) -> Since:
    """A `Since` that reads the stored history up to `position`."""
    return lambda territory: str(state.gained_in(cast, territory, position) or "the start")


def _stored_retirement(master: Master) -> Entry | None:
    return state.retirements_in_force(master).first()


def faults(
    cast: Cast,
    replay: Replay,
    date: dt.date,
    event: Event,
    since: Since,
    position: int | None = None,
    retirement_of: RetirementOf = _stored_retirement,
) -> Iterator[Fault]:
    """Everything that is wrong with playing `event` next in `replay`, on that date.

    `position` is its place, or that of the entry which it goes just before. Without one it goes last on its day.
    """
    for field, master in _masters_named(event).items():
        yield from _retired_faults(retirement_of, cast.masters.get(master), date, position, field)
    if isinstance(event, Encounter):
        yield from _game_faults(cast, replay, event, since)
    elif isinstance(event, Decree):
        yield from _decree_faults(cast, replay, event)


def first_to_refuse(found: Iterable[Fault], victory_stands: Callable[[], bool]) -> Fault | None:
    """The fault for which a new game is refused. A winning share is none if later entries take it away."""
    return next((fault for fault in found if fault.code != Code.CAMPAIGN_WON or victory_stands()), None)


def _masters_named(event: Event) -> dict[str, int | None]:
    """Those who play in it or receive land by it, by the field of its form."""
    if isinstance(event, Encounter):
        return {f"{letter}_master": side.master for letter, side, _ in event.sides()}
    if isinstance(event, Retirement):
        return {"heir": event.heir}
    return {"master": event.master} if isinstance(event, Decree) else {}


def _game_faults(cast: Cast, replay: Replay, game: Encounter, since: Since) -> Iterator[Fault]:
    board, rules = replay.board, replay.rules
    neighbours = cast.neighbours_under(rules)
    for illegality in illegalities(board, game, rules, cast.masters, neighbours):
        held_since = since(illegality.territory) if illegality.territory in board.holdings else ""
        message = explain(illegality, board, cast.names, held_since, rules, game, neighbours)
        key = fault_key(illegality.code, cast.masters.get(illegality.master))
        yield Fault(key, illegality.code, message, _form_field(illegality, game))


def _decree_faults(cast: Cast, replay: Replay, decree: Decree) -> Iterator[Fault]:
    territory = cast.territories[decree.territory]
    is_open = decree.territory in replay.board.holdings
    if is_open and decree.act == Act.OPEN:
        yield Fault("open", "already-open", f"{territory} is already open on that date.", "territory")
    if not is_open and decree.act != Act.OPEN:
        message = f"{territory} is not open on that date. Choose a later date, or open it first."
        yield Fault("not-open", Code.UNKNOWN_TERRITORY, message, "territory")


def check_figures(report: Report) -> None:
    """Refuses a score or a game size that is out of range."""
    for field, value, least, most, what in (
        ("a_vp", report.a.vp, 0, limits.VP, "VP"),
        ("b_vp", report.b.vp, 0, limits.VP, "VP"),
        ("soulstones", report.soulstones, 1, limits.SOULSTONES, "The game size"),
    ):
        if not least <= value <= most:
            raise Refusal("limit", f"{what} must be from {least} to {most:,}.", field)


def _retired_faults(
    retirement_of: RetirementOf, master: Master | None, date: dt.date, position: int | None, field: str
) -> Iterator[Fault]:
    if not (master and master.retired_on and date >= master.retired_on):
        return
    advice = "Bring them back on their page first."
    if date == master.retired_on and (retirement := retirement_of(master)):
        if position is not None and position <= retirement.position:
            return
        advice = f"On that day, only what goes before {retirement} can name them."
    message = f"{master} retired on {dates.spoken(master.retired_on)}. {advice}"
    yield Fault(fault_key("retired", master), RETIRED, message, field)


def _form_field(illegality: Illegality, game: Encounter) -> str:
    """The field of the record form to show the illegality beside, or empty for the form as a whole."""
    letter = "a" if illegality.master == game.a.master and illegality.code != Code.SAME_MASTER else "b"
    if illegality.code in STAKE_CODES:
        return f"{letter}_stake"
    if illegality.code in (Code.UNKNOWN_MASTER, Code.SAME_MASTER):
        return f"{letter}_master"
    return ""
