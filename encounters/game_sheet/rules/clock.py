"""Rounds, turns and phases, and what falls due as they pass."""

from collections.abc import Iterator
from functools import partial

from encounters.game_sheet.rules import buffs
from encounters.game_sheet.rules.figures import Event
from encounters.game_sheet.rules.table import Due, Figure, Table, impossible, side_of
from territories.terms import Effect, Ending

OTHER = {"a": "b", "b": "a"}
Step = tuple[str, list[Due]]


def choose_defender(table: Table, event: Event) -> Step:
    if table.round or any(camp.ends_at for camp in table.camps.values()):
        raise impossible("The defender is chosen before anything is played.")
    table.defender = table.active = side_of(event)
    return f"{table.camps[table.defender].name} defends, and takes the second turn of each round.", []


def advance(table: Table, event: Event) -> Step:
    if not table.phases:
        table.round += 1
        return f"Turn {table.round} starts.", [
            Due(s, partial(buffs.end, table, s)) for s, camp in table.camps.items() if camp.ends_at
        ]
    due = list(_end_turn(table))
    if table.round and table.phase + 1 < len(table.phases):
        table.phase += 1
    else:
        if table.active == table.defender:
            due += _end_round(table)
            table.round += 1
        table.active, table.phase = OTHER[table.active], 0
    due += _start_phase(table)
    return f"Round {table.round}: {table.camps[table.active].name}'s {table.phase_name} phase starts.", due


def start_turn(table: Table, event: Event) -> Step:
    figure = table.figure(event.get("figure"))
    if not table.round:
        raise impossible("Start the first round before a figure takes its turn.")
    if figure.last_round == table.round or not figure.health:
        raise impossible(f"{figure.name} has {'had its turn this round' if figure.health else 'fallen'}.")
    due = list(_end_turn(table))
    table.acting, figure.last_round, figure.turns = figure, table.round, figure.turns + 1
    due += [
        Due(figure.side, partial(_changed, figure, status.term.name, -1))
        for status in figure.under(Effect.POISON)
    ]
    return f"{figure.name}'s turn starts.", due


def end_turn(table: Table, event: Event) -> Step:
    if not table.acting:
        raise impossible("No figure is taking its turn.")
    return f"{table.acting.name}'s turn ends.", list(_end_turn(table))


def _end_turn(table: Table) -> Iterator[Due]:
    figure, table.acting = table.acting, None
    for name, status in figure.statuses.items() if figure else ():
        if (
            figure
            and status.term.ending == Ending.NEXT_TURN
            and status.turns < figure.turns
            and not status.kept_by
        ):
            yield Due(figure.side, partial(_ended, figure, name))


def _end_round(table: Table) -> Iterator[Due]:
    for figure in table.figures.values():
        for name, status in figure.statuses.items():
            if status.last_round == table.round:
                yield Due(figure.side, partial(_ended, figure, name))


def _start_phase(table: Table) -> Iterator[Due]:
    for side, camp in table.camps.items():
        if camp.ends_at == (table.active, table.phase):
            yield Due(side, partial(buffs.end, table, side))
    recovery = table.phases.index("Recovery") if "Recovery" in table.phases else len(table.phases) - 1
    for figure in table.figures.values() if table.phase == recovery else ():
        if (
            figure.side == table.active
            and 0 < figure.health < figure.full
            and figure.ranked(Effect.RELENTLESS)
        ):
            yield Due(figure.side, partial(_recovered, figure))


def _ended(figure: Figure, status: str) -> str:
    figure.statuses.pop(status, None)
    return f"{status} ends on {figure.name}."


def _changed(figure: Figure, cause: str, by: int) -> str:
    return f"{cause}: {figure.name} {'recovers' if by > 0 else 'takes'} {abs(by)}. {figure.change_health(by)}"


def _recovered(figure: Figure) -> str:
    """Read as it resolves: a buff that granted the trait may have ended just before."""
    told = [_changed(figure, term.name, rank) for term, rank in figure.ranked(Effect.RELENTLESS)]
    return " ".join(told) or f"{figure.name} no longer recovers."
