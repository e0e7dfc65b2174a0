"""Figures and units, their traits and statuses, and attacks and healing.

Effects are kept on each figure. So a unit that splits leaves every part with them, and a figure that
joins one neither gains nor gives any.
"""

from typing import NamedTuple

from encounters.game_sheet.rules.events import Event
from encounters.game_sheet.rules.table import Figure, Status, Table, impossible, side_of, whole
from territories.terms import MOST_RANK, MOST_TRAITS, Effect, Ending, Kind, Term

DICE = (4, 6, 8, 10, 12)
MOST_FIGURES = 40
# The heal points that it costs to remove one status.
CURE = 2


class Modifier(NamedTuple):
    """A change to an attack's damage, and how the working shows it."""

    amount: int
    words: str


def add(table: Table, event: Event) -> str:
    if len(table.figures) >= MOST_FIGURES:
        raise impossible(f"A sheet can have at most {MOST_FIGURES} figures.")
    metal = event.get("metal") or ""
    metal_is_known = not metal or any(term.metal == metal for term in table.terms.values())
    if event.get("die") not in DICE or not metal_is_known:
        raise impossible("Choose the figure's die and metal from the lists.")
    health = whole(event, "health", 1, 999)
    number = table.next_number()
    table.figures[number] = Figure(
        number=number,
        side=side_of(event),
        name=str(event["name"]),
        full=health,
        health=health,
        die=event["die"],
        metal=metal,
        unit=number,
    )
    return f"{event['name']} joins the game."


def remove(table: Table, event: Event) -> str:
    figure = table.figure(event.get("figure"))
    del table.figures[figure.number]
    if table.acting is figure:
        table.acting = None
    return f"{figure.name} leaves the game."


def set_trait(table: Table, event: Event) -> str:
    """Sets the rank of one of a figure's own traits. Rank 0 removes it."""
    figure = table.figure(event.get("figure"))
    term = table.term(event.get("trait"), Kind.TRAIT)
    rank = whole(event, "rank", 0, 999)
    if not rank:
        figure.own_traits.pop(term, None)
        return f"{figure.name} no longer has {term.name} of its own."
    if figure.metal and term.metal != figure.metal:
        raise impossible(f"{figure.name} is {figure.metal}, and picks only from {figure.metal}'s traits.")
    figure.own_traits[term] = rank
    check_caps(figure)
    return f"{figure.name} has {term.name} {rank}."


def check_caps(figure: Figure) -> None:
    """Refuses if the figure now has too many traits, or one of too high a rank."""
    traits = figure.lasting_traits
    if figure.metal and len(traits) > MOST_TRAITS:
        raise impossible(f"{figure.name} has a metal, and so can have at most {MOST_TRAITS} traits.")
    for term, rank in traits.items():
        if rank > MOST_RANK:
            raise impossible(
                f"A trait's rank is at most {MOST_RANK}. {figure.name}'s {term.name} would be {rank}."
            )


def join(table: Table, event: Event) -> str:
    figure, other = table.figure(event.get("figure")), table.figure(event.get("with"))
    if figure.side != other.side or figure.unit == other.unit:
        raise impossible("Choose a friendly figure that is not already in its unit.")
    figure.unit = other.unit
    return f"{figure.name} joins {other.name}'s unit. Neither gains the other's effects."


def split(table: Table, event: Event) -> str:
    figure = table.figure(event.get("figure"))
    if len(table.unit_of(figure)) < 2:
        raise impossible(f"{figure.name} is not in a unit.")
    figure.unit = table.next_number()
    return f"{figure.name} splits off, and keeps its effects."


def targets(table: Table, event: Event) -> list[Figure]:
    """The figure that the event names, or its whole unit if the event asks for that."""
    figure = table.figure(event.get("figure"))
    return table.unit_of(figure) if event.get("unit") else [figure]


def land(
    table: Table, figure: Figure, term: Term, value: int = 1, rounds: int | None = 1, kept_by: str = ""
) -> None:
    """Gives a figure a status, or renews one that it has.

    `rounds` matters only for a status that ends with a round, and None makes it last the game.
    `kept_by` is the side whose buff keeps it going, if any.
    """
    last_round = None
    if rounds and term.ending == Ending.ROUND:
        last_round = max(table.round, 1) + rounds - 1
    old = figure.statuses.get(term.name)
    layers = old.layers() if old else []
    own_old = next((status for status in layers if not status.kept_by), None)
    if own_old and last_round:
        # Renewing a status never shortens it.
        last_round = max(own_old.last_round, last_round) if own_old.last_round else None
    new = Status(
        term,
        value=value if term.effect in (Effect.VALUE, Effect.REACH) else 0,
        turns=figure.turns,
        last_round=last_round,
        kept_by=kept_by,
    )
    # What a buff keeps going stays on top. The figure's own is beneath, and comes back if it outlasts the buff.
    others = [status for status in layers if status.kept_by != kept_by]
    figure.set_layers(term.name, [new, *others] if kept_by else [*others, new])


def give_status(table: Table, event: Event) -> str:
    term = table.term(event.get("status"), Kind.STATUS)
    figures = targets(table, event)
    value = whole(event, "value", 1, 99, default=1)
    rounds = None if event.get("permanent") else whole(event, "rounds", 1, 99, default=1)
    for figure in figures:
        land(table, figure, term, value, rounds)
    return f"{term.name} lands on {', '.join(figure.name for figure in figures)}."


def clear_status(table: Table, event: Event) -> str:
    figure = table.figure(event.get("figure"))
    if not figure.statuses.pop(str(event.get("status")), None):
        raise impossible(f"{figure.name} does not have that status.")
    return f"{event['status']} is removed from {figure.name}."


def attack(table: Table, event: Event) -> str:
    target = table.figure(event.get("figure"))
    attacker = _attacker(table, event, target)
    value = whole(event, "value", 0, 999)
    modifiers = [Modifier(1, f"+ 1 ({status.term.name})") for status in target.under(Effect.MARK)]
    target.statuses = {
        name: status for name, status in target.statuses.items() if status.term.ending != Ending.RESOLVED
    }
    modifiers += _damage_modifiers(attacker, target, _total(value, modifiers))
    target.spend(Effect.TOUGH)
    if attacker:
        attacker.spend(Effect.BRUTAL)
    damage = _total(value, modifiers)
    working = f"{value} {' '.join(modifier.words for modifier in modifiers)} = " if modifiers else ""
    told = f"Attack on {target.name}: {working}{damage} damage. {target.change_health(-damage)}"
    if inflicted := event.get("status"):
        land(table, target, table.term(inflicted, Kind.STATUS))
        told += f" Then {inflicted} lands."
    return told


def _attacker(table: Table, event: Event, target: Figure) -> Figure | None:
    """The figure that makes an attack, or None if it is not on the sheet. Refuses one that cannot."""
    if event.get("by") is None:
        return None
    attacker = table.figure(event["by"])
    if stopped := attacker.under(Effect.NO_ACTIONS, Effect.NO_ATTACKS):
        raise impossible(
            f"{attacker.name} has {stopped[0].term.name}, so the attack cannot be made and inflicts nothing."
        )
    if attacker is target or not attacker.health:
        raise impossible(f"{attacker.name} cannot make that attack.")
    return attacker


def _damage_modifiers(attacker: Figure | None, target: Figure, damage: int) -> list[Modifier]:
    """What Brutal, Tough and Wound do to an attack, in that order. They need it to do some damage."""
    if not damage:
        return []
    modifiers = []
    if attacker:
        for term, rank in attacker.ranked(Effect.BRUTAL):
            modifiers.append(Modifier(2 * rank, f"+ {2 * rank} ({term.name} {rank})"))
    for term, rank in target.ranked(Effect.TOUGH):
        reduction = min(2 * rank, _total(damage, modifiers) - 1)
        note = ", to no less than 1" if reduction < 2 * rank else ""
        modifiers.append(Modifier(-reduction, f"− {reduction} ({term.name} {rank}{note})"))
    for status in target.under(Effect.WOUND):
        modifiers.append(Modifier(1, f"+ 1 ({status.term.name})"))
    return modifiers


def _total(value: int, modifiers: list[Modifier]) -> int:
    return value + sum(modifier.amount for modifier in modifiers)


def hurt(table: Table, event: Event) -> str:
    """Deals damage that is not an attack, so nothing modifies it."""
    figure = table.figure(event.get("figure"))
    damage = whole(event, "value", 1, 999)
    return f"{figure.name} takes {damage}. {figure.change_health(-damage)}"


def heal(table: Table, event: Event) -> str:
    """Spends heal points on removing statuses, the chosen ones and then the oldest, and the rest on health."""
    figure = table.figure(event.get("figure"))
    points = whole(event, "value", 1, 999)
    curable = [name for name, status in figure.statuses.items() if status.term.ending == Ending.HEAL]
    chosen = event.get("first") or ()
    cured = sorted(curable, key=lambda name: name not in chosen)[: points // CURE]
    for name in cured:
        del figure.statuses[name]
    left = points - CURE * len(cured)
    costs = " ".join(f"− {CURE} ({name} removed)" for name in cured)
    working = f"{points} {costs} = " if cured else ""
    return f"Heal on {figure.name}: {working}{left} for health. {figure.change_health(left)}"
