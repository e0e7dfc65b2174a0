"""Using a stake's buff, and ending it."""

from encounters.game_sheet.rules import figures
from encounters.game_sheet.rules.figures import Event
from encounters.game_sheet.rules.table import Buff, Table, impossible, side_of
from territories.terms import Duration


def runs_for(buff: Buff) -> str:
    return (buff.then or Duration.INSTANT) if buff.duration == Duration.ONCE else buff.duration


def use(table: Table, event: Event) -> str:
    side = side_of(event)
    camp = table.camps[side]
    if not (buff := camp.buff):
        raise impossible(f"{camp.name} has no buff in this game.")
    if buff.duration == Duration.ONCE and camp.uses:
        raise impossible(f"{camp.name}'s buff is one use only, and has been used.")
    if camp.in_play:
        raise impossible(f"{camp.name}'s buff is already in play.")
    if buff.duration == Duration.PERMANENT and (camp.uses or buff.grants not in table.terms):
        raise impossible(f"{camp.name}'s buff has ended for this game.")
    lasts = runs_for(buff)
    camp.uses += 1
    camp.in_play = lasts in (Duration.TURN, Duration.PERMANENT)
    camp.ends_at = (table.active, table.phase) if lasts == Duration.TURN else None
    told = f"{camp.name} uses their buff."
    if term := table.terms.get(buff.grants):
        kept_by = side if camp.in_play else ""
        for figure in figures.targets(table, event):
            if term.kind == "status":
                figures.land(table, figure, term, buff.rank, None if camp.in_play else 1, kept_by)
            elif lasts != Duration.INSTANT:
                figure.granted.append((kept_by, term, buff.rank))
                figures.check_caps(figure)
            told += (
                f" {figure.name} gains "
                f"{term.name}{' for this moment' * (term.kind == 'trait' and lasts == Duration.INSTANT)}."
            )
    return told


def tick_off(table: Table, event: Event) -> str:
    camp = table.camps[side_of(event)]
    if not (camp.in_play and camp.buff and camp.buff.until):
        raise impossible(f"{camp.name} has no buff in play with a condition to tick off.")
    return end(table, event["side"])


def end(table: Table, side: str) -> str:
    camp = table.camps[side]
    camp.in_play, camp.ends_at = False, None
    for figure in table.figures.values():
        figure.granted = [grant for grant in figure.granted if grant[0] != side]
        left = {
            name: status.beneath if status.kept_by == side else status
            for name, status in figure.statuses.items()
        }
        figure.statuses = {
            name: s for name, s in left.items() if s and (s.last_round or table.round) >= table.round
        }
    return f"{camp.name}'s buff ends."
