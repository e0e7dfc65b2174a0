"""Using a stake's buff, and ending it."""

from encounters.game_sheet.rules import figures
from encounters.game_sheet.rules.events import Event
from encounters.game_sheet.rules.table import Buff, Camp, Figure, Grant, Table, impossible, side_of
from territories.terms import Duration, Effect, Kind, Term

# An instant buff ends once it has been applied, which for these traits takes an attack.
WAITS_FOR: dict[str, str] = {
    Effect.BRUTAL: "for its next attack",
    Effect.TOUGH: "against the next attack on it",
}


def runs_for(buff: Buff) -> str:
    """The `Duration` for which a buff is in play each time that it is used."""
    if buff.duration == Duration.ONCE:
        return buff.then or Duration.INSTANT
    return buff.duration


def use(table: Table, event: Event) -> str:
    side = side_of(event)
    camp = table.camps[side]
    buff = _usable_buff(table, camp)
    lasts = runs_for(buff)
    camp.uses += 1
    camp.in_play = lasts in (Duration.TURN, Duration.PERMANENT)
    camp.ends_at = table.now if lasts == Duration.TURN else None
    told = [f"{camp.name} uses their buff."]
    if term := table.terms.get(buff.grants):
        told += [_grant(table, figure, term, buff, side) for figure in figures.targets(table, event)]
    return " ".join(told)


def _usable_buff(table: Table, camp: Camp) -> Buff:
    """The side's buff. Refuses if it cannot be used now."""
    if not (buff := camp.buff):
        raise impossible(f"{camp.name} has no buff in this game.")
    if buff.duration == Duration.ONCE and camp.uses:
        raise impossible(f"{camp.name}'s buff is one use only, and has been used.")
    if camp.in_play:
        raise impossible(f"{camp.name}'s buff is already in play.")
    if buff.duration == Duration.PERMANENT and (camp.uses or buff.grants not in table.terms):
        raise impossible(f"{camp.name}'s buff has ended for this game.")
    return buff


def _grant(table: Table, figure: Figure, term: Term, buff: Buff, side: str) -> str:
    """Gives a figure the status or trait of a side's buff. Using the buff on it again renews that."""
    grant = Grant(side, term, buff.rank)
    if term.kind == Kind.STATUS:
        kept_by = side if table.camps[side].in_play else ""
        figures.land(table, figure, term, buff.rank, rounds=None if kept_by else 1, kept_by=kept_by)
    elif runs_for(buff) == Duration.INSTANT:
        figure.unspent = [*_from_the_other_side(figure.unspent, side), grant]
        return f"{figure.name} gains {term.name} {WAITS_FOR.get(term.effect, 'until the clock moves')}."
    else:
        figure.granted = [*_from_the_other_side(figure.granted, side), grant]
        figures.check_caps(figure)
    return f"{figure.name} gains {term.name}."


def _from_the_other_side(grants: list[Grant], side: str) -> list[Grant]:
    return [grant for grant in grants if grant.given_by != side]


def end_instants(table: Table) -> None:
    """Call as the clock moves. A trait that changes an attack goes on waiting for one."""
    for figure in table.figures.values():
        figure.unspent = [grant for grant in figure.unspent if grant.term.effect in WAITS_FOR]


def tick_off(table: Table, event: Event) -> str:
    """Ends a buff because the condition that ends it early has been met."""
    side = side_of(event)
    camp = table.camps[side]
    if not (camp.in_play and camp.buff and camp.buff.until):
        raise impossible(f"{camp.name} has no buff in play with a condition to tick off.")
    return end(table, side)


def end(table: Table, side: str) -> str:
    """Ends a side's buff, and takes back the traits and statuses that it kept going."""
    camp = table.camps[side]
    camp.in_play, camp.ends_at = False, None
    for figure in table.figures.values():
        figure.granted = _from_the_other_side(figure.granted, side)
        for name, status in list(figure.statuses.items()):
            # A status that the figure had before the buff comes back, unless it has run out meanwhile.
            others = [layer for layer in status.layers() if layer.kept_by != side]
            figure.set_layers(name, [layer for layer in others if not layer.ran_out_before(table.round)])
    return f"{camp.name}'s buff ends."
