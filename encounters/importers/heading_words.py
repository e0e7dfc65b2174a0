"""The words that may stand beside the date in a heading, such as "Week 3 results, 17/03/2021"."""

import re

from campaign import names

# These may have a number after them.
NUMBERED = "week|wk|round|night|session|day"
WORDS = f"{NUMBERED}|results?|games?|club|league|played|date|for|from|on|of|at|the"
HEADING_WORDS = re.compile(f"(?:{WORDS}|[0-9]+)")


def has_only_heading_words(text: str) -> bool:
    return all(HEADING_WORDS.fullmatch(word) for word in names.words(text))
