"""Reading the one-line report, as people type it:

Ramos (Jon M, #35) 3-1 von Schill (Emrys, #9), 25ss
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from campaign import limits, names
from campaign.refusal import Refusal, listed, quoted
from campaign.text import clean_name, squeeze
from encounters.rules.lead_in import split_lead_in
from encounters.rules.report import Report, ReportedSide

EXAMPLE = "Ramos (Jon M, #35) 3-1 von Schill (Emrys, #9), 25ss"

QUOTED = re.compile(r'(?<!\w)(?:"((?:[^"]|"")+)"|[“„]([^“”]+)[”“])(?!\w)')
BRACKETED = r"[(\[]([^()\[\]]*)[)\]]"
SHAPE = re.compile(rf"([^()\[\]]*){BRACKETED}([^()\[\]]*){BRACKETED}(.*)")
DASH = r"[-–—−‑:/]"
SCORE = re.compile(
    rf"([0-9]+) ?(?:vps? ?)?(?:{DASH}|to\b) ?([0-9]+)(?![0-9]|[.,][0-9]+ | ?{DASH} ?[0-9]+(?![0-9]| ?[sp]))(?: ?vps?\b)?",
    re.I,
)
VERB = re.compile(
    r"(?:(?P<won>beats?|defeat(?:ed|s)|def|w[oi]ns? (?:against|over|vs))|(?P<lost>(?:lost|loses) (?:to|against|vs))"
    r"|(?P<drew>(?:drew|draws|tied|ties)(?: with| against| vs)?)|versus|vs|v)\b\.?",
    re.I,
)
SIZE = re.compile(r"(?<![\w.])([0-9]+) ?(?:ss|soul ?stones?|stones?|pts?|points?)\b", re.I)
CONCEDING = r"(?:conceded?s?|concession|forfeit(?:ed|s)?|resign(?:ed|s)?)"
CONCESSION = re.compile(rf"(?:(.*?) )??(?:has )?{CONCEDING}(?:(?: by|:)? (.*))?", re.I)
TIME_OF_DAY = re.compile(r"\b(?:[0-9]{1,2}:[0-9]{2}|[0-9]{1,2}(?:[-–][0-9]{1,2})? ?[ap]m)\b", re.IGNORECASE)
PLEASANTRIES = re.compile(
    r"(?:\W*\b(?:ggs?|wp|ggwp|lol|good game|great game|close one|thanks|cheers)\b)+\W*$", re.IGNORECASE
)
NO_STAKE = {"", "nostake", "none", "nothing", "landless", "na", "-", "–", "—", "#-"}
# Quoted names are lifted out and stand in the line as one of these while its punctuation is read.
STAND_IN = re.compile("\x00([A-Z]+)\x00")


@dataclass
class Glossary:
    """The names that a line may use."""

    masters: names.MasterIndex
    territories: Mapping[int, str]

    @cached_property
    def numbers_by_key(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for number, name in self.territories.items():
            found.setdefault(names.key(name), []).append(number)
        return found

    @cached_property
    def places(self) -> names.Suggestions:
        return names.Suggestions({name: name for name in self.territories.values()})


def unreadable(message: str) -> Refusal:
    return Refusal("unreadable", message, "line")


def looks_like_result(line: str, glossary: Glossary) -> bool:
    """Whether a line is meant as a report, so that passing it over would lose a game."""
    text = TIME_OF_DAY.sub("", split_lead_in(squeeze(line[: limits.LINE * 2])).rest)
    groups = len(re.findall(BRACKETED, text))
    staked = len(re.findall(r"# ?[0-9]", text))
    sized = bool(SIZE.search(text))
    if (groups >= 2 and (sized or staked >= 2)) or re.search(r"# ?[0-9]+[)\]] ?[0-9]", text):
        return True
    if not re.search(rf"[0-9] ?(?:vp )?(?:{DASH}|to) ?[0-9]|[)\]] ?[0-9]+ ?{DASH}", text, re.IGNORECASE):
        return False
    return groups + staked + sized >= 2 or len(glossary.masters.mentioned_in(text)) >= 2


def read(line: str, glossary: Glossary, soulstones: int | None = None) -> Report:
    """`soulstones` fills in a missing size. A date or speaker before the report is passed over."""
    if len(line) > limits.LINE:
        raise Refusal("limit", f"A report line can have at most {limits.LINE:,} characters.", "line")
    if "\x00" in line:
        raise unreadable("The line holds a NUL character. Retype it.")
    lifted: list[str] = []

    def lift(found: re.Match[str]) -> str:
        lifted.append(found[1].replace('""', '"') if found[1] else found[2])
        return f"\x00{'X' * len(lifted)}\x00"

    def name(text: str) -> str:
        return STAND_IN.sub(lambda found: lifted[len(found[1]) - 1], text.strip(" ,;"))

    shape = SHAPE.fullmatch(QUOTED.sub(lift, split_lead_in(squeeze(line)).rest))
    if not shape:
        raise unreadable(f"Each Master needs their player and stake in brackets, like this: {EXAMPLE}")
    first, inside_a, middle, inside_b, tail = shape.groups()
    vp_a, vp_b, second, tail = _score(middle.strip(" ,"), tail)
    sides = []
    for typed, inside, vp in ((first, inside_a, vp_a), (second, inside_b, vp_b)):
        if not name(typed):
            raise unreadable(f"A Master is missing before {quoted(name(f'({inside})'))}.")
        master = glossary.masters.find(name(typed.strip(" *_")))
        player, stake = _player_and_stake(inside)
        if not player:
            raise unreadable(f"A player is missing: say who played {name(typed)}, before the stake.")
        player = clean_name(name(player), "A player's name")
        sides.append(ReportedSide(master, player, read_stake(name(stake), glossary), vp))

    tail = tail[:-40] + PLEASANTRIES.sub("", tail[-40:])
    if size := SIZE.search(tail):
        soulstones = within(size[1], 1, limits.SOULSTONES, "The game size")
        tail = f"{tail[: size.start()]} {tail[size.end() :]}"
    tail = squeeze(re.sub(r"[,;()\[\]]|^[^\w\x00]+|[^\w\x00]+$", " ", tail))
    concession = CONCESSION.fullmatch(tail)
    if tail and not (concession and not (concession[1] and concession[2])):
        raise unreadable(
            f"{quoted(name(tail))} is not understood. Only the size (25ss) and who conceded may end a line."
        )
    conceded = (
        who_conceded(name(concession[1] or concession[2] or ""), sides[0], sides[1], glossary)
        if concession
        else ""
    )
    if soulstones is None:
        raise unreadable("The game size is missing. End the line with it, like this: 25ss")
    return Report(sides[0], sides[1], soulstones, conceded)


def within(digits: str, least: int, most: int, what: str) -> int:
    if len(digits) > 12 or not least <= int(digits) <= most:
        raise Refusal("limit", f"{what} must be from {least} to {most:,}, not {quoted(digits)}.")
    return int(digits)


def _score(middle: str, tail: str) -> tuple[int, int, str, str]:
    """Both sides' VP, the second Master, and what is left of the line's end."""
    verb = VERB.match(middle)
    second = middle[verb.end() :].strip() if verb else middle
    if score := SCORE.match(second):
        second = second[score.end() :]
    elif not re.match(rf"[0-9]|{DASH} ?[0-9]", second) and (
        score := SCORE.match(tail := tail.lstrip(" ,:;-–("))
    ):
        tail = tail[score.end() :]
    else:
        raise unreadable("The score needs two numbers, like 3-1. A game that was not played is not recorded.")
    a, b = (within(vp, 0, limits.VP, "VP") for vp in score.groups())
    if verb and verb.lastgroup:
        if (a == b) != (verb.lastgroup == "drew") or (verb.lastgroup == "won" and a < b):
            raise unreadable(f"The verb and the score disagree: {quoted(verb[0])} cannot be {a}-{b}.")
        if verb.lastgroup == "lost":
            a, b = sorted((a, b))
    return a, b, second, tail


def _player_and_stake(inside: str) -> tuple[str, str]:
    player, stake = [
        *re.split(r"[,;]|(?=#|\b(?:landless|no stake) ?$)", inside, maxsplit=1, flags=re.IGNORECASE),
        "",
    ][:2]
    if re.fullmatch(r" ?[0-9]+ ?", player) and not stake:
        return "", player
    return re.sub(r" [-–/]$", "", player.strip()), stake


def read_stake(text: str, glossary: Glossary) -> int | None:
    """A stake given by its number, its name, or both."""
    if names.key(text) in NO_STAKE:
        return None
    numbered = re.fullmatch(r"(?:#|no\.?|№)? ?([0-9]+)(?:\.0+)?(?:[ ,:–-]+(.+))?", text, re.I)
    if numbered and not numbered[2]:
        return within(numbered[1], 0, limits.TERRITORY_NUMBER, "A territory's number")
    territories, named = glossary.territories, glossary.numbers_by_key.get(names.key(text), [])
    if len(named) == 1:
        return named[0]
    if named:
        choices = listed([f"#{number}" for number in named], "or")
        raise Refusal("ambiguous-name", f"{quoted(text)} could be {choices}. Give the number.")
    if not numbered:
        near = glossary.places.nearest(text)
        advice = f"Did you mean {near}?" if near else "Give its number."
        raise Refusal("unknown-territory", f"No territory is called {quoted(text)}. {advice}")
    number = within(numbered[1], 0, limits.TERRITORY_NUMBER, "A territory's number")
    if number in territories and names.key(territories[number]) != names.key(numbered[2]):
        raise unreadable(
            f"#{number} is not {numbered[2]}: it is {territories[number]}. Mend one or the other."
        )
    return number


def who_conceded(who: str, a: ReportedSide, b: ReportedSide, glossary: Glossary) -> str:
    """The letter of the one side whose Master or player `who` names."""
    sides = {"a": a, "b": b}
    masters = glossary.masters.candidates(who) if who else set()
    by_master = [letter for letter, side in sides.items() if side.master in masters]
    by_player = [letter for letter, side in sides.items() if names.key(side.player) == names.key(who)]
    in_full = [
        s for s in by_master if names.key(glossary.masters.masters[sides[s].master].name) == names.key(who)
    ]
    found = set(in_full or by_master + by_player)
    if len(found) != 1 and a.master != b.master:
        raise unreadable('It does not say who conceded. Name one of the two Masters, like "Ramos conceded".')
    return min(found, default="a")
