"""Adding and editing Masters."""

from campaign.models import Master
from campaign.roster import faction_named
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit, edited, saved


def save_master(writer: Writer, edit: Edit, faction: str) -> Outcome:
    """`faction` is a name. One that the campaign lacks is added."""
    master = edited(writer, Master, edit)
    master.faction = faction_named(writer.campaign, faction)
    return saved(master)
