"""The signed-in player's own place, for the overview."""

from django import template

from campaign.access import access_of
from encounters.presenters.home import Home
from encounters.presenters.moment import Moment

register = template.Library()


@register.simple_tag(takes_context=True)
def own_home(context: template.Context, today: Moment) -> Home | None:
    """None unless the reader's account is tied to a player."""
    player_id = access_of(context["request"]).player_id
    return Home(today, today.cast.players[player_id]) if player_id else None
