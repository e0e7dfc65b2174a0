"""The card that two Masters look at before they play."""

from collections.abc import Iterable
from typing import cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import reader_required
from campaign.forms import RowField
from campaign.models import Campaign, Master
from encounters.presenters.matchup import Matchup, corners
from encounters.presenters.moment import Moment


class ChooseMastersForm(forms.Form):
    a_master = RowField(label="First Master")
    b_master = RowField(label="Second Master")

    def __init__(self, masters: Iterable[Master]) -> None:
        super().__init__()
        active = [master for master in masters if not master.retired_on]
        for field in self.fields.values():
            cast(RowField, field).offer(active)


@reader_required
def pregame_card(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    if chosen := corners(moment, request.GET):
        context = {"moment": moment, "matchup": Matchup(moment, *chosen)}
        return render(request, "encounters/play/pregame_card.html", context)
    form = ChooseMastersForm(moment.cast.masters.values())
    return render(request, "encounters/play/choose_masters.html", {"moment": moment, "form": form})
