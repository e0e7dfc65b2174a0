"""A replay of a whole ledger that shares no code with the product's, and reads none of its derived rows.

It knows Masters by name and territories by number.
"""

from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

from encounters.models import Opening, StartingRules


class Played(NamedTuple):
    """One Master's side of a game."""

    number: int
    master: str
    opponent: str
    # "W", "D" or "L".
    result: str
    vp: int
    against: int
    taken: int | None


@dataclass
class State:
    masters: list
    holder: dict
    salt: dict
    winning_share: int
    draws_salt: bool
    allows_prizes: bool
    # Each Master's games so far, and everyone who has held each territory, in order.
    games: dict = field(default_factory=lambda: defaultdict(list))
    owners: dict = field(default_factory=lambda: defaultdict(list))

    def land(self, master):
        return sorted(number for number, holder in self.holder.items() if holder == master)

    def counted(self, master):
        return sum(not self.salt[number] for number in self.land(master))

    def form(self, master):
        return "".join(game.result for game in self.games[master])

    def rank(self, master):
        return 1 + sum(self._score(other) > self._score(master) for other in self.masters)

    def leaders(self):
        return {master for master in self.masters if self.rank(master) == 1}

    def victors(self):
        needed = self.winning_share * len(self.holder)
        return {master for master in self.masters if 100 * self.counted(master) >= needed}

    def _score(self, master):
        difference = sum(game.vp - game.against for game in self.games[master])
        return self.counted(master), len(self.land(master)), self.form(master).count("W"), difference


@dataclass
class DayPlayed:
    before: State
    after: State = None
    sides: list = field(default_factory=list)
    decrees: list = field(default_factory=list)
    retired: set = field(default_factory=set)
    lapsed: set = field(default_factory=set)
    # Each prize won as (winner, territory), and each last stand as (loser, winner, territory).
    prizes: set = field(default_factory=set)
    last_stands: set = field(default_factory=set)
    friendlies: set = field(default_factory=set)
    # Each territory's holders in turn, from the start of the day.
    holders: dict = field(default_factory=dict)


def replay(campaign):
    """Each day with an entry that counts, by its date."""
    openings = Opening.objects.filter(territory__campaign=campaign).select_related("territory", "holder")
    rules = StartingRules.objects.filter(campaign=campaign).first() or StartingRules()
    masters = [master.name for master in campaign.masters.all()]
    state = State(masters, {}, {}, rules.winning_share, rules.draws_salt, rules.unclaimed != "decree")
    for opening in openings:
        state.salt[opening.territory.number] = opening.salted
        give(state, DayPlayed(state), opening.territory.number, opening.holder and opening.holder.name)
    days = {}
    related = ("a_master", "b_master", "a_stake", "b_stake", "territory", "master", "heir")
    for entry in campaign.entries.filter(void=False).select_related(*related).order_by("date", "position"):
        if entry.date not in days:
            before, state = state, deepcopy(state)
            days[entry.date] = DayPlayed(before, state, holders={n: [h] for n, h in state.holder.items()})
        (play_decree if entry.act else play_game)(state, days[entry.date], entry)
    return days


def give(state, day, number, master):
    state.holder[number] = master
    if master and master not in state.owners[number]:
        state.owners[number].append(master)
    if day.holders.setdefault(number, [])[-1:] != [master]:
        day.holders[number].append(master)


def play_decree(state, day, entry):
    day.decrees.append(entry.number)
    master = entry.master and entry.master.name
    if entry.act == "rules":
        state.winning_share, state.draws_salt = entry.winning_share, entry.draws_salt
        state.allows_prizes = entry.unclaimed != "decree"
    elif entry.act == "retire":
        day.retired.add(master)
        for number in [] if entry.keeps_land else state.land(master):
            give(state, day, number, entry.heir and entry.heir.name)
    elif entry.act == "open":
        give(state, day, entry.territory.number, master)
        state.salt[entry.territory.number] = entry.salted
    elif entry.territory.number not in state.holder:
        return
    elif entry.act in ("grant", "release"):
        give(state, day, entry.territory.number, master if entry.act == "grant" else None)
    else:
        state.salt[entry.territory.number] = entry.act == "salt"


def play_game(state, day, entry):
    taken = None
    for own, other in ("ab", "ba"):
        stake, result = getattr(entry, f"{own}_stake"), result_of(entry, own, other)
        if not stake:
            continue
        master, number = getattr(entry, f"{own}_master").name, stake.number
        opponent, upheld = getattr(entry, f"{other}_master").name, getattr(entry, f"{own}_upheld")
        if upheld and state.holder.get(number, master) != master:
            give(state, day, number, None if getattr(entry, f"{own}_prize") else master)
        if state.holder.get(number, master) is None and (state.allows_prizes or upheld):
            if result == "W" or (result == "L" and not getattr(entry, f"{other}_declined")):
                give(state, day, number, master if result == "W" else opponent)
                state.salt[number] = state.salt[number] and result == "L"
                day.prizes.add((state.holder[number], number))
        elif state.holder.get(number) != master:
            day.lapsed.add((entry.number, number))
        elif result == "W":
            state.salt[number] = False
        elif result == "D":
            state.salt[number] = state.salt[number] or state.draws_salt
        elif getattr(entry, f"{other}_declined"):
            continue
        elif getattr(entry, f"{own}_last_stand"):
            state.salt[number] = True
            day.last_stands.add((master, opponent, number))
        else:
            give(state, day, number, opponent)
            taken = number
    if not (entry.a_stake or entry.b_stake or entry.a_declined or entry.b_declined):
        day.friendlies.add(entry.number)
    for own, other in ("ab", "ba"):
        names = (getattr(entry, f"{letter}_master").name for letter in (own, other))
        scores = (getattr(entry, f"{letter}_vp") for letter in (own, other))
        played = Played(entry.number, *names, result_of(entry, own, other), *scores, taken)
        state.games[played.master].append(played)
        day.sides.append(played)


def result_of(entry, own, other):
    if entry.conceded:
        return "L" if entry.conceded == own else "W"
    lead = getattr(entry, f"{own}_vp") - getattr(entry, f"{other}_vp")
    return "W" if lead > 0 else "L" if lead else "D"
