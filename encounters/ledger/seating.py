"""One club night's attendance and tables, and the rules that a table must keep. Nothing here moves land."""

import datetime as dt
from functools import cached_property

from campaign import limits
from campaign.dates import spoken
from campaign.digests import digest
from campaign.models import Version
from campaign.refusal import Refusal
from encounters.ledger import order, state, table_games
from encounters.ledger.cast import Cast
from encounters.ledger.faults import RETIRED
from encounters.models import Attendance, Night, NightTable, WaitingGame
from encounters.models.nights import Seat
from encounters.rules.control import victor
from encounters.rules.legality import Code, Illegality, explain, illegalities
from encounters.rules.replay import Replay
from encounters.rules.staking import may_meet, spare_prizes
from encounters.rules.values import Encounter, Side

MOST_PRESENT = 2 * limits.TABLES


def position_of(cast: Cast, date: dt.date) -> int | None:
    """Where in the ledger a game on that day would go. None is the end, for today and any day to come."""
    return order.day_end(date) if date < cast.campaign.today() else None


class Seating:
    """Who is at a night, and where they sit. To change it, load it with the campaign locked."""

    def __init__(self, cast: Cast, night: Night) -> None:
        self.cast = cast
        self.night = night
        self.attendance = list(night.attendance.all())
        self.tables = list(night.tables.all())

    @cached_property
    def replay(self) -> Replay:
        """The board and the house rules by which the night's tables are judged."""
        return state.replay_before(self.cast, position_of(self.cast, self.night.date))

    @property
    def basis(self) -> str:
        """A digest of who is here and where they sit. A result that comes in does not change it."""
        tables = [(table.number, table.seats) for table in self.tables]
        return digest([attendee.seat for attendee in self.attendance], tables)

    @property
    def free(self) -> list[Attendance]:
        """Those who are here and have no table, played or not."""
        seated = {seat.person for table in self.tables for seat in table.seats}
        return [attendee for attendee in self.attendance if attendee.seat.person not in seated]

    def name(self, seat: Seat) -> str:
        return self.cast.players[seat.player_id].name if seat.player_id else self.cast.names[seat.master_id]

    def attendee(self, seat: Seat) -> Attendance | None:
        """That person, if they are here, whichever Master they bring."""
        return next((each for each in self.attendance if each.seat.person == seat.person), None)

    def tables_of(self, seat: Seat) -> list[NightTable]:
        return [table for table in self.tables if seat.person in (each.person for each in table.seats)]

    def table_to_play(self, seat: Seat) -> NightTable | None:
        return next((table for table in self.tables_of(seat) if not table.entry_id), None)

    def has_been_played(self, table: NightTable) -> bool:
        """Whether its game is recorded, or is reported and waits to be."""
        return bool(table.entry_id) or table.number in self._reports

    def unplayed_tables_of(self, seat: Seat) -> list[NightTable]:
        return [table for table in self.tables_of(seat) if not self.has_been_played(table)]

    @cached_property
    def _reports(self) -> dict[int, WaitingGame]:
        return table_games.reports_at(self.night, self.tables)

    @property
    def is_won(self) -> bool:
        return victor(self.replay.board, self.replay.rules) is not None

    def spare_prizes(self, replay: Replay) -> int:
        """How many prizes the tables that have no result yet leave for others."""
        games = (self._game(*table.seats) for table in self.tables if not table.entry_id)
        return spare_prizes(replay.board, replay.rules, games)

    def _game(self, first: Seat, second: Seat) -> Encounter:
        a, b = (Side(seat.master_id, self.cast.numbers[seat.stake_id], 0) for seat in (first, second))
        return Encounter(a, b)

    def is_free(self, seat: Seat) -> bool:
        """Whether that person is here and has no table."""
        return self.attendee(seat) is not None and not self.tables_of(seat)

    def check_not_won(self) -> None:
        if (winner := victor(self.replay.board, self.replay.rules)) is not None:
            problem = Illegality(Code.CAMPAIGN_WON, winner)
            raise Refusal(problem.code.value, explain(problem, self.replay.board, self.cast.names))

    def check_master(self, master_id: int) -> None:
        master = self.cast.masters.get(master_id)
        if master is None:
            raise Refusal("unknown-master", "That Master is no longer in this campaign. Choose another.")
        if master.retired_on and has_retired_by(master.retired_on, self.night.date, self.cast):
            message = f"{master} retired on {spoken(master.retired_on)}. Choose another, or bring them back."
            raise Refusal(RETIRED, message)

    def check_table(self, first: Seat, second: Seat) -> None:
        """Refuses, in the rule's own sentence, a game that could not be recorded. A stake may be left open."""
        for seat in (first, second):
            self.check_master(seat.master_id)
        if first.person == second.person and first.player_id:
            raise Refusal("same-player", f"{self.name(first)} cannot be on both sides. Choose someone else.")
        board, rules, game = self.replay.board, self.replay.rules, self._game(first, second)
        neighbours = self.cast.neighbours_under(rules)
        for problem in illegalities(
            board, game, rules._replace(staking_optional=True), self.cast.masters, neighbours
        ):
            # Two landless Masters may yet name a prize.
            if problem.code != Code.BOTH_LANDLESS or not may_meet(board, rules, game.a.master, game.b.master):
                raise Refusal(
                    problem.code.value, explain(problem, board, self.cast.names, "", rules, game, neighbours)
                )

    def seat(self, first: Seat, second: Seat, number: int | None = None) -> NightTable:
        """Seats two who are here at a new table, with these Masters and stakes. No other table changes.

        It takes the lowest free number unless given one. Someone who has played may be seated again. A refusal
        is raised before anything is stored.
        """
        attendees = [self._ready_to_play(seat) for seat in (first, second)]
        self.check_table(first, second)
        table = self.night.tables.create(
            number=number or self._free_number(),
            a_master_id=first.master_id,
            a_player_id=first.player_id,
            a_stake_id=first.stake_id,
            b_master_id=second.master_id,
            b_player_id=second.player_id,
            b_stake_id=second.stake_id,
        )
        self.tables = sorted([*self.tables, table], key=lambda each: each.number)
        for attendee, seat in zip(attendees, (first, second), strict=True):
            if attendee.sitting_out or attendee.master_id != seat.master_id:
                attendee.master_id, attendee.sitting_out = seat.master_id, ""
                attendee.save()
        Version.touch(self.night.campaign_id)
        return table

    def clear(self, table: NightTable, why: str = Attendance.SittingOut.NO_OPPONENT) -> None:
        """Takes away a table that has not been played. On a paired night, its two then sit out for that reason."""
        if table.entry_id:
            message = f"Table {table.number} has been played, so it stays. Void its game to change it."
            raise Refusal("has-history", message)
        self.tables.remove(table)
        table.delete()
        for seat in table.seats:
            if self.night.paired and (attendee := self.attendee(seat)) and not self.tables_of(seat):
                attendee.sitting_out = why
                attendee.save()
        Version.touch(self.night.campaign_id)

    def arrive(self, seat: Seat) -> None:
        """Adds someone who is not here yet."""
        self.check_master(seat.master_id)
        if len(self.attendance) >= MOST_PRESENT:
            message = f"A night can have at most {limits.TABLES} tables, so at most {MOST_PRESENT} people."
            raise Refusal("limit", message)
        self.attendance.append(
            self.night.attendance.create(master_id=seat.master_id, player_id=seat.player_id)
        )
        Version.touch(self.night.campaign_id)

    def leave(self, attendee: Attendance) -> bool:
        """Clears their unplayed tables, and no other. Someone who has played stays on the list: that gives False."""
        for table in self.unplayed_tables_of(attendee.seat):
            self.clear(table)
        if self.tables_of(attendee.seat):
            return False
        self.attendance.remove(attendee)
        attendee.delete()
        Version.touch(self.night.campaign_id)
        return True

    def _ready_to_play(self, seat: Seat) -> Attendance:
        attendee = self.attendee(seat)
        if attendee is None:
            raise Refusal("not-here", f"{self.name(seat)} is not at this night. Add them to it first.")
        if table := self.table_to_play(seat):
            message = f"{self.name(seat)} is at table {table.number}. Swap them, or clear that table first."
            raise Refusal("already-seated", message)
        return attendee

    def _free_number(self) -> int:
        free = set(range(1, limits.TABLES + 1)) - {table.number for table in self.tables}
        if not free:
            raise Refusal("limit", f"A night can have at most {limits.TABLES} tables.")
        return min(free)


def has_retired_by(retired_on: dt.date, date: dt.date, cast: Cast) -> bool:
    """Whether a Master is gone for a night. One who retired on a past night's day may have played in it first."""
    return date > retired_on or date >= cast.campaign.today()
