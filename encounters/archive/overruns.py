"""Values past their column's limits that an earlier release could store, and that its files therefore hold.

Anonymising put a longer stand-in in place of a name, merging joined two lists of aliases, and the log quoted a
file's name with any control character that it had.
"""

from django.db import models

from campaign.text import UNSTORABLE
from encounters.ledger.scrubbing import ELLIPSIS, with_short_stand_ins

# Either database can hold these at any length, so they are kept whole.
KEPT_WHOLE = {
    "campaign.Player.aliases",
    "encounters.DroppedReport.dispute",
    "encounters.DroppedReport.reason",
    "encounters.Entry.notes",
    "encounters.Revision.notes",
    "encounters.Ruling.answer",
    "encounters.Ruling.question",
    "encounters.WaitingGame.dispute",
    "encounters.WaitingGame.notes",
}
# PostgreSQL holds these to their length.
SHORTENED = {"encounters.LogLine.author", "encounters.Ruling.subject", "encounters.WaitingGame.author"}
# These quote text that nobody typed into a form.
QUOTING = {"encounters.LogLine.details", "encounters.LogLine.summary", "encounters.Webhook.last_failure"}


def mended(field: models.Field, text: str) -> str:
    """The text as it can be stored. One that is within its limits is left as it is."""
    if str(field) in QUOTING:
        return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
    if field.max_length and is_shortened(field, text):
        text = with_short_stand_ins(text, field.max_length)
        # It is still too long if its stand-in has been reworded since, by anonymising someone called Former.
        return text if len(text) <= field.max_length else text[: field.max_length - 1] + ELLIPSIS
    return text


def is_shortened(field: models.Field, value: object) -> bool:
    is_too_long = isinstance(value, str) and len(value) > (field.max_length or len(value))
    return is_too_long and str(field) in SHORTENED


def is_kept_whole(field: models.Field) -> bool:
    return str(field) in KEPT_WHOLE
