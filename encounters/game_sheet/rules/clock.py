"""Rounds, turns and phases, and what falls due as they pass."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from encounters.game_sheet.rules import buffs
from encounters.game_sheet.rules.events import Event
from encounters.game_sheet.rules.table import Due, Figure, Status, Table, impossible, side_of
from territories.terms import Effect, Ending

OTHER = {"a": "b", "b": "a"}


class Step(NamedTuple):
    """What a step did, in words, and what it made fall due."""

    told: str
    due: list[Due]


def choose_defender(table: Table, event: Event) -> Step:
    if table.round or any(camp.ends_at for camp in table.camps.values()):
        raise impossible("The defender is chosen before anything is played.")
    table.defender = table.active = side_of(event)
    return Step(f"{table.camps[table.defender].name} defends, and takes the second turn of each round.", [])


def advance(table: Table, event: Event) -> Step:
    """Moves on to the next phase or, without the kit, to the next turn."""
    if not table.phases:
        table.round += 1
        due = [_buff_ending(table, side) for side, camp in table.camps.items() if camp.ends_at]
        return Step(f"Turn {table.round} starts.", due)
    buffs.end_instants(table)
    due = _end_turn(table)
    if table.round and table.phase + 1 < len(table.phases):
        table.phase += 1
    else:
        if table.active == table.defender:
            due += _end_round(table)
            table.round += 1
        table.active, table.phase = OTHER[table.active], 0
    due += _start_phase(table)
    active = table.camps[table.active]
    return Step(f"Round {table.round}: {active.name}'s {table.phase_name} phase starts.", due)


def start_turn(table: Table, event: Event) -> Step:
    """Starts one figure's turn, and ends that of any other."""
    figure = table.figure(event.get("figure"))
    if not table.round:
        raise impossible("Start the first round before a figure takes its turn.")
    if not figure.health:
        raise impossible(f"{figure.name} has fallen.")
    if figure.last_round == table.round:
        raise impossible(f"{figure.name} has had its turn this round.")
    due = _end_turn(table)
    table.acting = figure
    figure.last_round = table.round
    figure.turns += 1
    for status in figure.under(Effect.POISON):
        due.append(Due(figure.side, partial(_change_health, figure, status.term.name, -1)))
    return Step(f"{figure.name}'s turn starts.", due)


def end_turn(table: Table, event: Event) -> Step:
    figure = table.acting
    if not figure:
        raise impossible("No figure is taking its turn.")
    return Step(f"{figure.name}'s turn ends.", _end_turn(table))


def _end_turn(table: Table) -> list[Due]:
    """Ends the acting figure's turn, if one is acting. Statuses that last until then fall due."""
    figure = table.acting
    if not figure:
        return []
    table.acting = None
    return list(
        _run_out(figure, lambda own: own.term.ending == Ending.NEXT_TURN and own.turns < figure.turns)
    )


def _end_round(table: Table) -> Iterator[Due]:
    for figure in table.figures.values():
        yield from _run_out(figure, lambda own: own.last_round == table.round)


def _run_out(figure: Figure, is_over: Callable[[Status], bool]) -> Iterator[Due]:
    """Ends those of the figure's own statuses that are over. One beneath a buff's goes unseen, and the buff's stays."""
    for name, status in figure.statuses.items():
        *kept, own = status.layers()
        if own.kept_by or not is_over(own):
            continue
        if kept:
            kept[-1].beneath = None
        else:
            yield _status_ending(figure, name)


def _start_phase(table: Table) -> Iterator[Due]:
    for side, camp in table.camps.items():
        if camp.ends_at == table.now:
            yield _buff_ending(table, side)
    if table.phase == _recovery_phase(table):
        for figure in table.figures.values():
            is_hurt = 0 < figure.health < figure.full
            if figure.side == table.active and is_hurt and figure.ranked(Effect.RELENTLESS):
                yield Due(figure.side, partial(_recover, figure))


def _recovery_phase(table: Table) -> int:
    """The index of the phase called Recovery or, if the club has renamed it, of the last."""
    return table.phases.index("Recovery") if "Recovery" in table.phases else len(table.phases) - 1


def _buff_ending(table: Table, side: str) -> Due:
    return Due(side, partial(buffs.end, table, side))


def _status_ending(figure: Figure, name: str) -> Due:
    def end() -> str:
        figure.statuses.pop(name, None)
        return f"{name} ends on {figure.name}."

    return Due(figure.side, end)


def _change_health(figure: Figure, cause: str, by: int) -> str:
    verb = "recovers" if by > 0 else "takes"
    return f"{cause}: {figure.name} {verb} {abs(by)}. {figure.change_health(by)}"


def _recover(figure: Figure) -> str:
    """Heals a Relentless figure. Its traits are read again now: a buff that gave one may just have ended."""
    told = [_change_health(figure, term.name, rank) for term, rank in figure.ranked(Effect.RELENTLESS)]
    return " ".join(told) or f"{figure.name} no longer recovers."
