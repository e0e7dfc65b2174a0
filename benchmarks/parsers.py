"""Damaged text takes time in proportion to its size: in the length of its lines, and in their number."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from benchmarks.figures import Figure
from benchmarks.rig import campaign_of
from campaign import date_parts, dates, limits
from campaign.refusal import Refusal
from campaign.source import Source
from encounters.importers import chat
from encounters.importers.reading import Choices
from encounters.ledger.cast import Cast
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in

# Each is repeated to fill a line. They are what the parsers' patterns look for, with nothing to close them.
DAMAGE = (
    *'~*>-—([<"„#1\u200e\u0301',
    *(
        "~ ",
        ' "',
        '"" ',
        "() ",
        "1:",
        "1.",
        "1/",
        "1-",
        "1 ",
        "a: ",
        " - ",
        ", [",
        "21:14 ",
        "1 mar ",
        "gg ",
        "(edited)",
    ),
)
# Where in a line the damage goes.
PLACES = (
    "{damage} {a} (A, #1) 1-1 {b} (B, #2), 5ss",
    "[17/03/2021, 21:14] Jon: {a} (A, {damage}) 1-1 {b} (B, #2), 5ss",
    "{a} (A, #1) 1-1 {b} (B, #2), 5ss x{damage}x",
)
# Four times the text takes four times as long in linear time, and sixteen in quadratic.
GROWTH, MOST = 4, 6
LINES = 8
# With its report, a line stays short enough to be read to its end.
LONGEST = limits.LINE - 150


def _seconds(parse: Callable[[list[str]], object], lines: list[str]) -> float:
    """The best of three runs, each with nothing remembered from the last."""
    runs = []
    for _ in range(3):
        dates.read.cache_clear()
        date_parts.parse_short.cache_clear()
        start = time.process_time()
        parse(lines)
        runs.append(time.process_time() - start)
    return min(runs)


def _each_line(parse: Callable[[str], object], lines: list[str]) -> None:
    for line in lines:
        with suppress(Refusal):
            parse(line)


def measure() -> Iterator[Figure]:
    cast = Cast(campaign_of(0, "parsers"))
    a, b = list(cast.names.values())[:2]

    def damaged(damage: str, length: int, count: int = LINES) -> list[str]:
        filling = damage * (length // len(damage))
        return [place.format(damage=filling, a=a, b=b) for place in PLACES] * count

    def read_chat(lines: list[str]) -> None:
        chat.read_text(Source("chat", "\n".join(lines).encode()), cast, Choices())

    parsers: dict[str, Callable[[list[str]], object]] = {
        "A chat": read_chat,
        "A report line": partial(_each_line, lambda line: notation.read(line, cast.glossary)),
        "A line's lead-in": partial(_each_line, split_lead_in),
        "A date": partial(
            _each_line,
            lambda line: (dates.DATE.search(line), dates.in_another_language(line), dates.read(line)),
        ),
    }
    for name, parse in parsers.items():
        worst = max(
            _seconds(parse, damaged(damage, LONGEST)) / _seconds(parse, damaged(damage, LONGEST // GROWTH))
            for damage in DAMAGE
        )
        yield Figure(f"{name}, with its worst damage {GROWTH} times as long", worst, MOST, "× the shorter")
    few = [line for damage in DAMAGE for line in damaged(damage, 200, count=4)]
    ratio = _seconds(read_chat, few * GROWTH) / _seconds(read_chat, few)
    yield Figure(f"A damaged chat with {GROWTH} times the lines", ratio, MOST, "× the shorter")
    short, long = (damaged("~", length, count=100) for length in (1_900 // GROWTH, 1_900))
    ratio = _seconds(read_chat, long) / _seconds(read_chat, short)
    yield Figure("300 lines with 1,900 tildes each", ratio, MOST, "× a quarter of the tildes")
