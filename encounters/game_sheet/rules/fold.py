"""Playing a sheet's events from its start. An impossible one raises a refusal with its reason."""

from collections.abc import Callable, Sequence

from campaign import limits
from campaign.refusal import Refusal
from encounters.game_sheet.rules import buffs, clock, figures
from encounters.game_sheet.rules.events import Event, player_of
from encounters.game_sheet.rules.start import SheetStart, load_buff, load_term, sides_of
from encounters.game_sheet.rules.table import Camp, Due, Resolved, Table, impossible, side_of, whole
from encounters.rules.values import SIDES
from territories.terms import Duration

# A rule changes the table, and says what it did. One that moves the clock also says what fell due.
Rule = Callable[[Table, Event], str | clock.Step]


def score(table: Table, event: Event) -> str:
    camp = table.camps[side_of(event)]
    vp = camp.vp + whole(event, "by", -1, 1)
    if not 0 <= vp <= limits.VP:
        raise impossible(f"VP must be from 0 to {limits.VP}.")
    camp.vp = vp
    return f"{camp.name} is on {vp} VP."


def finish(table: Table, event: Event) -> str:
    whole(event, "soulstones", 1, limits.SOULSTONES)
    players = (player_of(event, side) for side in SIDES)
    if event["conceded"] not in ("", *SIDES) or not all(isinstance(name, str) and name for name in players):
        raise impossible("Say who played each side.")
    table.finished = event
    return "The game is finished."


# The rule for each kind of event: on any sheet, and then on one with the kit.
STEPS: dict[str, Rule] = {
    "vp": score,
    "next": clock.advance,
    "use": buffs.use,
    "tick-off": buffs.tick_off,
    "finish": finish,
}
KIT_STEPS: dict[str, Rule] = STEPS | {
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
# Whether these can be taken depends on what buffs and statuses have done. If a later release corrects one of
# those, a stored step may have become impossible. It is then passed over, so that its sheet still opens.
DEPENDS_ON_EFFECTS = {"attack", "start-turn", "end-turn", "clear", "earlier"}


def laid(start: SheetStart) -> Table:
    """The table before any event. A permanent buff that needs no target is in play from the start."""
    terms = {term.name: term for term in map(load_term, start["terms"])}
    camps = {}
    for letter, side in sides_of(start).items():
        buff = load_buff(side["buff"]) if side["buff"] else None
        in_play = bool(buff and buff.duration == Duration.PERMANENT and buff.grants not in terms)
        bonuses = [(district, bonus) for district, bonus in side.get("bonuses", ())]
        camps[letter] = Camp(
            side["name"],
            side["stake"],
            buff,
            side["salted"],
            in_play=in_play,
            bonuses=bonuses,
            is_prize=side.get("prize", False),
            is_last_stand=side.get("last_stand", False),
            extra_soulstones=side.get("extra_soulstones", 0),
        )
    return Table(camps, list(start["phases"]), terms, round=0 if start["phases"] else 1)


def fold(start: SheetStart, events: Sequence[Event], stored: int = 0) -> Table:
    """The table after all the events, of which the first `stored` were accepted when they were taken.

    What a step makes due is not resolved until the next step, because `earlier` events between the two
    may change its order.
    """
    table = laid(start)
    due: list[Due] = []
    for index, event in enumerate(events):
        try:
            if event["do"] == "earlier":
                _move_earlier(due, whole(event, "place", 0, 999))
                continue
            while due:
                due.pop(0).resolve()
            due = _play(table, event)
        except Refusal as refusal:
            if index >= stored or event["do"] not in DEPENDS_ON_EFFECTS:
                raise
            table.told = f"A step no longer counts: {refusal.message}"
    table.fell_due = [Resolved(effect.side, effect.resolve()) for effect in due]
    return table


def _play(table: Table, event: Event) -> list[Due]:
    """Plays one step, and returns what it made due, with the active side's effects first."""
    if table.finished:
        raise impossible("The game is finished. Undo that to play on.")
    rules = KIT_STEPS if table.phases else STEPS
    if event["do"] not in rules:
        raise impossible("This sheet has no such step.")
    outcome = rules[event["do"]](table, event)
    if isinstance(outcome, str):
        table.told = outcome
        return []
    table.told, due = outcome
    return sorted(due, key=lambda effect: effect.side != table.active)


def _move_earlier(due: list[Due], place: int) -> None:
    if not 0 < place < len(due) or due[place - 1].side != due[place].side:
        raise impossible("Each side can order only its own effects, and the active side's come first.")
    due[place - 1], due[place] = due[place], due[place - 1]
