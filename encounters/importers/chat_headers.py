"""Knowing a message's header by its shape, whatever its language and clock."""

import re
from enum import Enum, auto
from typing import NamedTuple

from campaign import date_parts
from campaign.date_parts import Parts

# WhatsApp from an iPhone, the web or a phone's clipboard; Telegram; Signal: "[17/03/2021, 21:14] Jon: …"
STAMP_IN_BRACKETS = re.compile(r"\[ ?(?P<stamp>[^\[\]]{3,60})\] ?(?:- )?(?P<message>.*)")
# WhatsApp from Android: "17/03/2021, 21:14 - Jon: …"
STAMP_AND_DASH = re.compile(r"(?P<stamp>[^()\[\]#—]{4,50}?)(?: [-–]|(?<=[\dMm.]):) (?P<message>.*)")
# Telegram: "Jon, [17.03.2021 21:14]". Signal: "Jon (2021-03-17 21:14): …"
SENDER_AND_BRACKETS = re.compile(
    r"(?P<sender>.{1,80}?)(?P<opening>, \[| \[| \()(?P<stamp>[^\[\]()]{3,60})[\])](?:: ?(?P<body>.*))?"
)
# "Jon — 17/03/2021 21:14", "Jon — Yesterday at 9:14 PM" or, for today, "Jon — 21:14".
DISCORD = re.compile(r"(?:(?P<sender>.{0,80}) ?)?— ?(?P<stamp>.{1,60})")
# An export of Signal has a line for each fact about a message.
SENT = re.compile(r"Sent: (?P<stamp>.{1,60})")
# Where a sender may end, with or without a space: "Jon - Today at 9:14 PM", "Jon17/03/2021 21:14".
SENDERS_END = re.compile(r",? (?:[-–•·|] )?|(?<=[^\W\d])(?=\d{1,4}[-/.]|Today|Yesterday)")
LIKE_A_STAMP = re.compile(r"\d(?:[:.]| ?h ?)\d\d|\d[-/.] ?\d{1,2}[-/.] ?\d|\d/\d\d")
# A stake, or brackets before a score or a size. A sender may have brackets too, as in "+1 (555) 010-0199".
PART_OF_A_REPORT = re.compile(r"[,;] ?# ?\d+ ?[)\]]|\D[)\]],? ?\d{1,3}(?: ?[-–:] ?\d{1,3}\b| ?ss\b|$)")
FIGURE = re.compile(r"\d")
MOST_WORDS_IN_A_SENDER = 3
LONGEST_LINE_ABOVE = 150


class Shape(Enum):
    # The message begins on the same line.
    INLINE = auto()
    # The message begins on the next line.
    ABOVE = auto()
    # Discord's header for today, which has only a time. "Doors open — 19:30" has the same shape.
    TIME_ONLY = auto()
    # It is a header only if its sender is somebody: "Jon 17/03/2021 21:14", but not "Final 17/03/2021 19:30".
    LOOSE = auto()


class Header(NamedTuple):
    """A line that looks like the start of a message."""

    shape: Shape
    stamp: str
    # None if the stamp cannot be read.
    parts: Parts | None
    sender: str = ""
    # What follows on the same line.
    body: str = ""


def header_of(line: str) -> Header | None:
    """The header that a squeezed line is, or begins with."""
    if not FIGURE.search(line) and "—" not in line:
        return None
    if header := _stamp_first(line) or _stamp_in_brackets_after_sender(line):
        return header
    if len(line) > LONGEST_LINE_ABOVE or PART_OF_A_REPORT.search(line):
        return None
    return _discord(line) or _sent(line) or _loose(line)


def is_a_phrase(sender: str) -> bool:
    """Whether it reads like "next game", and not like a name."""
    return " " in sender and sender.islower()


def _stamp_first(line: str) -> Header | None:
    found = STAMP_IN_BRACKETS.fullmatch(line) or STAMP_AND_DASH.fullmatch(line)
    if not found or not LIKE_A_STAMP.search(found["stamp"]):
        return None
    stamp = found["stamp"].strip()
    sender, colon, body = f"{found['message']} ".partition(": ")
    if not colon or PART_OF_A_REPORT.search(sender):
        sender, body = "", found["message"]
    parts = date_parts.parse(stamp)
    if parts:
        # A date with no time and no sender is one game's own, as in a list.
        is_header = parts.time is not None or bool(sender and parts.year)
    else:
        is_header = found.re is STAMP_IN_BRACKETS or bool(sender and not _is_a_sentence(stamp))
    return Header(Shape.INLINE, stamp, parts, sender, body.strip()) if is_header else None


def _stamp_in_brackets_after_sender(line: str) -> Header | None:
    found = SENDER_AND_BRACKETS.fullmatch(line)
    if not found or PART_OF_A_REPORT.search(found["sender"]) or not LIKE_A_STAMP.search(found["stamp"]):
        return None
    parts = date_parts.parse(found["stamp"])
    if parts and not parts.names_a_day:
        parts = None
    if found["opening"] == ", [":
        shape = Shape.ABOVE
    elif found["body"] is not None and parts and parts.time is not None:
        shape = Shape.INLINE
    elif found["body"] is not None and not date_parts.CLOCK.search(found["stamp"]):
        return None
    else:
        shape = Shape.LOOSE
    return Header(shape, found["stamp"], parts, found["sender"], found["body"] or "")


def _discord(line: str) -> Header | None:
    found = DISCORD.fullmatch(line)
    if not found:
        return None
    sender, stamp = (found["sender"] or "").strip(), found["stamp"]
    parts = date_parts.parse(stamp)
    if not parts:
        if not LIKE_A_STAMP.search(stamp):
            return None
        shape = Shape.LOOSE if _is_a_sentence(stamp) else Shape.ABOVE
    elif not parts.names_a_day:
        shape = Shape.TIME_ONLY
    elif parts.time is None and parts.year is None and parts.days_ago is None:
        return None  # "What a game — 3-1" ends with a score.
    else:
        shape = Shape.LOOSE if parts.time is None or is_a_phrase(sender) else Shape.ABOVE
    return Header(shape, stamp, parts, sender)


def _sent(line: str) -> Header | None:
    found = SENT.fullmatch(line)
    if not found or not LIKE_A_STAMP.search(line):
        return None
    parts = date_parts.parse(found["stamp"])
    return Header(Shape.ABOVE, found["stamp"], parts if parts and parts.names_a_day else None)


def _loose(line: str) -> Header | None:
    # Signal's time of receipt follows the time of sending, which is the one that counts.
    if not date_parts.CLOCK.search(line) or line.startswith("Received: ") or date_parts.parse(line):
        return None
    for _, end in zip(range(MOST_WORDS_IN_A_SENDER), SENDERS_END.finditer(line), strict=False):
        stamp = line[end.end() :]
        parts = date_parts.parse(stamp)
        if parts and parts.names_a_day:
            return Header(Shape.LOOSE, stamp, parts, line[: end.start()])
    return None


def _is_a_sentence(stamp: str) -> bool:
    """Whether it is words and a time, like "see you at 19:30", and no damaged date."""
    words = date_parts.CLOCK.sub("", stamp).split()
    if len(words) < 3 or any(FIGURE.search(word) for word in words):
        return False
    # "Yesterday" may be two words, and may follow the time.
    return not any(date_parts.parse(" ".join(words[:count])) for count in (1, 2))
