"""The demo's invented awards."""

from functools import partial

from campaign.models import Campaign
from campaign.services.perform import perform
from campaign.services.rows import Edit
from encounters.demo.notices import AUTHOR
from encounters.services.awards import save_award

AWARDS = (
    ("Best painted", "Noor", "For a chorus line in which no two hats are alike."),
    ("Most sporting opponent", "Tom", "For reminding a rival of the very rule that lost him the game."),
)


def add_awards(campaign: Campaign) -> None:
    for title, name, citation in AWARDS:
        player = campaign.players.get(name=name)
        edit = Edit({"title": title, "player_id": player.pk, "citation": citation})
        perform(partial(save_award, edit=edit), campaign, AUTHOR)
