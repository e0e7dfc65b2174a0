"""Pairing a club night, and changing its tables. None of these touches a table that has been played."""

from campaign import limits
from campaign.refusal import Refusal, counted
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer
from campaign.services.rows import load
from encounters.ledger import challenge_tables
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.seating import Seating
from encounters.models import Attendance, Night, NightTable
from encounters.presenters.night_pairing import suggest_tables

BY_HAND = Attendance.SittingOut.BY_HAND


def open_night(writer: Writer, night_id: int, basis: str = "") -> Seating:
    """The night, ready to be changed. `basis` is its `Seating.basis` as the organiser last saw it."""
    book = ReadOnlyBook(writer.campaign)
    book.require_open()
    seating = Seating(book.cast, load(writer, Night, pk=night_id))
    if basis and basis != seating.basis:
        message = (
            "This night's tables or people have changed since that page was opened, so nothing was stored. "
            "Look at them as they now stand, then try again."
        )
        raise Conflict(message, seating.basis)
    return seating


def seat_the_free(seating: Seating) -> list[NightTable]:
    """Seats accepted challenges. Then, on a paired night, pairs those who are left. Gives the new tables."""
    old_tables = list(seating.tables)
    challenge_tables.seat_all(seating)
    if seating.night.paired:
        pair_off(seating, seating.free)
    seating.night.save()
    return [table for table in seating.tables if table not in old_tables]


def pair_off(seating: Seating, free: list[Attendance]) -> list[NightTable]:
    """Gives each of these a table, or a reason for sitting out. Once the campaign is won, it does neither."""
    if not free or seating.is_won:
        return []
    pairs, sitting_out = suggest_tables(seating, free)
    room = limits.TABLES - len(seating.tables)
    tables = [seating.seat(first.seat, second.seat) for first, second in pairs[:room]]
    sitting_out += [(each, Attendance.SittingOut.NO_OPPONENT) for two in pairs[room:] for each in two]
    for attendee, reason in sitting_out:
        attendee.sitting_out = reason
        attendee.save()
    return tables


def table_in_words(seating: Seating, table: NightTable) -> str:
    first, second = map(seating.name, table.seats)
    return f"{first} plays {second} at table {table.number}."


def pair_night(writer: Writer, night_id: int) -> Outcome:
    """Gives tables to those who have none. Every table that is set stays as it is."""
    return _pair(open_night(writer, night_id))


def pair_again(writer: Writer, night_id: int, basis: str = "") -> Outcome:
    """Pairs afresh all but those whose table has been played or comes from a challenge."""
    seating = open_night(writer, night_id, basis)
    challenged = _challenged(seating)
    for table in list(seating.tables):
        if not seating.has_been_played(table) and table.pk not in challenged:
            seating.clear(table)
    for attendee in seating.free:
        attendee.sitting_out = ""
    seating.night.attendance.update(sitting_out="")
    return _pair(seating)


def _pair(seating: Seating) -> Outcome:
    if len(seating.attendance) < 2:
        raise Refusal("too-few", "It takes two to pair. Say who is here first.")
    seating.check_not_won()
    seating.night.paired = True
    tables = seat_the_free(seating)
    if tables:
        return Outcome(done=[f"Set {counted(len(tables), 'table')}."])
    return Outcome(done=["Nobody who is free can be paired." if seating.free else "Everyone has a table."])


def set_table(writer: Writer, night_id: int, first_id: int, second_id: int, basis: str = "") -> Outcome:
    """Seats two attendees, given by the keys of their `Attendance`, at a new table."""
    seating = open_night(writer, night_id, basis)
    table = seating.seat(_attendee(seating, first_id).seat, _attendee(seating, second_id).seat)
    return Outcome(done=[table_in_words(seating, table)])


def swap(writer: Writer, night_id: int, first_id: int, second_id: int, basis: str = "") -> Outcome:
    """Puts two attendees in each other's places. One of them may be sitting out."""
    seating = open_night(writer, night_id, basis)
    first, second = _attendee(seating, first_id), _attendee(seating, second_id)
    tables = [table for attendee in (first, second) if (table := _table_to_leave(seating, attendee))]
    if not tables or len(set(tables)) < len(tables):
        raise Refusal("unreadable", "That would change nothing. Choose two who are at different tables.")
    outcome = Outcome(warnings=broken_challenges(seating, tables))
    replaced = {first.seat.person: second.seat, second.seat.person: first.seat}
    for table in tables:
        seating.clear(table, BY_HAND)
    for table in tables:
        a, b = (replaced.get(seat.person, seat._replace(stake_id=None)) for seat in table.seats)
        outcome.done.append(table_in_words(seating, seating.seat(a, b, table.number)))
    return outcome


def clear_table(writer: Writer, night_id: int, number: int, basis: str = "") -> Outcome:
    """Its two stay at the night, with no table."""
    seating = open_night(writer, night_id, basis)
    table = next((table for table in seating.tables if table.number == number), None)
    if table is None:
        raise Refusal("not-found", f"This night has no table {number}.")
    warnings = broken_challenges(seating, [table])
    seating.clear(table, BY_HAND)
    return Outcome(done=[f"Table {number} is cleared."], warnings=warnings)


def broken_challenges(seating: Seating, tables: list[NightTable]) -> list[str]:
    """A warning for each of these tables that comes from a challenge. Ask before they are cleared."""
    challenged = _challenged(seating)
    return [
        f"Table {table.number} came from a challenge, which stays open."
        for table in tables
        if table.pk in challenged
    ]


def _challenged(seating: Seating) -> set[int]:
    return set(challenge_tables.seated_at(seating.night).values_list("table", flat=True))


def _attendee(seating: Seating, pk: int) -> Attendance:
    attendee = next((each for each in seating.attendance if each.pk == pk), None)
    if attendee is None:
        raise Refusal("not-here", "One of those two is no longer at this night. Choose again.")
    return attendee


def _table_to_leave(seating: Seating, attendee: Attendance) -> NightTable | None:
    """A played one, if they have no other: clearing it is then refused."""
    return seating.table_to_play(attendee.seat) or next(iter(seating.tables_of(attendee.seat)), None)
