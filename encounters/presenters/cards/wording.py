"""Names as a card prints them."""

import re

from django.utils.text import Truncator

from encounters.presenters.sentence import Sentence

# Many servers have no font for these, and would draw a box for each.
EMOJI = re.compile(
    "(?:[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff][\ufe0f\u200d\U000e0020-\U000e007f]*)+"
)
LONGEST_IN_A_SENTENCE = 32


def printed(name: object) -> str:
    """Without its emoji, unless it has nothing else."""
    return " ".join(EMOJI.sub(" ", str(name)).split()) or str(name)


def told(sentence: Sentence) -> str:
    """With each long name cut short, so that there is still room to say what happened."""
    return "".join(map(_part, sentence.parts))


def _part(part: object) -> str:
    if isinstance(part, Sentence):
        return told(part)
    if hasattr(part, "get_absolute_url"):
        return Truncator(printed(part)).chars(LONGEST_IN_A_SENTENCE)
    return str(part)
