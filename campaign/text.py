"""What may be stored as a name or as free text."""

import re
import unicodedata

from campaign import limits
from campaign.refusal import Refusal, quoted

# Neither XML nor PostgreSQL can hold all of these, and nobody means to type one.
UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
# Chat programs wrap timestamps and names in these.
INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


def squeeze(text: str) -> str:
    """One line, with single ordinary spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def clean_name(text: str, what: str = "A name") -> str:
    return _checked(squeeze(text), what, limits.NAME)


def clean_text(text: str, what: str = "A text") -> str:
    return _checked(re.sub(r"\r\n?", "\n", text).replace("\xa0", " ").strip(), what, limits.TEXT)


def _checked(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal("limit", f"{what} can have at most {limit:,} characters; this has {len(text):,}.")
    if found := UNSTORABLE.search(text):
        raise Refusal(
            "unreadable",
            f"{what} cannot hold the control character U+{ord(found[0]):04X}. Retype {quoted(text)}.",
        )
    return text
