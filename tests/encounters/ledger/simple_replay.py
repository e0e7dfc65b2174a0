"""A replay of the whole ledger that shares no code with the product's. Masters go by their keys until the end."""

from typing import NamedTuple

from encounters.models import Opening, StartingRules
from territories.neighbours import borders_of


class Replayed(NamedTuple):
    holdings: dict
    lapsed: set
    # By game, what each side's last stand would be if it were settled now.
    last_stands: dict
    # By game, whether each side declined and whether it named a prize, if that were settled now.
    marks: dict
    # The games that could not be recorded at their places.
    illegal: set
    # The names of the house rules' effects that came about.
    seen: set


def simple_replay(campaign):
    numbers = dict(campaign.territories.values_list("pk", "number"))
    names = dict(campaign.masters.values_list("pk", "name"))
    openings = Opening.objects.filter(territory__campaign=campaign)
    holder = {numbers[o.territory_id]: o.holder_id for o in openings}
    salt = {numbers[o.territory_id]: o.salted for o in openings}
    rules = StartingRules.objects.filter(campaign=campaign).first() or StartingRules()
    lapsed, last_stands, marks, illegal, seen = set(), {}, {}, set(), set()
    borders = borders_of(campaign)
    for e in campaign.entries.filter(void=False).order_by("date", "position"):
        if e.act == "rules":
            rules = e
        elif e.act == "retire":
            for n in holder:
                if holder[n] == e.master_id and not e.keeps_land:
                    holder[n] = e.heir_id
        elif e.act:
            decree(e, numbers[e.territory_id], holder, salt)
        else:
            sides = [Side.of(e, "a", "b", numbers), Side.of(e, "b", "a", numbers)]
            for side in sides:
                if side.upheld and holder.get(side.stake, side.master) != side.master:
                    holder[side.stake] = None if side.prize else side.master
            last_stands[e.number] = [
                [n for n in holder if holder[n] == side.master] == [side.stake] if rules.last_stand else None
                for side in sides
            ]
            marks[e.number] = [
                (not side.stake and side.master in holder.values(), holder.get(side.stake, 0) is None)
                for side in sides
            ]
            if not is_legal(sides, rules, holder, borders):
                illegal.add(e.number)
            if not any(side.stake or side.foe_declined for side in sides):
                seen.add("friendly")
            for side in sides:
                if side.stake and not stake(side, rules, holder, salt, seen):
                    lapsed.add((e.number, side.stake))
    holdings = {n: (names.get(holder[n]), salt[n]) for n in holder}
    return Replayed(holdings, lapsed, last_stands, marks, illegal, seen)


class Side(NamedTuple):
    master: int
    stake: int | None
    margin: int
    upheld: bool
    prize: bool
    last_stand: bool | None
    foe: int
    foe_declined: bool

    @classmethod
    def of(cls, game, me, foe, numbers):
        row = vars(game)
        margin = {me: -1, foe: 1, "": row[f"{me}_vp"] - row[f"{foe}_vp"]}[game.conceded]
        marks = (row[f"{me}_{mark}"] for mark in ("upheld", "prize", "last_stand"))
        staked = numbers.get(row[f"{me}_stake_id"])
        return cls(
            row[f"{me}_master_id"], staked, margin, *marks, row[f"{foe}_master_id"], row[f"{foe}_declined"]
        )


def decree(e, n, holder, salt):
    if e.act == "open":
        holder[n], salt[n] = e.master_id, e.salted
    elif n in holder and e.act in ("grant", "release"):
        holder[n] = e.master_id if e.act == "grant" else None
    elif n in holder:
        salt[n] = e.act == "salt"


def is_legal(sides, rules, holder, borders):
    """As far as the stakes go."""

    def land(master):
        return {n for n in holder if holder[n] == master}

    def beside(some, others):
        return {n for n in some if any((min(n, m), max(n, m)) in borders for m in others) and rules.borders}

    for side in sides:
        own = land(side.master)
        allowed = beside(own, land(side.foe)) or set(own)
        if rules.unclaimed == "anyone" or (rules.unclaimed == "landless" and not own):
            allowed |= beside(land(None), own) or land(None)
        if rules.staking_optional or not own:
            allowed.add(None)
        if side.stake not in allowed:
            return False
    a, b = sides
    if a.stake or b.stake:
        return a.stake != b.stake
    return bool(rules.friendlies or land(a.master) or land(b.master))


def stake(side, rules, holder, salt, seen):
    """Resolves one stake. False if it lapses."""
    n = side.stake
    if n in holder and holder[n] is None and (rules.unclaimed != "decree" or side.upheld):
        if side.margin > 0:
            holder[n], salt[n] = side.master, False
            seen.add("prize won")
        elif side.margin < 0 and not side.foe_declined:
            holder[n] = side.foe
            seen.add("prize lost")
    elif holder.get(n) != side.master:
        return False
    elif side.margin > 0:
        salt[n] = False
    elif side.margin == 0:
        salt[n] = salt[n] or rules.draws_salt
    elif not side.foe_declined and side.last_stand and rules.last_stand:
        salt[n] = True
        seen.add("saved by a last stand")
    elif not side.foe_declined:
        holder[n] = side.foe
    return True
