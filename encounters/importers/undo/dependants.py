"""Naming the games and decrees that keep a Master or a territory from being deleted."""

from campaign.models import Master
from campaign.refusal import listed
from encounters.models.entries import EntryQuerySet
from territories.models import Territory


def dependants_of(subject: Master | Territory, entries: EntryQuerySet) -> str:
    """Such as "game 1 and game 2 depend on it". Empty if none of the entries, and no waiting game, names it."""
    names = [
        f"{entry} (void, but kept in the history)" if entry.void else str(entry)
        for entry in entries.involving(subject).only("kind", "number", "void", "campaign")
    ]
    columns = ("a_master", "b_master") if isinstance(subject, Master) else ("a_stake", "b_stake")
    if any(subject.campaign.waiting.filter(**{column: subject}).exists() for column in columns):
        names.append("a waiting game")
    if not names:
        return ""
    verb = "depends" if len(names) == 1 else "depend"
    return f"{listed(names)} {verb} on {'them' if isinstance(subject, Master) else 'it'}"
