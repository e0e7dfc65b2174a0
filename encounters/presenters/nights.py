"""Which club night comes next."""

from campaign.models import Campaign
from encounters.models import Night


def next_night(campaign: Campaign) -> Night | None:
    """Today's night, or else the soonest that is to come. A closed campaign has none. It takes one query."""
    if campaign.closed_on:
        return None
    return campaign.nights.filter(date__gte=campaign.today()).first()
