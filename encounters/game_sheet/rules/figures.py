"""Figures and units, their traits and statuses, and attacks and healing.

Effects are kept on each figure. So a unit that splits leaves every part with them, and a figure that
joins one neither gains nor gives any.
"""

from collections.abc import Mapping
from typing import Any

from encounters.game_sheet.rules.table import Figure, Status, Table, impossible, side_of, whole
from territories.terms import MOST_RANK, MOST_TRAITS, Effect, Ending, Term

Event = Mapping[str, Any]
DICE = (4, 6, 8, 10, 12)
MOST_FIGURES = 40
CURE = 2


def add(table: Table, event: Event) -> str:
    if len(table.figures) >= MOST_FIGURES:
        raise impossible(f"A sheet can have at most {MOST_FIGURES} figures.")
    metal = event.get("metal") or ""
    if event.get("die") not in DICE or (metal and all(term.metal != metal for term in table.terms.values())):
        raise impossible("Choose the figure's die and metal from the lists.")
    number, health = table.next_number(), whole(event, "health", 1, 999)
    table.figures[number] = Figure(
        number, side_of(event), str(event["name"]), health, health, event["die"], metal, number
    )
    return f"{event['name']} joins the game."


def remove(table: Table, event: Event) -> str:
    figure = table.figures.pop(table.figure(event.get("figure")).number)
    table.acting = None if table.acting is figure else table.acting
    return f"{figure.name} leaves the game."


def set_trait(table: Table, event: Event) -> str:
    figure, term = table.figure(event.get("figure")), table.term(event.get("trait"), "trait")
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
    traits = figure.traits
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
    figure = table.figure(event.get("figure"))
    return table.unit_of(figure) if event.get("unit") else [figure]


def land(
    table: Table, figure: Figure, term: Term, value: int = 1, rounds: int | None = 1, kept_by: str = ""
) -> None:
    """Gaining a status again renews it. `rounds` counts only for one that ends with a round; None is for good."""
    last_round = max(table.round, 1) + rounds - 1 if rounds and term.ending == Ending.ROUND else None
    shown = value if term.effect in (Effect.VALUE, Effect.REACH) else 0
    old = figure.statuses.get(term.name)
    if old and last_round and not old.kept_by:
        last_round = old.last_round and max(old.last_round, last_round)
    beneath = old if kept_by and old and not old.kept_by else None
    figure.statuses[term.name] = Status(term, shown, figure.turns, last_round, kept_by, beneath)


def give_status(table: Table, event: Event) -> str:
    term, figures = table.term(event.get("status"), "status"), targets(table, event)
    for figure in figures:
        land(
            table,
            figure,
            term,
            whole(event, "value", 1, 99, 1),
            None if event.get("permanent") else whole(event, "rounds", 1, 99, 1),
        )
    return f"{term.name} lands on {', '.join(figure.name for figure in figures)}."


def clear_status(table: Table, event: Event) -> str:
    figure = table.figure(event.get("figure"))
    if not figure.statuses.pop(str(event.get("status")), None):
        raise impossible(f"{figure.name} does not have that status.")
    return f"{event['status']} is removed from {figure.name}."


def attack(table: Table, event: Event) -> str:
    target = table.figure(event.get("figure"))
    attacker = None if event.get("by") is None else table.figure(event["by"])
    if attacker and (stopped := attacker.under(Effect.NO_ACTIONS, Effect.NO_ATTACKS)):
        raise impossible(
            f"{attacker.name} has {stopped[0].term.name}, so the attack cannot be made and inflicts nothing."
        )
    if attacker and (attacker is target or not attacker.health):
        raise impossible(f"{attacker.name} cannot make that attack.")
    damage = whole(event, "value", 0, 999)
    sums = [str(damage)]
    for status in target.under(Effect.MARK):
        damage += 1
        sums.append(f"+ 1 ({status.term.name})")
    target.statuses = {name: s for name, s in target.statuses.items() if s.term.ending != Ending.RESOLVED}
    if damage > 0:
        for term, rank in attacker.ranked(Effect.BRUTAL) if attacker else ():
            damage += 2 * rank
            sums.append(f"+ {2 * rank} ({term.name} {rank})")
        for term, rank in target.ranked(Effect.TOUGH):
            less = min(2 * rank, damage - 1)
            damage -= less
            sums.append(f"− {less} ({term.name} {rank}{', to no less than 1' if less < 2 * rank else ''})")
        for status in target.under(Effect.WOUND):
            damage += 1
            sums.append(f"+ 1 ({status.term.name})")
    working = f"{' '.join(sums)} = " if sums[1:] else ""
    told = f"Attack on {target.name}: {working}{damage} damage. {target.change_health(-damage)}"
    if event.get("status"):
        land(table, target, table.term(event["status"], "status"))
        told += f" Then {event['status']} lands."
    return told


def hurt(table: Table, event: Event) -> str:
    """Damage that is no attack, so nothing modifies it."""
    figure, damage = table.figure(event.get("figure")), whole(event, "value", 1, 999)
    return f"{figure.name} takes {damage}. {figure.change_health(-damage)}"


def heal(table: Table, event: Event) -> str:
    figure, points = table.figure(event.get("figure")), whole(event, "value", 1, 999)
    curable = [name for name, status in figure.statuses.items() if status.term.ending == Ending.HEAL]
    picked = event.get("first") or ()
    cured = sorted(curable, key=lambda name: name not in picked)[: points // CURE]
    for name in cured:
        del figure.statuses[name]
    left = points - CURE * len(cured)
    working = f"{points} {' '.join(f'− {CURE} ({name} removed)' for name in cured)} = " if cured else ""
    return f"Heal on {figure.name}: {working}{left} for health. {figure.change_health(left)}"
