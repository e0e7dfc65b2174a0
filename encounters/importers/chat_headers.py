"""Knowing a message's header by its shape, whatever its language and clock."""

import re
from enum import Enum, auto
from typing import NamedTuple

from campaign import date_parts, names
from campaign.date_parts import Parts
from encounters.importers.heading_words import WORDS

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
# Words that name an occasion, and the small words that a person's name may have.
OCCASION = re.compile(
    rf"(?!the$|of$)(?:{WORDS}|next|finals?|rematch|tournament|event|deadline|doors|starts?)"
)
PARTICLES = {"the", "of", "de", "del", "der", "den", "di", "da", "du", "la", "le", "van", "von"}
# Where a stamp may begin: at a word, or at figures that follow a name with no space.
STAMPS_START = re.compile(r"(?<= )\w|(?<=[^\W\d])\d")
LONGEST_STAMP = 60
MOST_WORDS_IN_A_SENDER = 3
LONGEST_LINE_ABOVE = 150


class HeaderForm(Enum):
    # The message begins on the same line.
    INLINE = auto()
    # The message begins on the next line.
    ABOVE = auto()
    # Discord's header, above its message. "Next night — 24/03/2021 19:30" has the same shape.
    DASHED = auto()
    # Discord's header for today, which has only a time. "Doors open — 19:30" has the same shape.
    TIME_ONLY = auto()
    # It is a header only if its sender is somebody: "Jon 17/03/2021 21:14", but not "Final 17/03/2021 19:30".
    LOOSE = auto()


class Header(NamedTuple):
    """A line that looks like the start of a message."""

    form: HeaderForm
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


def is_like_a_name(sender: str) -> bool:
    """Whether it reads like "Zed" or "Sam the Great", and not like "Next night" or "Pizza order"."""
    if any(map(OCCASION.fullmatch, names.words(sender))):
        return False
    return not any(word.isalpha() and word.islower() and word not in PARTICLES for word in sender.split()[1:])


def ends_with_a_stamp(line: str) -> bool:
    """Whether a line ends with a whole date and a time, as a header does whatever its sender is called."""
    if line.startswith("Received: ") or not LIKE_A_STAMP.search(line):
        return False
    for start in STAMPS_START.finditer(line, max(len(line) - LONGEST_STAMP, 0)):
        parts = date_parts.parse(line[start.start() :])
        # A program writes "Yesterday at 21:14" with a capital, which the middle of a sentence would not have.
        if parts and parts.time is not None and (parts.year or (parts.names_a_day and start[0].isupper())):
            return True
    return False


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
    return Header(HeaderForm.INLINE, stamp, parts, sender, body.strip()) if is_header else None


def _stamp_in_brackets_after_sender(line: str) -> Header | None:
    found = SENDER_AND_BRACKETS.fullmatch(line)
    if not found or PART_OF_A_REPORT.search(found["sender"]) or not LIKE_A_STAMP.search(found["stamp"]):
        return None
    parts = date_parts.parse(found["stamp"])
    if parts and not parts.names_a_day:
        parts = None
    if found["opening"] == ", [":
        form = HeaderForm.ABOVE
    elif found["body"] is not None and parts and parts.time is not None:
        form = HeaderForm.INLINE
    elif found["body"] is not None and not date_parts.CLOCK.search(found["stamp"]):
        return None
    else:
        form = HeaderForm.LOOSE
    return Header(form, found["stamp"], parts, found["sender"], found["body"] or "")


def _discord(line: str) -> Header | None:
    found = DISCORD.fullmatch(line)
    if not found:
        return None
    sender, stamp = (found["sender"] or "").strip(), found["stamp"]
    parts = date_parts.parse(stamp)
    if not parts:
        if not LIKE_A_STAMP.search(stamp):
            return None
        form = HeaderForm.LOOSE if _is_a_sentence(stamp) else HeaderForm.ABOVE
    elif not parts.names_a_day:
        form = HeaderForm.TIME_ONLY
    elif parts.time is None and parts.year is None and parts.days_ago is None:
        return None  # "What a game — 3-1" ends with a score.
    else:
        form = HeaderForm.LOOSE if parts.time is None or is_a_phrase(sender) else HeaderForm.DASHED
    return Header(form, stamp, parts, sender)


def _sent(line: str) -> Header | None:
    found = SENT.fullmatch(line)
    if not found or not LIKE_A_STAMP.search(line):
        return None
    parts = date_parts.parse(found["stamp"])
    return Header(HeaderForm.ABOVE, found["stamp"], parts if parts and parts.names_a_day else None)


def _loose(line: str) -> Header | None:
    # Signal's time of receipt follows the time of sending, which is the one that counts.
    if not date_parts.CLOCK.search(line) or line.startswith("Received: ") or date_parts.parse(line):
        return None
    for _, end in zip(range(MOST_WORDS_IN_A_SENDER), SENDERS_END.finditer(line), strict=False):
        stamp = line[end.end() :]
        parts = date_parts.parse(stamp)
        if parts and parts.names_a_day:
            return Header(HeaderForm.LOOSE, stamp, parts, line[: end.start()])
    return None


def _is_a_sentence(stamp: str) -> bool:
    """Whether it is words and a time, like "see you at 19:30", and no damaged date."""
    words = date_parts.CLOCK.sub("", stamp).split()
    if len(words) < 3 or any(FIGURE.search(word) for word in words):
        return False
    # "Yesterday" may be two words, and may follow the time.
    return not any(date_parts.parse(" ".join(words[:count])) for count in (1, 2))
