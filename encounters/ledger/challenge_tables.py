"""An accepted challenge's table at a club night. Only this module sets or clears a challenge's `table`."""

from collections.abc import Collection

from django.db.models import QuerySet

from campaign.models import Campaign, Version
from campaign.refusal import Refusal
from encounters.ledger import challenge_games
from encounters.ledger.cast import Cast
from encounters.ledger.challenge_rules import Referee
from encounters.ledger.seating import Seating
from encounters.models import Challenge, Night, NightTable
from encounters.models.seats import Seat


def coming_table(challenge: Challenge) -> NightTable | None:
    """Its table, unless that night is over or some game has been played at it."""
    table = challenge.table
    return table if table and not table.entry_id and table.night.date >= challenge.campaign.today() else None


def shared_nights(challenge: Challenge) -> QuerySet[Night]:
    """Today's and the coming nights that both players attend, soonest first."""
    nights = challenge.campaign.nights.filter(date__gte=challenge.campaign.today())
    return nights.filter(attendance__player=challenge.a_player_id).filter(
        attendance__player=challenge.b_player_id
    )


def without_a_table(campaign: Campaign) -> list[Challenge]:
    """The accepted challenges that are still to be played, oldest first. One whose score is reported is not."""
    accepted = campaign.challenges.open(campaign.today()).filter(state=Challenge.State.ACCEPTED)
    unseated = [each for each in accepted.select_related("table__night") if not coming_table(each)]
    waiting_games = list(campaign.waiting.all()) if unseated else []
    return [each for each in unseated if not challenge_games.report_of(each, waiting_games)]


def seated_at(night: Night) -> QuerySet[Challenge]:
    """Those that are still to be played, and have a table at this night."""
    return Challenge.objects.filter(table__night=night, entry=None)


def seat_all(seating: Seating) -> None:
    """Gives a table to each accepted challenge whose two players are at this night, and free."""
    campaign = seating.cast.campaign
    if "challenge" in campaign.version.numbers and seating.night.date >= campaign.today():
        for challenge in without_a_table(campaign):
            seat(seating, challenge)


def seat_again(cast: Cast, challenges: Collection[Challenge]) -> None:
    """Finds the soonest table for each of these that is to be played and now has none."""
    for challenge in without_a_table(cast.campaign) if challenges else ():
        if challenge in challenges:
            seat_at_first_chance(cast, challenge)


def seat_at_first_chance(cast: Cast, challenge: Challenge) -> NightTable | None:
    for night in shared_nights(challenge):
        if table := seat(Seating(cast, night), challenge):
            return table
    return None


def seat(seating: Seating, challenge: Challenge) -> NightTable | None:
    """Gives it a table if its two are here and free, or sit together already. Nobody else's table changes."""
    table = _table_they_share(seating, challenge)
    if not table and not all(map(seating.is_free, challenge.seats)):
        return None
    referee = Referee(seating.cast, seating.replay.board, seating.replay.rules)
    first, second = referee.as_they_stand(*challenge.seats)
    if table:
        _set_stakes(table, first, second)
    else:
        try:
            table = seating.seat(first, second)
        except Refusal:
            return None  # The two cannot meet as things stand. The challenge's own page says why.
    challenge.table = table
    challenge.save()
    return table


def _table_they_share(seating: Seating, challenge: Challenge) -> NightTable | None:
    table = seating.table_to_play(challenge.seats[0])
    if table is None or _people(table) != _people(challenge):
        return None
    return None if Challenge.objects.filter(table=table).exclude(pk=challenge.pk).exists() else table


def _people(fixture: NightTable | Challenge) -> set[Seat]:
    return {seat._replace(stake_id=None) for seat in fixture.seats}


def pass_on_stakes(referee: Referee, challenge: Challenge) -> None:
    """Makes its table show the stakes as they now stand."""
    if table := coming_table(challenge):
        _set_stakes(table, *referee.as_they_stand(*challenge.seats))


def _set_stakes(table: NightTable, *seats: Seat) -> None:
    """With no seats, it takes both stakes off."""
    stakes = {seat.master_id: seat.stake_id for seat in seats}
    wanted = stakes.get(table.a_master_id), stakes.get(table.b_master_id)
    if (table.a_stake_id, table.b_stake_id) != wanted:
        table.a_stake_id, table.b_stake_id = wanted
        table.save(update_fields=["a_stake", "b_stake"])
        Version.touch(table.night.campaign_id)


def give_up_table(cast: Cast, challenge: Challenge) -> None:
    """For a challenge that is over, and was not played there. At a paired or past night only the stakes go."""
    table, is_to_come = challenge.table, coming_table(challenge) is not None
    if table is None or (table.entry_id and table.entry_id == challenge.entry_id):
        return
    challenge.table = None
    challenge.save()
    if table.night.paired or not is_to_come:
        _set_stakes(table)
    else:
        Seating(cast, table.night).clear(table)
