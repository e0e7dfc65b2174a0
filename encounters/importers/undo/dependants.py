"""Naming the games and decrees that keep a Master or a territory from being deleted."""

from collections.abc import Sequence

from campaign.models import Master
from campaign.refusal import listed
from encounters.ledger.stretch import entry_called
from encounters.models.entries import EntryQuerySet
from territories.models import Territory

Subject = Master | Territory


def dependants_of(subject: Subject, entries: EntryQuerySet) -> str:
    """As `dependants_of_each`, for one subject. Empty if nothing names it."""
    return dependants_of_each([subject], entries).get(subject.pk, "")


def dependants_of_each(subjects: Sequence[Subject], entries: EntryQuerySet) -> dict[int, str]:
    """Such as "game 1 and game 2 depend on it", by the key of each subject that an entry or a waiting game names.

    The subjects are all Masters, or all territories.
    """
    if not subjects:
        return {}
    are_masters = isinstance(subjects[0], Master)
    in_games = ("a_master", "b_master") if are_masters else ("a_stake", "b_stake")
    in_decrees = ("master", "heir") if are_masters else ("territory",)
    names: dict[int, list[str]] = {subject.pk: [] for subject in subjects}
    for kind, number, void, *named in entries.values_list("kind", "number", "void", *in_games, *in_decrees):
        for pk in names.keys() & named:
            entry = entry_called(kind, number)
            names[pk].append(f"{entry} (void, but kept in the history)" if void else entry)
    waiting = subjects[0].campaign.waiting.values_list(*in_games)
    for pk in names.keys() & {pk for named in waiting for pk in named}:
        names[pk].append("a waiting game")
    return {
        pk: f"{listed(found)} {'depends' if len(found) == 1 else 'depend'} on {'them' if are_masters else 'it'}"
        for pk, found in names.items()
        if found
    }
