"""Lets a template word the buff of any territory that it lists, and the district bonuses of any Master."""

from django import template

from campaign.models import Campaign, Master
from encounters.presenters.bonuses import Bonus
from encounters.presenters.buffs import WordedBuff
from encounters.presenters.moment import Moment
from territories.models import Territory

register = template.Library()


@register.filter
def buff_in(territory: Territory, campaign: Campaign) -> WordedBuff:
    """For `_buff.html`: `buff=territory|buff_in:campaign`."""
    return WordedBuff(campaign, territory)


@register.filter
def bonuses_at(master: Master, moment: Moment) -> list[Bonus]:
    """The district bonuses that a Master has."""
    return moment.bonuses_of(master)
