"""Adding and removing territories, and the opening position."""

import datetime as dt
import random
from collections.abc import Iterable, Mapping, Sequence

from campaign import limits
from campaign.deletion import delete_all
from campaign.refusal import Refusal, counted
from encounters.ledger import decrees, derive, state
from encounters.ledger.book import Book, ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.deletion import named_by_history
from encounters.ledger.log_lines import log_all
from encounters.models import LogLine, Opening
from encounters.rules.deal import AT_RANDOM, Manner, deal
from encounters.rules.staking import NO_NEIGHBOURS, Neighbours
from encounters.rules.values import Act, Decree, Holding
from territories.maps import store
from territories.models import Territory


def has_begun(cast: Cast) -> bool:
    """Whether any game has been recorded, even one that is now void."""
    return cast.campaign.entries.games().exists()


def opens_on(cast: Cast, date: dt.date | None = None) -> dt.date | None:
    """The `on` to give `add` for new land.

    Before the first game it is None: the land joins the opening position. After that the land opens by decree,
    on `date` or else today.
    """
    return (date or cast.campaign.today()) if has_begun(cast) else None


def check_room(book: Book, more: int) -> None:
    """Refuses if the campaign cannot take this many more territories."""
    book.require_open()
    if len(book.cast.territories) + more > limits.TERRITORIES:
        raise Refusal("limit", f"A campaign can have at most {limits.TERRITORIES:,} territories.")


def add(book: Book, new: Sequence[tuple[Territory, Holding]], on: dt.date | None, reason: str = "") -> None:
    """Adds unsaved territories: by decree `on` a date, or else to the opening position."""
    add_unmapped(book, new, on, reason)
    store.refresh(book.campaign)


def add_unmapped(
    book: Book, new: Sequence[tuple[Territory, Holding]], on: dt.date | None, reason: str = ""
) -> None:
    """As `add`, for a caller that goes on to give the campaign a map."""
    check_room(book, len(new))
    Territory.objects.bulk_create(territory for territory, _ in new)
    book.cast.forget()
    if on:
        acts = [Decree(Act.OPEN, territory.number, *holding) for territory, holding in new]
        decrees.issue(book, on, acts, reason or "New land")
    else:
        _store_opening(book, {territory.number: holding for territory, holding in new})
        details = "\n".join(f"{territory}: {_in_words(book, holding)}" for territory, holding in new)
        book.log(
            LogLine.Action.SET_UP, f"Added {counted(len(new), 'territory', 'territories')}", details=details
        )


def set_opening(book: Book, holdings: Mapping[int, Holding], reason: str = "") -> None:
    """Changes how territories that are open from the start began."""
    book.require_open()
    old = state.board_before(book.cast, state.START).holdings
    if missing := holdings.keys() - old.keys():
        message = f"#{min(missing)} is not part of the opening position. Amend the decree that opens it."
        raise Refusal("unknown-territory", message)
    if changed := {number: holding for number, holding in holdings.items() if holding != old[number]}:
        _store_opening(book, changed)
        details = "\n".join(
            f"{book.cast.territories[number]}: was {_in_words(book, old[number])}, now {_in_words(book, holding)}"
            for number, holding in sorted(changed.items())
        )
        action = LogLine.Action.CORRECTED if has_begun(book.cast) else LogLine.Action.SET_UP
        book.log(action, "Changed the opening position", reason, details=details)


def dealt(
    territories: Iterable[int],
    masters: Iterable[int],
    seed: int | None = None,
    manner: Manner = AT_RANDOM,
    neighbours: Neighbours = NO_NEIGHBOURS,
) -> dict[int, Holding]:
    """The territories handed out by chance, with counts that differ by at most one."""
    if not (holders := list(masters)):
        raise Refusal("unknown-master", "Add some Masters before dealing the land.")
    return deal(territories, holders, manner, neighbours, random.Random(seed))


def check_removable(book: ReadOnlyBook, territory: Territory) -> None:
    """Refuses a territory that the campaign's history names. It only reads, so it needs no lock."""
    for refusal in removal_refusals(book, [territory]):
        raise refusal


def removal_refusals(book: ReadOnlyBook, territories: Sequence[Territory]) -> list[Refusal]:
    """What `check_removable` would refuse of these territories."""
    try:
        book.require_open()
    except Refusal as closed:
        return [closed]
    named = named_by_history(territories)
    advice = "You can rename it, release it by decree, or void the decree that opened it."
    return [
        Refusal(
            "has-history", f"{territory} is part of the campaign's history, so it cannot be deleted. {advice}"
        )
        for territory in territories
        if territory.pk in named
    ]


def remove(book: Book, territory: Territory) -> None:
    """Deletes a territory that nothing in the ledger names."""
    remove_all(book, [territory])


def remove_all(book: Book, territories: Sequence[Territory]) -> None:
    """As `remove` for each, but the map is planned once."""
    for refusal in removal_refusals(book, territories):
        raise refusal
    opening = state.board_before(book.cast, state.START).holdings
    lines = [
        LogLine(
            action=LogLine.Action.SET_UP,
            summary=f"Deleted {territory}",
            details=f"At the start: {_in_words(book, opening.get(territory.number, Holding()))}",
        )
        for territory in territories
    ]
    delete_all(book.campaign, territories)
    book.cast.forget()
    log_all(book, lines)
    store.refresh(book.campaign)


def _store_opening(book: Book, holdings: Mapping[int, Holding]) -> None:
    if any(holder is not None and holder not in book.cast.masters for holder, _ in holdings.values()):
        raise Refusal("unknown-master", "Choose a Master of this campaign as the holder.", "holder")
    rows = [
        Opening(territory=book.cast.territories[number], holder_id=holder, salted=salted)
        for number, (holder, salted) in holdings.items()
    ]
    Opening.objects.bulk_create(
        rows, update_conflicts=True, update_fields=["holder", "salted"], unique_fields=["territory"]
    )
    derive.refresh(book, state.START, {row.territory_id for row in rows})


def _in_words(book: Book, holding: Holding) -> str:
    return book.cast.names.get(holding.holder, "unclaimed") + (" (salted)" if holding.salted else "")
