"""Finding the row that an address names by its public number."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Campaign
from encounters.models import Entry
from encounters.presenters.moment import Moment
from territories.models import Territory


def entry_or_404(campaign: Campaign, kind: str, number: int) -> Entry:
    return get_object_or_404(campaign.entries, kind=kind, number=number)


def territory_or_404(moment: Moment, number: int) -> Territory:
    if number not in moment.cast.territories:
        raise Http404
    return moment.cast.territories[number]
