"""A game as it is reported, and its printed line."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from encounters.rules.values import Encounter, Side


class ReportedSide(NamedTuple):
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

    def encounter(self) -> Encounter:
        a, b = (Side(side.master, side.stake, side.vp) for side in (self.a, self.b))
        return Encounter(a, b, self.conceded)


def printed(report: Report, names: Mapping[int, str]) -> str:
    """The usual one-line report. `notation.read` reads it back."""
    a, b = report.a, report.b
    line = f"{_side(a, names)} {a.vp}-{b.vp} {_side(b, names)}, {report.soulstones}ss"
    if report.conceded:
        line += f", {_master(names[(a if report.conceded == 'a' else b).master])} conceded"
    return line


def _side(side: ReportedSide, names: Mapping[int, str]) -> str:
    plain = not re.search(r'[,;()\[\]#"“”„]| [-–/]$|(?i:landless|no stake)$', side.player) and any(
        c.isalpha() for c in side.player
    )
    player = side.player if plain else _quoted(side.player)
    stake = "" if side.stake is None else f", #{side.stake}"
    return f"{_master(names[side.master])} ({player}{stake})"


def _master(name: str) -> str:
    """A Master stands outside the brackets, where a stray figure or word could be read as something else."""
    risky = re.search(r'[,;:()\[\]#"“”„*_0-9]|^(vps?|to|by|has)\b|conce|forf|resig', name, re.IGNORECASE)
    return _quoted(name) if risky or not name[0].isalpha() else name


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
