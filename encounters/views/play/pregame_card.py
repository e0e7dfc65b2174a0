"""The card that two Masters look at before they play."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from campaign.access import reader_required
from campaign.forms import RowField, Select
from campaign.models import Campaign
from encounters.ledger.cast import Cast
from encounters.presenters.matchup import Matchup, corners
from encounters.presenters.moment import Moment
from encounters.presenters.who_plays import WhoPlays
from encounters.rules.values import SIDES


class ChooseMastersForm(forms.Form):
    """Each side by its Master, its player, or both. A campaign with no players yet is asked only for Masters."""

    def __init__(self, cast: Cast, query: QueryDict) -> None:
        super().__init__(initial=query.dict())
        players = [("", "Choose…"), *((player.name, player.name) for player in cast.players.values())]
        for letter, which in zip(SIDES, ("First", "Second"), strict=True):
            self.fields[f"{letter}_master"] = master = RowField(
                label=f"{which} Master", required=not cast.players
            )
            master.offer(each for each in cast.masters.values() if not each.retired_on)
            if cast.players:
                self.fields[f"{letter}_player"] = forms.ChoiceField(
                    label=f"{which} player", choices=players, widget=Select, required=False
                )


@reader_required
def pregame_card(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    moment = Moment.today(campaign)
    if chosen := corners(moment, request.GET):
        card = {"moment": moment, "matchup": Matchup(moment, *chosen)}
        return render(request, "encounters/play/pregame_card.html", card)
    context = {
        "moment": moment,
        "form": ChooseMastersForm(moment.cast, request.GET),
        "who_plays": WhoPlays(moment.cast),
        "was_sent": "a_master" in request.GET and "b_master" in request.GET,
    }
    return render(request, "encounters/play/choose_masters.html", context)
