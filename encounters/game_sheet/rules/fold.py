"""Playing a sheet's events from its start. An impossible one raises a refusal with its reason."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from campaign import limits
from encounters.game_sheet.rules import buffs, clock, figures
from encounters.game_sheet.rules.figures import Event
from encounters.game_sheet.rules.table import SIDES, Buff, Camp, Due, Table, impossible, side_of, whole
from territories.terms import Duration, Term


def score(table: Table, event: Event) -> str:
    camp = table.camps[side_of(event)]
    vp = camp.vp + whole(event, "by", -1, 1)
    if not 0 <= vp <= limits.VP:
        raise impossible(f"VP must be from 0 to {limits.VP}.")
    camp.vp = vp
    return f"{camp.name} is on {vp} VP."


def finish(table: Table, event: Event) -> str:
    whole(event, "soulstones", 1, limits.SOULSTONES)
    if event["conceded"] not in ("", *SIDES) or not all(
        isinstance(event[f"{s}_player"], str) and event[f"{s}_player"] for s in SIDES
    ):
        raise impossible("Say who played each side.")
    table.finished = event
    return "The game is finished."


STEPS: dict[str, Callable[[Table, Event], str | clock.Step]] = {
    "vp": score,
    "next": clock.advance,
    "use": buffs.use,
    "tick-off": buffs.tick_off,
    "finish": finish,
}
KIT_STEPS: dict[str, Callable[[Table, Event], str | clock.Step]] = STEPS | {
    "defender": clock.choose_defender,
    "start-turn": clock.start_turn,
    "end-turn": clock.end_turn,
    "figure": figures.add,
    "remove": figures.remove,
    "trait": figures.set_trait,
    "join": figures.join,
    "split": figures.split,
    "status": figures.give_status,
    "clear": figures.clear_status,
    "attack": figures.attack,
    "hurt": figures.hurt,
    "heal": figures.heal,
}


def laid(start: Mapping[str, Any]) -> Table:
    """The table before any event. A permanent buff that needs no target is in play from the start."""
    terms = {term.name: term for term in (Term(*values) for values in start["terms"])}
    camps = {}
    for side in SIDES:
        given = start[side]
        buff = Buff(*given["buff"]) if given["buff"] else None
        standing = bool(buff and buff.duration == Duration.PERMANENT and buff.grants not in terms)
        camps[side] = Camp(given["name"], given["stake"], buff, given["salted"], in_play=standing)
    return Table(camps, list(start["phases"]), terms, round=0 if start["phases"] else 1)


def fold(start: Mapping[str, Any], events: Sequence[Event]) -> Table:
    """An `earlier` event changes the order of what the step before it made due, so the two are played as one."""
    table = laid(start)
    steps = KIT_STEPS if table.phases else STEPS
    due: list[Due] = []
    for event in events:
        if event["do"] == "earlier":
            place = whole(event, "place", 0, 999)
            if not 0 < place < len(due) or due[place - 1].side != due[place].side:
                raise impossible(
                    "Each side can order only its own effects, and the active side's come first."
                )
            due[place - 1], due[place] = due[place], due[place - 1]
            continue
        for each in due:
            each.resolve()
        if table.finished:
            raise impossible("The game is finished. Undo that to play on.")
        if event["do"] not in steps:
            raise impossible("This sheet has no such step.")
        done = steps[event["do"]](table, event)
        table.told, due = (done, []) if isinstance(done, str) else done
        due.sort(key=lambda each: each.side != table.active)
    table.fell_due = [(each.side, each.resolve()) for each in due]
    return table
