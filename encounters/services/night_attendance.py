"""Saying who is at a club night.

A form sends who it showed as here, and who is ticked now. Only the difference is stored, so two organisers who
each add a late arrival keep both.
"""

import re
from collections.abc import Iterable, Sequence

from campaign.refusal import Refusal, listed
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer
from encounters.ledger import challenge_tables
from encounters.ledger.seating import Seating
from encounters.models import Attendance
from encounters.models.nights import Seat
from encounters.services.night_tables import broken_challenges, open_night, seat_the_free, table_in_words

# More new tables than this are not told one by one.
MOST_TOLD = 3


def attendance_basis(seats: Iterable[Seat]) -> str:
    """Who a form showed as here, as text for it to send back."""
    return " ".join(f"{seat.master_id}:{seat.player_id or 0}" for seat in seats)


def _seats_in(basis: str) -> list[Seat]:
    found = re.findall(r"\b([0-9]{1,18}):([0-9]{1,18})\b", basis)
    return [Seat(int(master), int(player) or None) for master, player in found]


def set_attendance(writer: Writer, night_id: int, here: Sequence[Seat], basis: str | None = None) -> Outcome:
    """`basis` is the `attendance_basis` of those who were shown. Without one, `here` replaces whoever is stored."""
    seating = open_night(writer, night_id)
    stored = [attendee.seat for attendee in seating.attendance]
    shown = {seat.person: seat for seat in (stored if basis is None else _seats_in(basis))}
    changed = [seat for seat in here if shown.get(seat.person) != seat]
    _check_unchanged_meanwhile(seating, shown, changed)
    for seat in changed:
        _name_the_player(seating, seat)

    outcome = Outcome()
    had_a_table = [each for each in seating.attendance if seating.tables_of(each.seat)]
    staying = {seat.person for seat in here}
    leavers = [each for each in seating.attendance if each.seat.person in shown.keys() - staying]
    _let_leave(seating, leavers, outcome)
    arrivals = [seat for seat in changed if not seating.attendee(seat)]
    for seat in changed:
        admit(seating, seat)
    if arrivals:
        outcome.done.append(f"Added {listed([seating.name(seat) for seat in arrivals])}.")
    _bring_tables_into_line(seating, changed, outcome)
    if new_tables := seat_the_free(seating):
        told = [table_in_words(seating, table) for table in new_tables]
        outcome.done += told if len(told) <= MOST_TOLD else [f"Set {len(told)} more tables."]
    if stranded := [seating.name(each.seat) for each in seating.free if each in had_a_table]:
        outcome.warnings.append(f"That leaves {listed(stranded)} with no table.")
    outcome.done = outcome.done or ["The list is saved."]
    return outcome


def admit(seating: Seating, seat: Seat) -> None:
    """Adds someone to the night, or changes the Master that they bring."""
    if seat.player_id and seat.player_id not in seating.cast.players:
        raise Refusal("not-found", "One of those players is no longer in this campaign. Check the list.")
    attendee = seating.attendee(seat)
    if attendee is None:
        seating.arrive(seat)
    elif attendee.master_id != seat.master_id:
        seating.check_master(seat.master_id)
        attendee.master_id = seat.master_id
        attendee.save()


def _check_unchanged_meanwhile(
    seating: Seating, shown: dict[tuple[str, int], Seat], changed: list[Seat]
) -> None:
    """Refuses to replace, unseen, another organiser's word on the same person."""
    news = []
    seen = dict(shown)
    for seat in changed:
        attendee = seating.attendee(seat)
        if attendee and attendee.seat not in (seat, shown.get(seat.person)):
            news.append(f"{seating.name(seat)} now brings {seating.cast.names[attendee.master_id]}.")
            seen[seat.person] = attendee.seat
        elif not attendee and seat.person in shown and seat.player_id in seating.cast.players:
            news.append(f"{seating.name(seat)} has left.")
            del seen[seat.person]
    if news:
        message = "This list has been changed since the form was opened, so nothing was stored."
        advice = "Save again to replace that change."
        raise Conflict(" ".join([message, *news, advice]), attendance_basis(seen.values()))


def _name_the_player(seating: Seating, seat: Seat) -> None:
    """Where a Master is here with no player, someone who arrives with that Master is that person."""
    nameless = seating.attendee(Seat(seat.master_id))
    if not nameless or seat.player_id not in seating.cast.players or seating.attendee(seat):
        return
    for table in seating.tables_of(nameless.seat):
        if table.seats[0].person == nameless.seat.person:
            table.a_player_id = seat.player_id
        else:
            table.b_player_id = seat.player_id
        table.save()
    nameless.player_id = seat.player_id
    nameless.save()


def _let_leave(seating: Seating, leavers: list[Attendance], outcome: Outcome) -> None:
    tables = [table for each in leavers for table in seating.unplayed_tables_of(each.seat)]
    challenges = list(challenge_tables.seated_at(seating.night).filter(table__in=tables))
    outcome.warnings += broken_challenges(seating, list(dict.fromkeys(tables)))
    gone = []
    for attendee in leavers:
        name = seating.name(attendee.seat)
        if seating.leave(attendee):
            gone.append(name)
        else:
            outcome.warnings.append(f"{name} has played, so stays on the list and is given no other table.")
    if gone:
        outcome.done.append(f"Took {listed(gone)} off the list.")
    challenge_tables.seat_again(seating.cast, challenges)


def _bring_tables_into_line(seating: Seating, changed: list[Seat], outcome: Outcome) -> None:
    """Someone who changes Master keeps their table and their opponent, if the rules let those two meet."""
    brought = {seat.person: seat for seat in changed}
    for table in list(seating.tables):
        old = [seat._replace(stake_id=None) for seat in table.seats]
        first, second = (brought.get(seat.person, seat) for seat in old)
        if not table.entry_id and [first, second] != old:
            outcome.warnings += broken_challenges(seating, [table])
            seating.clear(table)
            try:
                seating.seat(first, second, table.number)
            except Refusal as refusal:
                raise Refusal(refusal.code, f"Table {table.number}: {refusal.message}") from refusal
