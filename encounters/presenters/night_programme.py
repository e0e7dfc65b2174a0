"""One club night as its readers see it: its tables, who sits out, and what came of it."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Q

from campaign import limits
from campaign.models import Master, Player
from campaign.refusal import Refusal, counted
from encounters.ledger import challenge_tables, order
from encounters.ledger.cast import Cast
from encounters.ledger.seating import Seating
from encounters.models import Attendance, Entry, Night, NightTable
from encounters.models.nights import Seat
from encounters.presenters.moment import Moment
from encounters.presenters.offers import Offer, landless_meeting
from encounters.presenters.receipts import Receipt, receipts
from encounters.presenters.sentence import Sentence
from encounters.rules.replay import Replay
from encounters.rules.values import SIDES, WON_IN_A_GAME, Cause
from territories.models import Territory

# The most games that a night's page shows: every table's, and as many again that had no table.
MOST_GAMES = 2 * limits.TABLES


class Guest(NamedTuple):
    """A `Seat`, with its rows loaded for showing."""

    master: Master
    player: Player | None
    stake: Territory | None
    # These are known only for a game to come.
    is_prize: bool = False
    is_last_stand: bool = False
    extra_soulstones: int = 0

    @classmethod
    def at(cls, cast: Cast, seat: Seat) -> "Guest":
        stake = cast.territory(seat.stake_id) if seat.stake_id else None
        return cls(cast.masters[seat.master_id], cast.players.get(seat.player_id), stake)

    def facing(self, today: Moment, opponent: "Guest") -> "Guest":
        """With what the house rules make of their game."""
        offer, stake = (
            Offer.at(today, self.master, opponent.master),
            self.stake.number if self.stake else None,
        )
        return self._replace(
            is_prize=offer.is_prize(stake),
            is_last_stand=offer.is_last_stand(stake),
            extra_soulstones=offer.extra_soulstones,
        )

    def __str__(self) -> str:
        return f"{self.master} · {self.player}" if self.player else str(self.master)


class ShownTable(NamedTuple):
    number: int
    sides: list[Guest]
    # Its game, once that is recorded.
    receipt: Receipt | None
    # Why its game could not be recorded as things now stand, in the rule's sentence.
    obstacle: str
    # What two landless Masters will play for, if no stake says so yet.
    note: str = ""

    @property
    def card_query(self) -> str:
        """Asks the pre-game card for this game."""
        query: dict[str, object] = {}
        for letter, side in zip(SIDES, self.sides, strict=True):
            query[f"{letter}_master"] = side.master.number
            if side.player:
                query[f"{letter}_player"] = side.player.name
            if side.stake:
                query[f"{letter}_stake"] = side.stake.number
        return urlencode(query)


class Bye(NamedTuple):
    guest: Guest
    reason: str


class Programme:
    """Reads each part when it is first asked for. No reading grows with the tables or with the ledger."""

    def __init__(self, today: Moment, night: Night) -> None:
        self.today = today
        self.cast = today.cast
        self.night = night
        self.seating = Seating(self.cast, night)
        self.days_away = (night.date - self.cast.campaign.today()).days

    @property
    def is_over(self) -> bool:
        return self.days_away < 0 or bool(self.cast.campaign.closed_on)

    @cached_property
    def tables(self) -> list[ShownTable]:
        return [self._shown(table) for table in self.seating.tables]

    def _shown(self, table: NightTable) -> ShownTable:
        a, b = (Guest.at(self.cast, seat) for seat in table.seats)
        if table.entry_id or self.is_over:
            return ShownTable(table.number, [a, b], self._receipts.get(table.entry_id or 0), "")
        note = "" if a.stake or b.stake else landless_meeting(self.today, a.master, b.master)
        sides = [a.facing(self.today, b), b.facing(self.today, a)]
        return ShownTable(table.number, sides, None, self._obstacle(table), note)

    @property
    def to_play(self) -> list[ShownTable]:
        return [table for table in self.tables if not table.receipt]

    @property
    def other_games(self) -> list[Receipt]:
        """The day's games that had no table."""
        at_tables = {table.entry_id for table in self.seating.tables}
        return [receipt for pk, receipt in self._receipts.items() if pk not in at_tables]

    @cached_property
    def free(self) -> list[Guest]:
        """Those who have no table, by name."""
        guests = (Guest.at(self.cast, attendee.seat) for attendee in self.seating.free)
        return sorted(guests, key=lambda guest: (guest.player or guest.master).key)

    @property
    def sitting_out(self) -> list[Bye]:
        """Nobody sits out of a night that is not paired yet."""
        reasons = dict(Attendance.SittingOut.choices)
        return [
            Bye(Guest.at(self.cast, attendee.seat), str(reasons[attendee.sitting_out]))
            for attendee in self.seating.free
            if attendee.sitting_out
        ]

    @property
    def waiting(self) -> list[Guest]:
        """Those who have no table, and have not been told to sit out."""
        sitting_out = [bye.guest for bye in self.sitting_out]
        return [guest for guest in self.free if guest not in sitting_out]

    @property
    def can_be_paired(self) -> bool:
        """Whether pairing might seat anyone more. Those who sit out by the rules could not meet before, either."""
        if len(self.free) < 2:
            return False
        if not self.night.paired or self.days_away < 0:
            return True
        board, masters = self.today.board, {each.master for each in self.free}
        if len(masters) < 2:
            return False
        if not all(board.is_landless(master.pk) for master in masters):
            return True
        rules = self.today.rules
        return rules.friendlies or self.seating.spare_prizes(Replay(board, rules)) > 0

    @cached_property
    def kept_apart(self) -> list[str]:
        """Each two, by name, who have agreed a challenge since pairing, and are both here with no game yet."""
        campaign, seating = self.cast.campaign, self.seating
        if self.is_over or not self.night.paired or "challenge" not in campaign.version.numbers:
            return []
        played = {seat.person for table in seating.tables if table.entry_id for seat in table.seats}
        to_play = {attendee.seat.person for attendee in seating.attendance} - played
        together = [{seat.person for seat in table.seats} for table in seating.tables]
        return [
            " and ".join(map(seating.name, challenge.seats))
            for challenge in challenge_tables.without_a_table(campaign)
            if (two := {seat.person for seat in challenge.seats}) <= to_play and two not in together
        ]

    @cached_property
    def recap(self) -> list[Sentence]:
        """The night's results in a few sentences. Empty until there is one."""
        games = self._receipts.values()
        if not games:
            return []
        changes = [change for receipt in games for change in receipt.effects.changes]
        causes = Counter(change.cause for change in changes)
        played = f"{counted(len(games), 'game')} played"
        if self.to_play:
            played += f", and {len(self.to_play)} {'with no result' if self.is_over else 'to come'}"
        sentences = [Sentence("{}.", played)]
        gains = Counter[int | None]()
        for change in changes:
            if change.cause in WON_IN_A_GAME and change.before:
                gains[change.after.holder] += 1
                gains[change.before.holder] -= 1
        for verb, sign in (("gained", 1), ("lost", -1)):
            masters = [self.cast.masters[pk] for pk, gain in gains.items() if pk and sign * gain > 0]
            if masters:
                sentences.append(Sentence("{} {} land.", Sentence.listing(masters), verb))
        for cause in (Cause.SALTED, Cause.UNSALTED):
            if count := causes[cause]:
                land = counted(count, "territory was", "territories were")
                sentences.append(Sentence("{} {}.", land, cause.value))
        if not changes:
            sentences.append(Sentence("No land changed hands."))
        return sentences + [Sentence("{} won the campaign.", game.victor) for game in games if game.victor]

    @cached_property
    def _receipts(self) -> dict[int, Receipt]:
        """By entry: the tables' games, and that day's games which are at no night's table."""
        date, campaign = self.night.date, self.cast.campaign
        at_tables = [table.entry_id for table in self.seating.tables if table.entry_id]
        if self.days_away > 0 and not at_tables:
            return {}
        others = order.on_day(campaign, date).games().filter(nighttable=None).values("pk")[:MOST_GAMES]
        games = Entry.objects.live().filter(Q(pk__in=at_tables) | Q(pk__in=others))
        return {receipt.entry.pk: receipt for receipt in receipts(self.cast, games, self.today)}

    def _obstacle(self, table: NightTable) -> str:
        # The page has read today's board already.
        self.seating.replay = Replay(self.today.board, self.today.rules)
        try:
            self.seating.check_table(*table.seats)
        except Refusal as refusal:
            return refusal.message
        return ""
