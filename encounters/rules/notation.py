"""Reading the one-line report, as people type it:

Ramos (Jon M, #35) 3-1 von Schill (Emrys, #9), 25ss
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from campaign import limits, names
from campaign.refusal import Refusal, listed, quoted
from campaign.text import clean_name, squeeze
from encounters.rules.crews import CrewPlayer, master_meant
from encounters.rules.lead_in import split_lead_in
from encounters.rules.report import Report, ReportedSide

EXAMPLE = "Ramos (Jon M, #35) 3-1 von Schill (Emrys, #9), 25ss"

# A name in quotes. Within straight quotes, "" stands for one quote. The bound keeps a line of quotes quick to read.
QUOTED = re.compile(r'(?<!\w)(?:"((?:[^"]|""){1,200})"|[“„]([^“”„]+)[”“])(?!\w)')
BRACKETED = r"[(\[]([^()\[\]]*)[)\]]"
# The first Master, (player and stake), the score and the second Master, (player and stake), and the ending.
SHAPE = re.compile(rf"([^()\[\]]*){BRACKETED}([^()\[\]]*){BRACKETED}(.*)")
DASH = r"[-–—−‑:/]"
# Two numbers, such as 3-1 or "3 to 1", that are not the start of a date or a decimal.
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
# "Ramos conceded" or "conceded by Ramos". The groups are the words before and after.
CONCESSION = re.compile(rf"(?:(.*?) )??(?:has )?{CONCEDING}(?:(?: by|:)? (.*))?", re.I)
TIME_OF_DAY = re.compile(r"\b(?:[0-9]{1,2}:[0-9]{2}|[0-9]{1,2}(?:[-–][0-9]{1,2})? ?[ap]m)\b", re.IGNORECASE)
PLEASANTRIES = re.compile(
    r"(?:\W*\b(?:ggs?|wp|ggwp|lol|good game|great game|close one|thanks|cheers)\b)+\W*$", re.IGNORECASE
)
PUNCTUATION_AT_THE_ENDS = re.compile(r"^[^\w\x00]+|(?<=[\w\x00])[^\w\x00]++$")
NARROWED = str.maketrans("（）［］＃，、；－０１２３４５６７８９", "()[]#,,;-0123456789")
# A stake that is called a prize. The map decides whether it is one, so the word is passed over.
PRIZE = re.compile(r" ?prize:? ?(#.+|[0-9]+)| ?(#? ?[0-9]+),? (?:as a )?prize ?", re.IGNORECASE)
NO_STAKE = {"", "nostake", "none", "nothing", "landless", "na", "-", "–", "—", "#-"}
# What takes a quoted name's place while the line is read: see `_QuotedNames`.
STAND_IN = re.compile("\x00([A-Z]+)\x00")
# These letters spell no word that a report uses.
TO_LETTERS, TO_FIGURES = str.maketrans("0123456789", "BCFHJKMQXZ"), str.maketrans("BCFHJKMQXZ", "0123456789")


@dataclass
class Glossary:
    """The names that a line may use."""

    masters: names.MasterIndex
    territories: Mapping[int, str]
    # By Master, for those who share a name.
    crew_players: Mapping[int, CrewPlayer] = field(default_factory=dict)

    def master(self, typed: str, player: str) -> int:
        """The Master of one side of a report. Every reader of reports asks this."""
        return master_meant(typed, player, self.masters, self.crew_players)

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


def _plain(line: str) -> str:
    """The line, squeezed. Wide punctuation, which East Asian keyboards type, is made ordinary if its brackets are wide."""
    has_wide_brackets = "（" in line and not re.search(BRACKETED, line)
    return squeeze(line.translate(NARROWED) if has_wide_brackets else line)


def looks_like_result(line: str, glossary: Glossary) -> bool:
    """Whether a line is meant as a report, so that passing it over would lose a game."""
    text = TIME_OF_DAY.sub("", split_lead_in(_plain(line[: limits.LINE * 2])).rest)
    brackets = len(re.findall(BRACKETED, text))
    stakes = len(re.findall(r"# ?[0-9]", text))
    has_size = bool(SIZE.search(text))
    has_figure_after_stake = re.search(r"# ?[0-9]+[)\]] ?[0-9]", text)
    if has_figure_after_stake or (brackets >= 2 and (has_size or stakes >= 2)):
        return True
    # Anything less like a report needs a score, and two other signs of one.
    has_score = re.search(rf"[0-9] ?(?:vp )?(?:{DASH}|to) ?[0-9]|[)\]] ?[0-9]+ ?{DASH}", text, re.IGNORECASE)
    if not has_score:
        return False
    return brackets + stakes + has_size >= 2 or len(glossary.masters.mentioned_in(text)) >= 2


class _QuotedNames:
    """Hides a line's quoted names, so that a comma or a bracket within one is not read as punctuation.

    Each name is replaced by its index, spelled in letters, between two NULs, which a line cannot otherwise hold.
    """

    def __init__(self) -> None:
        self.hidden: list[str] = []

    def hide(self, text: str) -> str:
        return QUOTED.sub(self._stand_in, text)

    def reveal(self, text: str) -> str:
        """A piece of the line with its names put back, and any separators taken off its ends."""
        return STAND_IN.sub(lambda found: self.hidden[int(found[1].translate(TO_FIGURES))], text.strip(" ,;"))

    def _stand_in(self, found: re.Match[str]) -> str:
        in_straight_quotes, in_curly_quotes = found.groups()
        self.hidden.append(in_straight_quotes.replace('""', '"') if in_straight_quotes else in_curly_quotes)
        return f"\x00{str(len(self.hidden) - 1).translate(TO_LETTERS)}\x00"


class _Scored(NamedTuple):
    """A line's score as it was written, its verb, and the two pieces of text that are left without them."""

    vp_a: int
    vp_b: int
    verb: re.Match[str] | None
    second_master: str
    ending: str


def read(line: str, glossary: Glossary, soulstones: int | None = None) -> Report:
    """Reads one report line. `soulstones` fills in a missing size. A date or speaker before it is passed over."""
    if len(line) > limits.LINE:
        raise Refusal("limit", f"A report line can have at most {limits.LINE:,} characters.", "line")
    if "\x00" in line:
        raise unreadable("The line holds a NUL character. Retype it.")
    quotes = _QuotedNames()
    shape = SHAPE.fullmatch(quotes.hide(split_lead_in(_plain(line)).rest))
    if not shape:
        raise unreadable(f"Each Master needs their player and stake in brackets, like this: {EXAMPLE}")
    first_master, first_bracket, middle, second_bracket, ending = shape.groups()
    scored = _take_score(middle.strip(" ,"), ending)
    a = _read_side(first_master, first_bracket, scored.vp_a, quotes, glossary)
    b = _read_side(scored.second_master, second_bracket, scored.vp_b, quotes, glossary)

    size, rest = _take_size(scored.ending)
    conceded = who_conceded(_conceder(rest, quotes), a, b, glossary) if rest else ""
    if _is_score_reversed(scored, conceded):
        a, b = a._replace(vp=b.vp), b._replace(vp=a.vp)
    if size is None:
        size = soulstones
    if size is None:
        raise unreadable("The game size is missing. End the line with it, like this: 25ss")
    return Report(a, b, size, conceded)


def _read_side(master: str, bracket: str, vp: int, quotes: _QuotedNames, glossary: Glossary) -> ReportedSide:
    """Reads a Master's name, and what is in the brackets after it."""
    if not quotes.reveal(master):
        raise unreadable(f"A Master is missing before {quoted(quotes.reveal(f'({bracket})'))}.")
    name = quotes.reveal(master.strip(" *_"))
    if not glossary.masters.sharing(name):
        glossary.masters.find(name)  # An unknown Master is told before a missing player.
    player, stake = _player_and_stake(bracket)
    if not player:
        raise unreadable(f"A player is missing: say who played {quotes.reveal(master)}, before the stake.")
    player = clean_name(quotes.reveal(player), "A player's name")
    return ReportedSide(glossary.master(name, player), player, read_stake(quotes.reveal(stake), glossary), vp)


def _take_size(ending: str) -> tuple[int | None, str]:
    """The game size in a line's ending, and the words that are left without it or any pleasantries."""
    # Only the last few characters are searched, as the pattern is slow on a long text.
    ending = ending[:-40] + PLEASANTRIES.sub("", ending[-40:])
    size = None
    if found := SIZE.search(ending):
        size = within(found[1], 1, limits.SOULSTONES, "The game size")
        ending = f"{ending[: found.start()]} {ending[found.end() :]}"
    return size, squeeze(re.sub(r"[,;()\[\]]", " ", PUNCTUATION_AT_THE_ENDS.sub("", ending)))


def _conceder(words: str, quotes: _QuotedNames) -> str:
    """The name in words such as "Ramos conceded", which may be empty. Any other words are refused."""
    concession = CONCESSION.fullmatch(words)
    if not concession or all(concession.groups()):
        raise unreadable(
            f"{quoted(quotes.reveal(words))} is not understood. Only the size (25ss) and who conceded may end a line."
        )
    before, after = concession.groups()
    return quotes.reveal(before or after or "")


def within(digits: str, least: int, most: int, what: str) -> int:
    """The number that `digits` spell. Refuses one that is out of range, calling it `what`."""
    if len(digits) > 12 or not least <= int(digits) <= most:
        raise Refusal("limit", f"{what} must be from {least} to {most:,}, not {quoted(digits)}.")
    return int(digits)


def _take_score(middle: str, ending: str) -> _Scored:
    """Finds the score: before the second Master ("3-1 Lilith"), or else at the end ("beat Lilith (Sam) 3-1")."""
    verb = VERB.match(middle)
    second_master = middle[verb.end() :].strip() if verb else middle
    score = SCORE.match(second_master)
    has_half_a_score = re.match(rf"[0-9]|{DASH} ?[0-9]", second_master)
    if score:
        second_master = second_master[score.end() :]
    elif not has_half_a_score:
        ending = ending.lstrip(" ,:;-–(")
        if score := SCORE.match(ending):
            ending = ending[score.end() :]
    if not score:
        raise unreadable("The score needs two numbers, like 3-1. A game that was not played is not recorded.")

    vp_a, vp_b = (within(vp, 0, limits.VP, "VP") for vp in score.groups())
    return _Scored(vp_a, vp_b, verb, second_master, ending)


def _is_score_reversed(scored: _Scored, conceded: str) -> bool:
    """Whether the score was written winner first, as in "lost 3-1". Refuses a verb that the result contradicts.

    With a concession either side may be ahead, so the score is always in the order of the names.
    """
    # A verb that says who won is in the group `won`, `lost` or `drew`. "vs" is in none.
    if not (scored.verb and (claim := scored.verb.lastgroup)):
        return False
    verb, vp_a, vp_b = quoted(scored.verb[0]), scored.vp_a, scored.vp_b
    if conceded:
        if claim != ("lost" if conceded == "a" else "won"):
            raise unreadable(f"The verb {verb} and the concession disagree: the side that concedes loses.")
        return False
    if not {"won": vp_a > vp_b, "lost": vp_a != vp_b, "drew": vp_a == vp_b}[claim]:
        raise unreadable(f"The verb and the score disagree: {verb} cannot be {vp_a}-{vp_b}.")
    return claim == "lost" and vp_a > vp_b


def _player_and_stake(bracket: str) -> tuple[str, str]:
    """Splits what is in a side's brackets. Either part may be empty."""
    player, *rest = re.split(
        r"[,;]|(?=#|(?<= )prize ?#|\b(?:landless|no stake) ?$)", bracket, maxsplit=1, flags=re.IGNORECASE
    )
    stake = rest[0] if rest else ""
    if not stake and re.fullmatch(r" ?[0-9]+ ?", player):
        return "", player
    return re.sub(r" [-–/]$", "", player.strip()), stake


def read_stake(text: str, glossary: Glossary) -> int | None:
    """The number of a stake that is given by its number, its name, or both. None for no stake."""
    if names.key(text) in NO_STAKE:
        return None
    numbered = re.fullmatch(r"(?:#|no\.?|№)? ?([0-9]+)(?:\.0+)?(?:[ ,:–-]+(.+))?", text, re.I)
    if numbered and not numbered[2]:
        return within(numbered[1], 0, limits.TERRITORY_NUMBER, "A territory's number")
    named = glossary.numbers_by_key.get(names.key(text), [])
    if len(named) == 1:
        return named[0]
    if named:
        choices = listed([f"#{number}" for number in named], "or")
        raise Refusal("ambiguous-name", f"{quoted(text)} could be {choices}. Give the number.")
    if prize := PRIZE.fullmatch(text):
        return read_stake(prize[1] or prize[2], glossary)
    if not numbered:
        near = glossary.places.nearest(text)
        advice = f"Did you mean {near}?" if near else "Give its number."
        raise Refusal("unknown-territory", f"No territory is called {quoted(text)}. {advice}")
    number = within(numbered[1], 0, limits.TERRITORY_NUMBER, "A territory's number")
    typed_name, true_name = numbered[2], glossary.territories.get(number)
    if true_name is not None and names.key(true_name) != names.key(typed_name):
        raise unreadable(f"#{number} is not {typed_name}: it is {true_name}. Mend one or the other.")
    return number


def who_conceded(who: str, a: ReportedSide, b: ReportedSide, glossary: Glossary) -> str:
    """The letter of the one side whose Master or player `who` names."""
    sides = {"a": a, "b": b}
    masters = glossary.masters.could_mean(who) if who else set()
    key = names.key(who)
    by_master = {letter for letter, side in sides.items() if side.master in masters}
    by_player = {letter for letter, side in sides.items() if names.key(side.player) == key}
    # A Master's whole name outweighs a part of the other's, and a player of the same name.
    by_whole_name = {
        letter for letter in by_master if glossary.masters.is_whole_name(who, sides[letter].master)
    }
    if a.master != b.master and {a.master, b.master} <= set(glossary.masters.sharing(who)):
        choices = [f'"{glossary.masters.own_name(side.master)} conceded"' for side in (a, b)]
        raise Refusal(
            "ambiguous-name", f"Both crews are called {quoted(who)}. Write {listed(choices, 'or')}."
        )
    found = by_whole_name or by_master | by_player
    # A game with one Master on both sides is let through, so that it is refused for that instead.
    if len(found) != 1 and a.master != b.master:
        raise unreadable('It does not say who conceded. Name one of the two Masters, like "Ramos conceded".')
    return min(found, default="a")
