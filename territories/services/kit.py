"""Switching the kit on and off."""

from campaign.services.campaigns import change_settings
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer
from campaign.services.rows import Edit
from territories.kit import stock


def switch_kit(writer: Writer, edit: Edit) -> Outcome:
    """Sets the campaign's `kit` and `phases`. The first switching on brings the usual statuses and traits."""
    outcome = change_settings(writer, edit)
    if writer.campaign.kit:
        stock(writer.campaign)
    return outcome
