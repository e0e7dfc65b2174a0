"""Sending a challenge, answering it, and reporting its score."""

import datetime as dt
from typing import NamedTuple

from django.db.models import Max
from django.utils import timezone

from campaign import limits
from campaign.access import Access
from campaign.dates import spoken
from campaign.models import Player, Role
from campaign.refusal import Refusal
from campaign.services.outcome import Conflict, Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, edited, load
from encounters.ledger import challenge_games, challenge_tables, challenges
from encounters.ledger.book import ReadOnlyBook
from encounters.ledger.cast import Cast
from encounters.ledger.record import Dated
from encounters.ledger.seating import position_of
from encounters.models import Challenge
from encounters.models.challenges import TIME_TO_ANSWER
from encounters.models.seats import Seat
from encounters.presenters.challenges import Contender, ShownChallenge, Status, referee_of, shown
from encounters.presenters.moment import Moment
from encounters.presenters.offers import Offer
from encounters.rules.report import Report, ReportedSide
from encounters.services.ledger_change import NO_TERMS, Terms
from encounters.services.player_reports import UNTIED, report_game
from encounters.services.record import GameOutcome, IfRepeat, record_game

NOT_YOURS_TO_REPORT = "Only its two players or an organiser can report a challenge's score."


class Actor(NamedTuple):
    """Who is acting: the player that their account is tied to, and whether they are an organiser."""

    player_id: int | None = None
    is_organiser: bool = False

    @classmethod
    def of(cls, access: Access) -> "Actor":
        return cls(access.player_id, access.is_at_least(Role.ORGANISER))

    def speaks_for(self, side: Contender) -> bool:
        """A player speaks for themselves, and an organiser for a player who has no account."""
        if side.player is None:
            return False
        return side.player.pk == self.player_id or (self.is_organiser and not _has_account(side.player))

    def may_withdraw(self, challenge: ShownChallenge) -> bool:
        """The sender or an organiser may. So may the opponent, once they have accepted and can no longer decline."""
        own = challenge.side_of(self.player_id)
        return self.is_organiser or bool(own and own.has_answered)

    def may_report(self, challenge: ShownChallenge) -> bool:
        return self.is_organiser or challenge.side_of(self.player_id) is not None


class Score(NamedTuple):
    """What a challenge does not know of its game. The sender's side is `a`."""

    a_vp: int
    b_vp: int
    date: dt.date
    soulstones: int
    conceded: str = ""
    notes: str = ""


def send_challenge(
    writer: Writer, player_id: int | None, master_id: int, stake: int | None, opponent: Seat, soulstones: int
) -> Outcome:
    """`stake` is a territory's number."""
    today = _today(writer)
    if player_id is None:
        raise Refusal("forbidden", UNTIED)
    sender, receiver = load(writer, Player, pk=player_id), load(writer, Player, pk=opponent.player_id)
    check_players(sender, receiver)
    referee_of(today).check_side(master_id, stake, opponent.master_id)
    values = {
        "a_master_id": master_id,
        "a_player_id": sender.pk,
        "a_stake_id": _key_of(today.cast, stake),
        "b_master_id": opponent.master_id,
        "b_player_id": receiver.pk,
        "soulstones": soulstones,
        "expires_on": writer.campaign.today() + TIME_TO_ANSWER,
    }
    challenge = edited(writer, Challenge, Edit(values))
    challenge.save()
    done = [f"Your challenge to {receiver} is sent."]
    if not _has_account(receiver):
        done.append(f"{receiver} has no account, so an organiser answers for them.")
    return Outcome(done=done, pk=challenge.pk, address=challenge.get_absolute_url())


def check_players(sender: Player, receiver: Player) -> None:
    """Refuses one player on both sides, a second open challenge between two, and one too many. It only reads."""
    if sender == receiver:
        raise Refusal("same-player", "You cannot challenge yourself. Choose another player.")
    still_open = sender.campaign.challenges.open(sender.campaign.today())
    if still_open.involving(sender.pk).involving(receiver.pk).exists():
        message = f"You and {receiver} already have an open challenge. Play it or withdraw it first."
        raise Refusal("already-challenged", message)
    most = limits.OPEN_CHALLENGES
    if still_open.involving(sender.pk).count() >= most:
        message = f"You have {most} open challenges, the most that a player can. Play or withdraw one first."
        raise Refusal("limit", message)
    if still_open.involving(receiver.pk).count() >= most:
        message = f"{receiver} has {most} open challenges, the most that a player can. Try again later."
        raise Refusal("limit", message)


def accept_challenge(
    writer: Writer, number: int, actor: Actor, stake: int | None, basis: str = ""
) -> Outcome:
    """`basis` is the challenge's as it was shown."""
    today = _today(writer)
    challenge = _to_answer(today, number, actor)
    row, campaign = challenge.row, writer.campaign
    if basis and basis != challenge.basis:
        message = f"{challenge.sender} has changed their stake since this page was opened. Check it, then accept again."
        raise Conflict(message, challenge.basis)
    referee_of(today).check_side(row.b_master_id, stake, row.a_master_id, challenge.sender.settled_seat)
    if challenge_games.report_of(row, campaign.waiting.all()):
        # Once confirmed, that earlier game would be taken for this one.
        message = f"A game between {challenge.sender} and {challenge.receiver} waits to be confirmed. Accept after that."
        raise Refusal("report-waiting", message)
    row.state, row.answered, row.b_stake_id = (
        Challenge.State.ACCEPTED,
        timezone.now(),
        _key_of(today.cast, stake),
    )
    row.seen_up_to = campaign.entries.games().aggregate(last=Max("number"))["last"] or 0
    row.save()
    outcome = Outcome(done=["The challenge is accepted."])
    if not challenge_tables.seat_at_first_chance(today.cast, row):
        for night in challenge_tables.shared_nights(row)[:1]:
            outcome.warnings.append(
                f"The tables for {spoken(night.date)} are already set, and stay as they are. "
                "An organiser can pair that night again to seat this game."
            )
    return outcome


def decline_challenge(writer: Writer, number: int, actor: Actor) -> Outcome:
    row = _to_answer(_today(writer), number, actor).row
    row.state, row.answered = Challenge.State.DECLINED, timezone.now()
    row.save()
    return Outcome(done=["The challenge is declined."])


def withdraw_challenge(writer: Writer, number: int, actor: Actor) -> Outcome:
    today = _today(writer)
    challenge = _still_open(today, number)
    if not actor.may_withdraw(challenge):
        raise Refusal("forbidden", f"Only {challenge.sender} or an organiser can withdraw this challenge.")
    if challenge.report:
        raise Refusal(
            "report-waiting", "Its score is already reported. Withdraw or dispute that report first."
        )
    challenges.withdraw(today.cast, challenge.row)
    outcome = Outcome(done=["The challenge is withdrawn."])
    if (table := challenge.table) and table.night.paired:
        outcome.warnings.append(
            f"The two keep table {table.number} on {spoken(table.night.date)}, with no stakes agreed."
        )
    return outcome


def choose_stake_again(writer: Writer, number: int, actor: Actor, letter: str, stake: int | None) -> Outcome:
    """For the side with that letter, whose stake no longer stands. One that does stand cannot be changed."""
    today = _today(writer)
    challenge = _still_open(today, number)
    side, other = challenge.sides if letter == "a" else challenge.sides[::-1]
    if not actor.speaks_for(side):
        raise Refusal("forbidden", f"Only {side} can choose {side.master}'s stake.")
    if not side.must_choose_again:
        raise Refusal(
            "conflict", f"{side.master}'s stake does not need choosing again, so nothing was changed."
        )
    referee = referee_of(today)
    referee.check_side(side.master.pk, stake, other.master.pk, other.settled_seat)
    setattr(challenge.row, f"{side.letter}_stake_id", _key_of(today.cast, stake))
    challenge.row.save()
    challenge_tables.pass_on_stakes(referee, challenge.row)
    staked = "nothing" if stake is None else today.cast.territories[stake]
    return Outcome(done=[f"{side.master} now stakes {staked}."])


def report_score(
    writer: Writer,
    number: int,
    actor: Actor,
    score: Score,
    terms: Terms = NO_TERMS,
    if_repeat: IfRepeat = IfRepeat.WARN,
) -> GameOutcome:
    """An organiser records the game. A player reports it, and it is confirmed as any other report is."""
    today = _today(writer)
    challenge = _still_open(today, number)
    if not actor.may_report(challenge):
        raise Refusal("forbidden", NOT_YOURS_TO_REPORT)
    if challenge.status != Status.ACCEPTED:
        raise Refusal("conflict", f"{challenge.receiver} has not accepted this challenge yet.")
    if score.date < challenge.row.sent_on:
        message = f"The challenge was sent on {spoken(challenge.row.sent_on)}, so its game cannot be earlier."
        raise Refusal("unreadable", message, "date")
    game = _game(today.cast, challenge, score)
    if actor.is_organiser:
        return record_game(writer, game, terms, if_repeat=if_repeat)
    return report_game(writer, game, actor.player_id, if_repeat)


def _game(cast: Cast, challenge: ShownChallenge, score: Score) -> Dated:
    """A Master who had nothing to stake on the day stakes nothing. Any other lost stake is for the rules to refuse."""
    then = Moment(cast, position_of(cast, score.date))
    seats = challenge.row.seats

    def stake(seat: Seat, other: Seat) -> int | None:
        if seat.stake_id and then.board.is_landless(seat.master_id):
            offer = Offer.at(then, cast.masters[seat.master_id]).answering(cast.numbers[other.stake_id])
            if not offer.choices.territories:
                return None
        return cast.numbers[seat.stake_id]

    a, b = (
        ReportedSide(seat.master_id, cast.players[seat.player_id or 0].name, stake(seat, other), vp)
        for seat, other, vp in zip(seats, seats[::-1], (score.a_vp, score.b_vp), strict=True)
    )
    return Dated(score.date, Report(a, b, score.soulstones, score.conceded, score.notes))


def _today(writer: Writer) -> Moment:
    book = ReadOnlyBook(writer.campaign)
    book.require_open()
    return Moment(book.cast)


def _still_open(today: Moment, number: int) -> ShownChallenge:
    for challenge in shown(today, today.cast.campaign.challenges.filter(number=number)):
        if not challenge.is_open:
            raise Refusal("conflict", f"This challenge is no longer open. {challenge.summary}")
        return challenge
    raise Refusal("not-found", "That challenge is no longer in the campaign.")


def _to_answer(today: Moment, number: int, actor: Actor) -> ShownChallenge:
    challenge = _still_open(today, number)
    if not actor.speaks_for(challenge.receiver):
        message = (
            f"Only {challenge.receiver} can answer this challenge, or an organiser if they have no account."
        )
        raise Refusal("forbidden", message)
    if challenge.status != Status.SENT:
        raise Refusal("conflict", "This challenge has already been accepted, so nothing was changed.")
    return challenge


def _has_account(player: Player) -> bool:
    return hasattr(player, "membership")


def _key_of(cast: Cast, stake: int | None) -> int | None:
    return None if stake is None else cast.territories[stake].pk
