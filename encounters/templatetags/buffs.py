"""Lets a template word the buff of any territory that it lists, and what else any Master brings to a game."""

from django import template

from campaign.models import Campaign, Master
from encounters.presenters.bonuses import Bonus
from encounters.presenters.buffs import WordedBuff
from encounters.presenters.moment import Moment
from encounters.presenters.offers import prizes_are_open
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


@register.filter
def may_name_a_prize_at(master: Master, moment: Moment) -> bool:
    return prizes_are_open(moment, master)
