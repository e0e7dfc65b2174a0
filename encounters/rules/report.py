"""A game as it is reported, and its printed line."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from encounters.rules.values import Encounter, Side

# What `notation.read` could take for something other than part of a name. Such a name is printed in quotes.
# A published site's script applies the first of these too, so it keeps to what JavaScript reads alike.
MISREAD_IN_A_PLAYER = re.compile(r'[,;()\[\]#"“”„]| [-–/]$|(?:landless|no stake)$', re.IGNORECASE)
MISREAD_IN_A_MASTER = re.compile(r'[,;:()\[\]#"“”„*_0-9]|^(vps?|to|by|has)\b|conce|forf|resig', re.IGNORECASE)


class ReportedSide(NamedTuple):
    """One side of a report: a Master's id, a player's name as it was typed, a territory's number and a score."""

    master: int
    player: str
    stake: int | None
    vp: int


class Report(NamedTuple):
    a: ReportedSide
    b: ReportedSide
    soulstones: int
    conceded: str = ""
    notes: str = ""

    @property
    def sides(self) -> tuple[ReportedSide, ReportedSide]:
        return self.a, self.b

    def encounter(self) -> Encounter:
        a, b = (Side(side.master, side.stake, side.vp) for side in self.sides)
        return Encounter(a, b, self.conceded)


def printed(report: Report, names: Mapping[int, str]) -> str:
    """The usual one-line report. `notation.read` reads it back."""
    a, b = report.sides
    line = f"{_printed_side(a, names)} {a.vp}-{b.vp} {_printed_side(b, names)}, {report.soulstones}ss"
    if report.conceded:
        loser = a if report.conceded == "a" else b
        line += f", {printed_master(names[loser.master])} conceded"
    return line


def _printed_side(side: ReportedSide, names: Mapping[int, str]) -> str:
    stake = "" if side.stake is None else f", #{side.stake}"
    return f"{printed_master(names[side.master])} ({_printed_player(side.player)}{stake})"


def _printed_player(name: str) -> str:
    has_a_letter = any(character.isalpha() for character in name)
    return _quoted(name) if MISREAD_IN_A_PLAYER.search(name) or not has_a_letter else name


def printed_master(name: str) -> str:
    """A Master's name as it stands in a line."""
    return _quoted(name) if MISREAD_IN_A_MASTER.search(name) or not name[0].isalpha() else name


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
