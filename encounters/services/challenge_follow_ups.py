"""Keeping challenges in step with the ledger. It runs inside another service's transaction."""

from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from encounters.ledger import challenge_games, challenge_tables
from encounters.ledger.cast import Cast
from encounters.presenters.challenges import referee_of
from encounters.presenters.moment import Moment
from encounters.services.record import GameOutcome


def settle_challenges(writer: Writer, outcome: Outcome, **signal: object) -> None:
    """Reopens each challenge whose game is no longer its own, and gives each accepted one its game."""
    campaign = writer.campaign
    if not writer.affects_play or "challenge" not in campaign.version.numbers:
        return
    today = Moment(Cast(campaign, for_showing=False))
    is_a_new_game = isinstance(outcome, GameOutcome)
    reopened = [] if is_a_new_game else challenge_games.reopen(campaign)
    for challenge in challenge_games.settle(campaign):
        challenge_tables.give_up_table(today.cast, challenge)
        if is_a_new_game:
            outcome.follow_ups.append(
                f"This settles {challenge.a_player}'s challenge to {challenge.b_player}."
            )
    challenge_tables.seat_again(today.cast, reopened)
    seated = campaign.challenges.filter(
        entry=None, table__entry=None, table__night__date__gte=campaign.today()
    )
    for challenge in seated.select_related("table__night"):
        challenge_tables.pass_on_stakes(referee_of(today), challenge)
