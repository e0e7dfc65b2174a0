"""Issuing and amending a decree of any number of territories, which may belong to a notice."""

import datetime as dt
from collections.abc import Collection
from typing import NamedTuple

from campaign.dates import spoken
from campaign.refusal import Refusal, listed
from campaign.services.perform import Writer
from encounters.ledger import decrees, order, proclaimed, proclamations, state
from encounters.ledger.book import Book
from encounters.models import Entry, Notice
from encounters.presenters.consequences import Snapshot
from encounters.rules.values import Act, Decree
from encounters.services.correct import how_it_stands
from encounters.services.ledger_change import (
    LedgerOutcome,
    Terms,
    check_basis,
    conclude,
    load_entry,
    open_book,
)


class Draft(NamedTuple):
    """What the organiser asks for."""

    act: Act
    date: dt.date
    # The decree's own reason, which the players see.
    notes: str
    # By number.
    territories: Collection[int] = ()
    # By primary key. Each stands for those of its territories that are open then, or for "open", that are not.
    districts: Collection[int] = ()
    master_id: int | None = None
    salted: bool = False
    # The number of the notice that tells its story.
    notice: int | None = None


def proclaim(writer: Writer, draft: Draft, terms: Terms) -> LedgerOutcome:
    with open_book(writer) as book:
        before = Snapshot.of(book.cast)
        acts = _decrees(book, draft, order.day_end(draft.date))
        _check_is_no_repeat(book, draft, acts)
        entries = proclamations.issue(book, draft.date, acts, draft.notes, _notice(book, draft))
        return conclude(book, before, terms, entries[0])


def amend_proclamation(writer: Writer, number: int, draft: Draft, terms: Terms) -> LedgerOutcome:
    """Replaces the whole act that this decree is in, or the decree if it stands alone."""
    with open_book(writer) as book:
        entry = load_entry(book, Entry.Kind.DECREE, number)
        check_basis(terms, how_it_stands(book.cast, entry))
        before, notice = Snapshot.of(book.cast), _notice(book, draft)
        keeps_its_place = draft.date == entry.date
        place = proclaimed.issued_with(entry)[0].position if keeps_its_place else order.day_end(draft.date)
        acts = _decrees(book, draft, place)
        first = proclamations.amend(book, entry, draft.date, acts, draft.notes, terms.reason)
        proclamations.set_notice(book, first, notice)
        return conclude(book, before, terms, first)


def _check_is_no_repeat(book: Book, draft: Draft, acts: list[Decree]) -> None:
    """Refuses an act that is already the last thing on its day.

    Back, and then Issue it again, sends it under a new key. Voiding one of the two would seem to do nothing.
    """
    last = order.on_day(book.campaign, draft.date).filter(void=False).order_by("position").last()
    if last is None:
        return
    issued = proclaimed.issued_with(last)
    asked = [decrees.checked_columns(book, draft.date, act, draft.notes) for act in acts]
    stored = [{column: getattr(decree, column) for column in asked[0]} for decree in issued]
    if stored == asked:
        raise Refusal("duplicate", f"This has already been issued, as {proclaimed.called(issued)}.")


def _decrees(book: Book, draft: Draft, position: int) -> list[Decree]:
    """One for each territory, in order. `position` is where in the ledger they will stand."""
    numbers = set(draft.territories)
    if draft.districts:
        order.check_date(draft.date, book.campaign.today())
        districts = list(book.campaign.districts.filter(pk__in=draft.districts))
        if len(districts) != len(set(draft.districts)):
            raise Refusal("not-found", "One of those districts is no longer in the campaign.", "territory")
        land = {
            number for number, each in book.cast.territories.items() if each.district_id in draft.districts
        }
        open_then = state.board_before(book.cast, position).holdings.keys()
        unfit = land & open_then if draft.act == Act.OPEN else land - open_then
        numbers = (numbers | land) - unfit
        if not numbers:
            which, wrong = (
                listed([each.name for each in districts]),
                "unopened" if draft.act == Act.OPEN else "open",
            )
            raise Refusal(
                "unknown-territory", f"No land in {which} is {wrong} on {spoken(draft.date)}.", "territory"
            )
    if not numbers:
        raise Refusal("unknown-territory", "Choose at least one territory, or a district.", "territory")
    return [Decree(draft.act, number, draft.master_id, draft.salted) for number in sorted(numbers)]


def _notice(book: Book, draft: Draft) -> Notice | None:
    if draft.notice is None:
        return None
    if not (notice := book.campaign.notices.filter(number=draft.notice).first()):
        raise Refusal("not-found", "That notice has been deleted. Choose another, or none.", "notice")
    return notice
