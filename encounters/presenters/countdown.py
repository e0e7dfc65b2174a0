"""How long a campaign has left."""

import datetime as dt
from typing import NamedTuple

from campaign.models import Campaign
from campaign.refusal import counted


class Countdown(NamedTuple):
    last_day: dt.date
    # Negative once it has passed.
    days_left: int

    @classmethod
    def of(cls, campaign: Campaign) -> "Countdown | None":
        """None for a campaign that has no last day, or is closed."""
        if not campaign.last_day or campaign.closed_on:
            return None
        return cls(campaign.last_day, (campaign.last_day - campaign.today()).days)

    def __str__(self) -> str:
        if self.days_left < 0:
            return "Time is up"
        return f"{counted(self.days_left, 'day')} to go" if self.days_left else "Ends today"


def is_due_to_close(campaign: Campaign) -> bool:
    countdown = Countdown.of(campaign)
    return bool(countdown and countdown.days_left < 0)
