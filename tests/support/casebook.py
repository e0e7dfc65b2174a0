"""Reads `cases/rules.txt`, for the pure rules and for the database alike."""

import re
from dataclasses import dataclass, field
from pathlib import Path

CASES = Path(__file__).parents[1] / "encounters" / "rules" / "cases"
MASTERS = ["Ramos", "von Schill", "Lilith", "Pandora"]


@dataclass
class Case:
    title: str
    before: dict = field(default_factory=dict)
    games: list = field(default_factory=list)
    # (game number, its new line or None for a void, whether to let lapses stand)
    corrections: list = field(default_factory=list)
    refused: str = ""
    lapsed: set = field(default_factory=set)
    after: dict = field(default_factory=dict)


def position(text):
    """`Ramos 1* 35; nobody 20` as {number: (holder's name, salted)}."""
    found = {}
    for realm in text.split(";"):
        name = re.match(r"\D+", realm)[0].strip()
        for number, star in re.findall(r"(\d+)(\*?)", realm):
            found[int(number)] = (None if name == "nobody" else name, bool(star))
    return found


def rule_cases():
    cases = []
    for line in (CASES / "rules.txt").read_text(encoding="utf-8").splitlines():
        word, _, rest = line.partition(": ")
        if line.startswith("== "):
            cases.append(Case(line[3:]))
        elif word in ("before", "after"):
            setattr(cases[-1], word, position(rest))
        elif word == "game":
            cases[-1].games.append(rest)
        elif word == "refused":
            cases[-1].refused = rest
        elif word == "lapsed":
            cases[-1].lapsed = {tuple(map(int, pair.split(":"))) for pair in rest.split()}
        elif found := re.fullmatch(r"(?:amend|void) (\d+)(, let stand)?", word):
            cases[-1].corrections.append((int(found[1]), rest or None, bool(found[2])))
        else:
            assert not line or line.startswith("//"), line
    return cases
