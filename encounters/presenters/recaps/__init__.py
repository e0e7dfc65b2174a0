"""What each day of play did to the campaign, told as a newspaper would. Nothing of it is stored."""

from encounters.presenters.recaps.dates import days_played, played_around
from encounters.presenters.recaps.recap import Recap, front_page, recap_of, recaps_between

__all__ = ["Recap", "days_played", "front_page", "played_around", "recap_of", "recaps_between"]
