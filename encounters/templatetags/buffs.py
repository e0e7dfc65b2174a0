"""Lets a template word the buff of any territory that it lists."""

from django import template

from campaign.models import Campaign
from encounters.presenters.buffs import WordedBuff
from territories.models import Territory

register = template.Library()


@register.filter
def buff_in(territory: Territory, campaign: Campaign) -> WordedBuff:
    """For `_buff.html`: `buff=territory|buff_in:campaign`."""
    return WordedBuff(campaign, territory)
