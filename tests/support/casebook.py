"""Reads `cases/rules.txt` and `cases/house-rules.txt`, for the pure rules and for the database alike."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from encounters.rules.settings import read_settings
from encounters.rules.values import USUAL_RULES, HouseRules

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
    rules: HouseRules = USUAL_RULES
    # Pairs of territories that share a border.
    borders: list = field(default_factory=list)


def position(text):
    """`Ramos 1* 35; nobody 20` as {number: (holder's name, salted)}."""
    found = {}
    for realm in text.split(";"):
        name = re.match(r"\D+", realm)[0].strip()
        for number, star in re.findall(r"(\d+)(\*?)", realm):
            found[int(number)] = (None if name == "nobody" else name, bool(star))
    return found


def borders(text):
    """`1-35 35-9` as [(1, 35), (35, 9)]."""
    return [tuple(map(int, pair.split("-"))) for pair in text.split()]


def neighbours(pairs):
    """Borders as the rules take them."""
    both_ways = [*pairs, *((second, first) for first, second in pairs)]
    return {number: frozenset(b for a, b in both_ways if a == number) for number, _ in both_ways}


def house_rules(text):
    """`borders=yes unclaimed=anyone` as rules."""
    return HouseRules(**read_settings(dict(setting.split("=") for setting in text.split())))


def rule_cases():
    cases = []
    texts = [(CASES / name).read_text(encoding="utf-8") for name in ("rules.txt", "house-rules.txt")]
    for line in "\n".join(texts).splitlines():
        word, _, rest = line.partition(": ")
        if line.startswith("== "):
            cases.append(Case(line[3:]))
        elif word in ("before", "after"):
            setattr(cases[-1], word, position(rest))
        elif word == "rules":
            cases[-1].rules = house_rules(rest)
        elif word == "neighbours":
            cases[-1].borders = borders(rest)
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
