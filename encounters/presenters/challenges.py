"""Challenges as they stand today. Nothing here is stored: an expiry or a lost stake is worked out on reading."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.http import urlencode

from campaign.dates import spoken
from campaign.digests import digest
from campaign.models import Master, Player
from encounters.ledger import challenge_games, challenge_tables
from encounters.ledger.challenge_rules import Referee
from encounters.models import Challenge, NightTable, WaitingGame
from encounters.models.seats import Seat
from encounters.presenters.matchup import NO_STAKE
from encounters.presenters.moment import Moment
from encounters.presenters.offers import Offer
from encounters.rules.values import SIDES
from territories.models import Territory


class Status(StrEnum):
    SENT = "sent"
    ACCEPTED = "accepted"
    PLAYED = "played"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    EXPIRED = "expired"
    # A Master has retired, a player has been deleted, or the campaign is closed.
    CANCELLED = "cancelled"


class Contender(NamedTuple):
    """One side of a challenge."""

    letter: str
    master: Master
    # None once they have been deleted.
    player: Player | None
    # While the challenge is open, only a stake that the Master may still make.
    stake: Territory | None
    # The stake that was agreed, if the challenge is open and the Master may no longer make it.
    lost_stake: Territory | None
    must_choose_again: bool
    has_answered: bool
    # The rest are known only while the game is to come. `why_lost` is empty if the stake was simply lost.
    why_lost: str = ""
    is_prize: bool = False
    is_last_stand: bool = False
    extra_soulstones: int = 0

    @property
    def settled_seat(self) -> Seat | None:
        """Their seat as it stands. None while they have a stake to choose."""
        if not self.has_answered or self.must_choose_again:
            return None
        return Seat(
            self.master.pk, self.player.pk if self.player else None, self.stake.pk if self.stake else None
        )

    def __str__(self) -> str:
        return str(self.player or self.master)


@dataclass
class ShownChallenge:
    row: Challenge
    status: Status
    sender: Contender
    receiver: Contender
    # Why it cannot be played as things stand, or why it was cancelled. Otherwise empty.
    obstacle: str = ""
    # Its table at today's night or a coming one.
    table: NightTable | None = None
    # Its score, where that is reported and not yet confirmed.
    report: WaitingGame | None = None

    def __str__(self) -> str:
        return f"{self.sender}'s challenge to {self.receiver}"

    def get_absolute_url(self) -> str:
        return self.row.get_absolute_url()

    @property
    def sides(self) -> tuple[Contender, Contender]:
        return self.sender, self.receiver

    @property
    def is_open(self) -> bool:
        return self.status in (Status.SENT, Status.ACCEPTED)

    @property
    def is_ready(self) -> bool:
        """Whether only the score is left to report."""
        is_held_up = self.obstacle or self.report or any(side.must_choose_again for side in self.sides)
        return self.status == Status.ACCEPTED and not is_held_up

    @property
    def basis(self) -> str:
        """A digest of what the opponent is asked to accept."""
        return digest(self.row.a_stake_id, self.row.a_player_id)

    @property
    def card_address(self) -> str:
        """The pre-game card for these two and their stakes."""
        chosen: dict[str, str | int] = {}
        for side in self.sides:
            chosen[f"{side.letter}_master"] = side.master.number
            chosen[f"{side.letter}_player"] = side.player.name if side.player else ""
            chosen[f"{side.letter}_stake"] = side.stake.number if side.stake else NO_STAKE
        return f"{self.row.campaign.url('card')}?{urlencode(chosen)}"

    def offer_to(self, today: Moment, side: Contender) -> Offer:
        """What that side may stake, given what the other has."""
        other = self.receiver if side.letter == "a" else self.sender
        offer = Offer.at(today, side.master, other.master)
        return offer.answering(other.stake.number if other.stake else None) if other.settled_seat else offer

    def side_of(self, player_id: int | None) -> Contender | None:
        return next((side for side in self.sides if side.player and side.player.pk == player_id), None)

    @property
    def summary(self) -> str:
        """Where it stands, in a sentence or two."""
        if self.obstacle:
            return self.obstacle
        match self.status:
            case Status.SENT:
                return f"It can be answered until {spoken(self.row.expires_on)}."
            case Status.ACCEPTED:
                return self._what_is_left()
            case Status.PLAYED:
                return f"It was played, as {self.row.entry}."
            case Status.DECLINED:
                return f"{self.receiver} declined it."
            case Status.EXPIRED:
                return f"It expired, with no answer by {spoken(self.row.expires_on)}."
        return "It was withdrawn."

    def _what_is_left(self) -> str:
        if self.report:
            return "The score is reported, and waits to be confirmed."
        if choosing := [str(side) for side in self.sides if side.must_choose_again]:
            return f"Accepted, but {' and '.join(choosing)} must choose a stake again."
        if self.table:
            return f"Accepted: table {self.table.number} on {spoken(self.table.night.date)}."
        return "Accepted, and still to be played."


class OwnChallenge(NamedTuple):
    """An open challenge, as one of its two players sees it."""

    challenge: ShownChallenge
    me: Contender
    opponent: Contender

    @property
    def is_to_answer(self) -> bool:
        return not self.me.has_answered

    @property
    def is_to_play(self) -> bool:
        return self.challenge.status == Status.ACCEPTED and not self.challenge.report

    @property
    def next_step(self) -> str:
        """What this player can do now, worded for a link to `address`. Empty if they can only wait."""
        if self.is_to_answer:
            return "Answer"
        if self.me.must_choose_again:
            return "Choose a stake"
        return "Report the score" if self.challenge.is_ready else ""

    @property
    def address(self) -> str:
        """The page on which to take the next step."""
        row = self.challenge.row
        return row.campaign.url("challenge-score" if self.challenge.is_ready else "challenge", row.number)


def live_challenges(today: Moment, player_id: int) -> list[OwnChallenge]:
    """A player's open challenges: those to answer, then those to play, then the rest.

    It takes at most two queries beyond the moment's own, and none in a campaign that never had a challenge.
    """
    own = []
    for challenge in open_challenges(today, player_id):
        me = challenge.side_of(player_id) or challenge.sender
        own.append(OwnChallenge(challenge, me, challenge.receiver if me.letter == "a" else challenge.sender))
    return sorted(own, key=lambda each: (not each.is_to_answer, not each.is_to_play))


def open_challenges(today: Moment, player_id: int | None = None) -> list[ShownChallenge]:
    """Everyone's, or one player's, oldest first."""
    campaign = today.cast.campaign
    if campaign.closed_on or "challenge" not in campaign.version.numbers:
        return []
    rows = campaign.challenges.open(campaign.today())
    # An open challenge has no game, so the ledger's many columns are not joined.
    return _all_shown(today, rows.involving(player_id) if player_id else rows)


def shown(today: Moment, challenges: QuerySet[Challenge]) -> list[ShownChallenge]:
    return _all_shown(today, challenges.select_related("entry"))


def _all_shown(today: Moment, challenges: QuerySet[Challenge]) -> list[ShownChallenge]:
    rows = list(challenges.select_related("table__night"))
    any_to_play = any(row.state == Challenge.State.ACCEPTED and not row.entry_id for row in rows)
    waiting_games = list(today.cast.campaign.waiting.all()) if any_to_play else []
    return [_shown(today, row, waiting_games) for row in rows]


def referee_of(moment: Moment) -> Referee:
    return Referee(moment.cast, moment.board, moment.rules)


def _shown(today: Moment, row: Challenge, waiting_games: Iterable[WaitingGame]) -> ShownChallenge:
    row.campaign = today.cast.campaign
    status, obstacle = _status(today, row)
    report = challenge_games.report_of(row, waiting_games) if status == Status.ACCEPTED else None
    is_to_come = status in (Status.SENT, Status.ACCEPTED) and not report
    sender, receiver = (
        _contender(today, row, letter, seat) for letter, seat in zip(SIDES, row.seats, strict=True)
    )
    if is_to_come:
        sender, receiver = _as_they_stand(today, row, sender, receiver)
    if is_to_come and (refusal := referee_of(today).why_not_meet(row.a_master_id, row.b_master_id)):
        obstacle = refusal.message
    table = challenge_tables.coming_table(row) if is_to_come else None
    if table:
        table.night.campaign = row.campaign
    return ShownChallenge(row, status, sender, receiver, obstacle, table, report)


def _status(today: Moment, row: Challenge) -> tuple[Status, str]:
    """With the reason, for one that is cancelled."""
    if row.entry_id:
        return Status.PLAYED, ""
    if row.state in (Challenge.State.DECLINED, Challenge.State.WITHDRAWN):
        return Status(row.state), ""
    if row.state == Challenge.State.SENT and row.expires_on < row.campaign.today():
        return Status.EXPIRED, ""
    if row.campaign.closed_on:
        return Status.CANCELLED, "The campaign was closed before it was played."
    if None in row.player_ids:
        return Status.CANCELLED, "One of its players is no longer in the campaign."
    for master in (today.cast.masters[seat.master_id] for seat in row.seats):
        if master.retired_on:
            return Status.CANCELLED, f"{master} retired on {spoken(master.retired_on)}, so it is off."
    return Status(row.state), ""


def _contender(today: Moment, row: Challenge, letter: str, seat: Seat) -> Contender:
    """As it was agreed."""
    cast = today.cast
    return Contender(
        letter,
        cast.masters[seat.master_id],
        cast.players.get(seat.player_id),
        stake=cast.territory(seat.stake_id) if seat.stake_id else None,
        lost_stake=None,
        must_choose_again=False,
        has_answered=letter == "a" or row.state == Challenge.State.ACCEPTED or seat.stake_id is not None,
    )


def _as_they_stand(today: Moment, row: Challenge, *agreed: Contender) -> Iterator[Contender]:
    referee = referee_of(today)
    standing = referee.as_they_stand(*row.seats)
    for own, other in ((0, 1), (1, 0)):
        side, offer = agreed[own], Offer.at(today, agreed[own].master, agreed[other].master)
        answer = standing[other] if agreed[other].has_answered else None
        number = today.cast.numbers[standing[own].stake_id]
        lost = side.stake if number is None else None
        yield side._replace(
            stake=None if lost else side.stake,
            lost_stake=lost,
            must_choose_again=side.has_answered
            and referee.must_choose_again(row.seats[own], standing[own], answer),
            why_lost=offer.why_not(lost.number) if lost else "",
            is_prize=offer.is_prize(number),
            is_last_stand=offer.is_last_stand(number),
            extra_soulstones=offer.extra_soulstones,
        )
