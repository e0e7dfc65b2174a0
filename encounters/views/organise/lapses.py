"""Settling one chain of lapses from the To do page. `number` is its territory's."""

from django.http import HttpResponse

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from encounters.forms.corrections import ReasonForm
from encounters.services import correct
from encounters.views.common.change_page import ChangePage


@organiser_required
def let_stand(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    return ChangePage(
        title=f"Let it stand: #{number}",
        intro="The territory passes to its staker just before the first affected game.",
        form=ReasonForm(posted(request)),
        change=lambda writer, terms: correct.let_stand(writer, number, terms),
        button="Let it stand",
        then=campaign.url("todo"),
    ).respond(request)


@organiser_required
def accept_lapse(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    return ChangePage(
        title=f"Accept the lapse: #{number}",
        intro="The lapse stays as it is, and leaves the to-do list. You can reopen it there.",
        form=ReasonForm(posted(request)),
        change=lambda writer, terms: correct.accept_lapse(writer, number, terms),
        button="Accept the lapse",
        then=campaign.url("todo"),
    ).respond(request)


@organiser_required
def reopen_lapse(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    return ChangePage(
        title=f"Reopen the lapse: #{number}",
        intro="It returns to the to-do page, where you can choose again.",
        form=ReasonForm(posted(request)),
        change=lambda writer, terms: correct.reopen_lapse(writer, number, terms),
        button="Reopen the lapse",
        then=campaign.url("todo"),
    ).respond(request)
