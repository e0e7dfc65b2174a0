"""Deleting territories that an import added, together with the decrees by which it opened them.

This is the one case in which an entry is deleted and not voided: a void decree would keep its territory for good.
"""

from collections.abc import Collection, Sequence

from encounters.ledger.book import Book
from encounters.ledger.deletion import is_part_of_history
from encounters.models import Entry
from territories.models import Territory


def delete_with_decrees(
    book: Book, territories: Sequence[Territory], decrees: Collection[int]
) -> list[Territory]:
    """`decrees` are numbers. Returns the territories that something else names, which stay with their decrees."""
    campaign, kept = book.campaign, []
    for territory in territories:
        opening = campaign.entries.filter(act=Entry.Act.OPEN, territory=territory)
        with book.trial() as trial:
            for decree in opening:
                if decree.number in decrees:
                    # The log keeps its line, which must no longer link to the decree.
                    campaign.log.filter(kind=decree.kind, number=decree.number).update(kind="", number=None)
                    decree.delete()
            if is_part_of_history(territory):
                kept.append(territory)
            else:
                campaign.territories.filter(pk=territory.pk).delete()
                trial.keep()
    book.cast.forget()
    return kept
