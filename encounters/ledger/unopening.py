"""Deleting territories that an import added, together with the decrees by which it opened them.

This is the one case in which an entry is deleted and not voided: a void decree would keep its territory for good.
"""

from collections.abc import Collection, Sequence

from campaign.deletion import delete_all
from encounters.ledger.book import Book
from encounters.ledger.deletion import named_by_history
from encounters.models import Entry
from territories.models import Territory


def delete_with_decrees(
    book: Book, territories: Sequence[Territory], decrees: Collection[int]
) -> list[Territory]:
    """`decrees` are numbers. Returns the territories that something else names, which stay with their decrees."""
    campaign, going = book.campaign, list(territories)
    openings = campaign.entries.filter(act=Entry.Act.OPEN, territory__in=going)
    own = [decree for decree in openings if decree.number in decrees]
    while going:
        # The decrees must go before it can be seen what else names the land. If anything does, try again without it.
        with book.trial() as trial:
            keys = {territory.pk for territory in going}
            _delete_decrees(book, [decree for decree in own if decree.territory_id in keys])
            if not (named := named_by_history(going)):
                delete_all(campaign, going)
                trial.keep()
                break
        going = [territory for territory in going if territory.pk not in named]
    book.cast.forget()
    deleted = set(going)
    return [territory for territory in territories if territory not in deleted]


def _delete_decrees(book: Book, decrees: Sequence[Entry]) -> None:
    # The log keeps their lines, which must no longer link to them.
    lines = book.campaign.log.filter(kind=Entry.Kind.DECREE, number__in=[decree.number for decree in decrees])
    lines.update(kind="", number=None)
    delete_all(book.campaign, decrees)
