"""The demo's invented battle reports: the latest game that was won, as each of its players tells it."""

from functools import partial

from django.db.models import F

from campaign.models import Campaign
from campaign.services.perform import perform
from encounters.demo.pictures import plan_of_a_table
from encounters.services.battle_reports import Draft, write_battle_report
from encounters.services.challenges import Actor
from encounters.services.photos import NewPhoto, PhotoChanges

AUTHOR = "the demo"
WINNERS = """\
I meant to hold the middle and let them come to me. That plan lasted until the second turn, when half my crew was \
stuck behind a wall that I had put there myself.

What won it was the cheapest model on the table, who walked the length of the left flank **without once being \
looked at**, and was standing in the right place when it ended."""
LOSERS = "I saw that model on every turn, and on every turn I thought: *next turn*. I would like my land back, please."


def add_battle_reports(campaign: Campaign) -> None:
    game = campaign.entries.games().live().exclude(a_vp=F("b_vp")).latest("position")
    winner, loser = game.sides if game.outcome == "a" else reversed(game.sides)
    colours = dict(campaign.masters.values_list("pk", "colour"))
    plan = plan_of_a_table(game.number, colours[loser.master_id], colours[winner.master_id])
    photos = PhotoChanges([NewPhoto(plan, "Where the two crews met, sketched afterwards")])
    for side, draft in ((winner, Draft(WINNERS, photos)), (loser, Draft(LOSERS))):
        service = partial(
            write_battle_report, game_number=game.number, actor=Actor(side.player_id), draft=draft
        )
        perform(service, campaign, AUTHOR)
