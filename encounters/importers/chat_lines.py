"""A text's lines, each taken apart into its header and its message, with the organiser's retyping applied."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from campaign import date_parts, limits
from campaign.text import squeeze
from encounters.importers.chat_headers import Header, HeaderForm, header_of
from encounters.importers.chat_marks import EDITED, STRUCK_OUT, without_marks
from encounters.rules import notation
from encounters.rules.lead_in import split_lead_in

# No more of a line is read. A report is refused well short of this.
LONGEST = 2 * limits.LINE
LINK = re.compile(r"https?://\S+", re.IGNORECASE)
QUOTE_MARKS = re.compile(r"^[> ]+")


class ChatLine(NamedTuple):
    number: int
    # The whole line, as the preview shows it.
    text: str
    header: Header | None
    # What was said, without the header or any marks.
    message: str
    # Whether the message looks like a report, even a quoted or struck-out one.
    is_like_a_result: bool
    # Whether it is quoted or struck out, or is the time of an edit. It then gives neither a game nor a date.
    is_aside: bool = False
    # The edit or attachment marks that were dropped from its end.
    marks: str = ""
    is_retyped: bool = False
    # For a retyped line: the date that began the original.
    kept_date: str = ""

    @property
    def is_result(self) -> bool:
        return self.is_like_a_result and not self.is_aside


def take_apart(
    texts: Sequence[str], mended: Mapping[int, str], glossary: notation.Glossary
) -> list[ChatLine]:
    """The lines that are not empty. A text that is one long quotation is read as if it were not."""
    lines = list(_lines(texts, mended, glossary))
    has_quotes = any(line.text.startswith(">") for line in lines)
    if has_quotes and not any(line.header or line.is_result for line in lines if not line.is_retyped):
        return list(_lines([QUOTE_MARKS.sub("", text) for text in texts], mended, glossary))
    return lines


def _lines(
    texts: Sequence[str], mended: Mapping[int, str], glossary: notation.Glossary
) -> Iterator[ChatLine]:
    is_quoting = follows_an_edit = False
    for number, text in enumerate(texts, 1):
        line = _line(number, text, glossary)
        if not line.text and number not in mended:
            continue
        # In Discord, ">>> " quotes the rest of the message.
        is_quoting = line.message.startswith(">>>") or (is_quoting and not line.header)
        stamp = date_parts.parse(line.text) if follows_an_edit else None
        if is_quoting or (stamp and stamp.time is not None):
            line = line._replace(is_aside=True)
        follows_an_edit = bool(line.marks and EDITED.search(line.text))
        # A line that comes back as it was offered has not been mended.
        if number in mended and (retyped := _line(number, mended[number], glossary)).text != line.text:
            line = _retyped(line, retyped)
        yield line


def _line(number: int, typed: str, glossary: notation.Glossary) -> ChatLine:
    typed = " ".join(typed.split())[:LONGEST]
    text, plain = squeeze(typed), without_marks(typed)
    header, message = _header_and_message(plain)
    if LINK.search(plain):
        # The figures in a link, such as a recap's, are neither a score nor a date. A report is left as it was typed.
        bare_header, bare_message = _header_and_message(squeeze(LINK.sub("", plain)))
        if not notation.looks_like_result(bare_message, glossary):
            header, message = bare_header, bare_message
    is_like_a_result = notation.looks_like_result(message, glossary)
    is_aside = message.startswith(">") or bool(
        "~" in message and STRUCK_OUT.match(split_lead_in(message).rest)
    )
    return ChatLine(
        number, text, header, message, is_like_a_result, is_aside, marks=text[len(plain) :].strip()
    )


def _header_and_message(plain: str) -> tuple[Header | None, str]:
    header = None if plain.startswith(">") else header_of(plain)
    return header, header.body if header else plain


def _retyped(original: ChatLine, retyped: ChatLine) -> ChatLine:
    """The retyped line. Unless it gives a new stamp or date, it keeps the original's."""
    header = retyped.header
    if not header and original.header and original.header.form is HeaderForm.INLINE:
        header = original.header._replace(body=retyped.message)
    kept_date = "" if retyped.header else split_lead_in(original.message).date
    # A report that was retyped badly is a problem to show, and has not become chatter.
    is_like_a_result = retyped.is_like_a_result or (original.is_result and bool(retyped.message))
    return retyped._replace(
        header=header, is_like_a_result=is_like_a_result, is_retyped=True, kept_date=kept_date
    )
