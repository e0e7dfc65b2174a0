"""Retiring and bringing back a Master; merging and deleting people."""

import datetime as dt
from collections.abc import Sequence

from campaign.models import Master, Player
from campaign.services.bulk_deletion import load_all
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import load
from encounters.ledger import people, removal, state
from encounters.presenters.consequences import Snapshot
from encounters.rules.values import Act
from encounters.services.ledger_change import LedgerOutcome, Terms, conclude, logged, open_book


def retire(
    writer: Writer, master_id: int, date: dt.date, act: Act | None, heir_id: int | None, terms: Terms
) -> LedgerOutcome:
    """Their land stays (no `act`), is released, or is granted to the heir."""
    with open_book(writer) as book:
        master = load(writer, Master, pk=master_id)
        heir = load(writer, Master, pk=heir_id) if heir_id else None
        before = Snapshot.of(book.cast)
        people.retire(book, master, date, act, heir, terms.reason)
        return conclude(book, before, terms, state.retirements_in_force(master).get())


def bring_back(writer: Writer, master_id: int) -> Outcome:
    with open_book(writer) as book:
        people.bring_back(book, load(writer, Master, pk=master_id))
        return Outcome(done=logged(book))


def merge_players(writer: Writer, player_id: int, into_id: int) -> Outcome:
    with open_book(writer) as book:
        people.merge(book, load(writer, Player, pk=player_id), load(writer, Player, pk=into_id))
        return Outcome(done=logged(book))


def delete_master(writer: Writer, master_id: int) -> Outcome:
    return _delete(writer, load(writer, Master, pk=master_id))


def delete_player(writer: Writer, player_id: int) -> Outcome:
    return _delete(writer, load(writer, Player, pk=player_id))


def _delete(writer: Writer, person: Master | Player) -> Outcome:
    with open_book(writer) as book:
        people.remove(book, person)
    return Outcome(done=[f"Deleted {person}."])


def delete_people(writer: Writer, model: type[Master] | type[Player], pks: Sequence[int]) -> Outcome:
    people_going: Sequence[Master | Player] = load_all(writer, model, pks)
    with open_book(writer) as book:
        removal.remove_all(book, people_going)
    return Outcome(done=[f"Deleted {person}." for person in people_going])
