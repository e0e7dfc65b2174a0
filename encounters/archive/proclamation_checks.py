"""What an archive's proclamations must hold to."""

from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.ledger.proclaimed import ACTS
from encounters.models import Entry

SHARED = ("act", "date", "master", "salted", "void")


def check_proclamations(campaign: Campaign) -> None:
    """Each is of one campaign, and its decrees differ only in their territories."""
    if campaign.proclamations.exclude(notice=None).exclude(notice__campaign=campaign).exists():
        raise Refusal("unreadable", "It has a decree that belongs to a notice of another campaign.")
    proclaimed = campaign.entries.exclude(proclamation=None)
    if stray := proclaimed.exclude(act__in=ACTS, proclamation__campaign=campaign).first():
        raise Refusal("unreadable", f"Its {stray} cannot be part of that act.")
    says: dict[int, list[object]] = {}
    named = set()
    for number, proclamation, territory, *shared in proclaimed.values_list(
        "number", "proclamation", "territory", *SHARED
    ):
        if says.setdefault(proclamation, shared) != shared or (proclamation, territory) in named:
            decree = Entry(kind=Entry.Kind.DECREE, number=number)
            raise Refusal("unreadable", f"Its {decree} does not agree with the rest of its act.")
        named.add((proclamation, territory))
