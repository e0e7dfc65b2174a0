"""Adding and editing Masters."""

from campaign.models import Master
from campaign.roster import faction_named, player_called
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, edited, saved


def save_master(writer: Writer, edit: Edit, faction: str, player: str | None = None) -> Outcome:
    """`faction` and the usual `player` are names. One that the campaign lacks is added. None keeps the player."""
    master = edited(writer, Master, edit)
    master.faction = faction_named(writer.campaign, faction)
    if player is not None:
        master.played_by = player_called(writer.campaign, player)
    return saved(master)


def set_usual_player(writer: Writer, edit: Edit, player: str) -> Outcome:
    """`edit` says which Master. A `player` whom the campaign lacks is added, and an empty name means nobody."""
    master = edited(writer, Master, edit)
    master.played_by = player_called(writer.campaign, player)
    master.save()
    told = f"{master.played_by} plays {master}." if master.played_by else f"{master} has no usual player."
    return Outcome(done=[told], pk=master.pk)
