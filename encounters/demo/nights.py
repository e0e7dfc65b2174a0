"""The demo's invented club nights: the last one, and the next."""

import datetime as dt
from functools import partial

from campaign.models import Campaign
from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.ledger import order, state
from encounters.ledger.cast import Cast
from encounters.ledger.line_up import player_of_each_master
from encounters.models.nights import Seat
from encounters.services.night_tables import set_table
from encounters.services.nights import save_night

AUTHOR = "the demo"
LAST_NOTES = "Strategy: hold the middle of the table."
NEXT_NOTES = (
    "Strategy: carry the crates across the centre line. Schemes are drawn at the table.\nDoors open at seven."
)


def add_nights(campaign: Campaign) -> None:
    """Makes a night of the last day's games, and pairs an odd number for a week later, so that one sits out."""
    last_day = state.games(campaign).latest("position").date
    _night_of_games(campaign, last_day)
    everyone = [Seat(*two) for two in sorted(player_of_each_master(Cast(campaign)).items())]
    people = list({seat.person: seat for seat in everyone}.values())
    details = Edit({"date": last_day + dt.timedelta(weeks=1), "soulstones": 50, "notes": NEXT_NOTES})
    here = people if len(people) % 2 else people[:-1]
    perform(partial(save_night, edit=details, here=here, pair=True), campaign, AUTHOR)


def _night_of_games(campaign: Campaign, date: dt.date) -> None:
    """Sets a table for each of that day's games, which then finds it."""
    games = list(order.on_day(campaign, date).games().live())
    here = [Seat(side.master_id, side.player_id) for game in games for side in game.sides]
    details = Edit({"date": date, "soulstones": 50, "notes": LAST_NOTES})
    outcome = perform(partial(save_night, edit=details, here=here), campaign, AUTHOR).outcome
    night = campaign.nights.get(pk=outcome.pk)
    attendees = dict(night.attendance.values_list("player", "pk"))
    for game in games:
        first, second = (attendees[side.player_id] for side in game.sides)
        perform(partial(set_table, night_id=night.pk, first_id=first, second_id=second), campaign, AUTHOR)
