"""Who plays whom in the demo: each Master's usual player, and an invented latecomer with a separate crew."""

from functools import partial

from campaign.models import Campaign
from campaign.services.perform import perform
from campaign.services.roster import set_usual_player
from campaign.services.rows import Edit
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.ledger.line_up import player_of_each_master
from encounters.services.late_player import Foothold, IfTaken, KnownMaster, add_player

AUTHOR = "the demo"
LATECOMER = "Mo"
SHARED_MASTER = "Seamus"


def add_roster(campaign: Campaign) -> None:
    """Call once the games are in, and before any night is planned."""
    cast = Cast(campaign)
    for master, player in player_of_each_master(cast).items():
        perform(
            partial(set_usual_player, edit=Edit({}, master), player=cast.players[player].name),
            campaign,
            AUTHOR,
        )
    board = state.board_before(cast, None)
    leader = max(cast.masters, key=lambda master: len(board.land_of(master)))
    last_day = state.games(campaign).latest("position").date
    foothold = Foothold(min(board.land_of(leader)), last_day, "A foothold for a late arrival")
    crew = KnownMaster(campaign.masters.get(name=SHARED_MASTER).pk, IfTaken.SEPARATE)
    perform(partial(add_player, name=LATECOMER, master=crew, foothold=foothold), campaign, AUTHOR)
