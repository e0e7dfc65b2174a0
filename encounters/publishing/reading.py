"""What one publication knows about its campaign."""

import datetime as dt
from dataclasses import dataclass, field
from functools import cached_property

from django.utils import timezone

from campaign.models import Campaign
from encounters.presenters.moment import Moment


@dataclass
class Reading:
    """A campaign as it stood at one instant. Each part is read once, when first asked for."""

    campaign: Campaign
    # The site's public address, if it is known.
    url: str
    at: dt.datetime = field(default_factory=timezone.now)

    @cached_property
    def today(self) -> Moment:
        return Moment.today(self.campaign)
