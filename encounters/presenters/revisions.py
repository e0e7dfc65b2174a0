"""The corrections that an entry has had."""

from itertools import pairwise
from typing import NamedTuple

from encounters.ledger.cast import Cast
from encounters.models import Entry, LogLine
from encounters.models.entries import EntryValues
from encounters.presenters.entry_words import entry_in_words


class Correction(NamedTuple):
    """One correction: who made it and why, and what the entry said until then."""

    log: LogLine
    was: list[str]
    # The page that undoes this and every later correction. Empty if that would change nothing.
    go_back_url: str


def corrections_of(cast: Cast, entry: Entry) -> list[Correction]:
    """The latest first."""
    revisions = list(entry.revisions.select_related("log"))
    versions: list[EntryValues] = [*revisions, entry]
    found = []
    for revision, (old, new) in zip(revisions, pairwise(versions), strict=True):
        go_back_url = cast.campaign.url(f"go-back-{entry.kind}", entry.number, revision.pk)
        differs_now = revision.place_for(entry) != entry.position or _restorable_values(
            cast, old
        ) != _restorable_values(cast, entry)
        found.append(Correction(revision.log, _replaced(cast, old, new), go_back_url if differs_now else ""))
    return found[::-1]


def corrections_of_act(first: Entry) -> list[Correction]:
    """For a decree of several territories. It may have gained or lost some, so it is amended, and never taken back."""
    revisions = first.revisions.select_related("log").reverse()
    return [
        Correction(each.log, [each.log.details.removeprefix("Before: ")] if each.log.details else [], "")
        for each in revisions
    ]


def _replaced(cast: Cast, old: EntryValues, new: EntryValues) -> list[str]:
    """What the old version said, where the new one says something else."""
    lines = []
    if entry_in_words(cast, old) != entry_in_words(cast, new):
        lines.append(entry_in_words(cast, old))
    if old.notes != new.notes:
        lines.append(f"Notes: {old.notes or 'none'}")
    return lines


def _restorable_values(cast: Cast, version: EntryValues) -> tuple[object, ...]:
    return entry_in_words(cast, version), version.notes, version.a_upheld, version.b_upheld
