"""The columns of a Masters file that name someone else: the usual player, and whose separate crew a Master is."""

import re
from collections.abc import Iterable, Mapping

from campaign import names
from campaign.models import Campaign, Master, Player
from campaign.near_names import near_players
from campaign.refusal import Refusal, listed, quoted
from campaign.roster import players_by_key
from campaign.tabular.row import Row
from encounters.importers.preview import Preview

# Keys of what a sign-up sheet has where there is no name yet.
NO_NAME = {
    "nobody",
    "noone",
    "none",
    "vacant",
    "unassigned",
    "available",
    "tba",
    "tbc",
    "tbd",
    "?",
    "??",
    "???",
}
SEVERAL = re.compile(r"[;/&+]| and ")
# Each search reads every player's name, so only this many new ones are looked at.
MOST_COMPARED = 100


def name_in(row: Row, column: str, old: str, preview: Preview) -> str:
    """The name that the column leaves, given the stored one. Empty for nobody."""
    if not row.has(column):
        return old
    name = preview.updated(old, row.name(column))
    if name != old and (names.key(name) in NO_NAME or name.lower() == "n/a"):
        preview.note(f"Read {quoted(name)} as nobody.")
        return ""
    return name


class Players:
    """Finds the players whom a file names, and adds those who are new."""

    def __init__(self, campaign: Campaign, preview: Preview) -> None:
        self.campaign, self.preview = campaign, preview
        self.all = list(campaign.players.all())
        self.by_key = players_by_key(self.all)
        self.new: list[str] = []

    def called(self, name: str) -> Player | None:
        if name and names.key(name) not in self.by_key:
            self._warn_of(name)
            player = self.by_key[names.key(name)] = self.campaign.players.create(name=name)
            self.all.append(player)
            self.new.append(name)
        return self.by_key[names.key(name)] if name else None

    def _warn_of(self, name: str) -> None:
        if SEVERAL.search(name):
            self.preview.note(f"Read {quoted(name)} as one player. A shared Master has one usual player.")
        elif len(self.new) < MOST_COMPARED and (near := near_players(name, self.all)):
            like = listed([player.name for player in near], "or")
            self.preview.note(f"Warning: {name} is a new player, but looks like {like}.")


class Crews:
    """Whose separate crew each Master will be, once the whole file is in. A row may name a later one."""

    def __init__(self, masters: Mapping[str, Master], firsts: Iterable[tuple[Master, str]]) -> None:
        """`masters` has the campaign's and the file's, by key. `firsts` is what the file gives for each of its own."""
        self.masters = masters
        self.firsts = {key: master.crew_of.key for key, master in masters.items() if master.crew_of}
        self.firsts |= {names.key(master.name): names.key(first) for master, first in firsts}

    def check(self, master: Master, name: str) -> None:
        """Refuses a first who is unknown, and any chain or loop."""
        key, first = names.key(master.name), self.first_called(name)
        if first is None:
            message = (
                f"No Master is called {quoted(name)}. Give the whole name of one in the file or the campaign."
            )
            raise Refusal("unknown-master", message, "crew_of")
        if first is master:
            raise Refusal("unreadable", f"{master} cannot be a separate crew of themself.", "crew_of")
        if self.firsts.get(names.key(name)):
            raise Refusal(
                "unreadable", f"{first} is a separate crew, so cannot have one of their own.", "crew_of"
            )
        if crew := next((self.masters[each] for each, its in self.firsts.items() if its == key), None):
            message = f"{crew} is a separate crew of {master}, so {master} cannot be one too."
            raise Refusal("unreadable", message, "crew_of")

    def first_called(self, name: str) -> Master | None:
        return self.masters.get(names.key(name))
