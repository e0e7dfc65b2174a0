"""Adding and deleting territories, and the opening position."""

import datetime as dt
from collections.abc import Collection, Mapping, Sequence

from campaign.services.bulk_deletion import load_all
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit
from encounters.ledger import land, state
from encounters.ledger.cast import Cast
from encounters.presenters.consequences import Snapshot
from encounters.presenters.deleted_land import consequences_of_deleting
from encounters.rules.values import Holding
from encounters.services.ledger_change import LedgerOutcome, Terms, check_basis, conclude, logged, open_book
from territories.models import Territory
from territories.services.land import edited_territory

UNCLAIMED = Holding()


def add_territory(
    writer: Writer,
    edit: Edit,
    district: str | None = None,
    holding: Holding = UNCLAIMED,
    date: dt.date | None = None,
    reason: str = "",
) -> Outcome:
    """It joins the opening position or, once games have begun, opens by decree on `date` or today."""
    with open_book(writer) as book:
        territory = edited_territory(writer, edit, district)
        opens_on = (date or book.campaign.today()) if land.has_begun(book.cast) else None
        land.add(book, [(territory, holding)], opens_on, reason)
    return Outcome(done=[f"{territory} is in the campaign."], pk=territory.pk)


def delete_territory(writer: Writer, territory_id: int) -> LedgerOutcome:
    """Once games have begun, the outcome tells what that does to everyone's control."""
    return delete_territories(writer, [territory_id])


def delete_territories(writer: Writer, pks: Sequence[int]) -> LedgerOutcome:
    with open_book(writer) as book:
        territories = load_all(writer, Territory, pks)
        outcome = LedgerOutcome(version=book.version)
        if land.has_begun(book.cast):
            outcome.consequences = consequences_of_deleting(book.cast, territories)
        land.remove_all(book, territories)
        outcome.done = logged(book)
    return outcome


def how_the_opening_stands(cast: Cast, numbers: Collection[int]) -> str:
    """Its digest is the basis of a form that sets how those territories began."""
    holdings = state.board_before(cast, state.START).holdings
    return repr([holdings.get(number) for number in sorted(numbers)])


def set_opening(writer: Writer, holdings: Mapping[int, Holding], terms: Terms) -> LedgerOutcome:
    """`holdings` are by territory number. The other territories stay as they began."""
    with open_book(writer) as book:
        check_basis(terms, how_the_opening_stands(book.cast, holdings), say_it=False)
        before = Snapshot.of(book.cast)
        land.set_opening(book, holdings, terms.reason)
        return conclude(book, before, terms)
