"""Adding, editing and removing the organiser's awards."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from campaign.access import organiser_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.services.rows import delete_row
from campaign.submitting import go_on, submit_form
from encounters.forms.awards import AwardForm
from encounters.models import Award
from encounters.services.awards import save_award
from encounters.views.common.confirmation import confirm


@organiser_required
def awards(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    form = AwardForm(posted(request), instance=Award(campaign=campaign))
    context = {"form": form, "rows": campaign.awards.select_related("player", "master")}
    return _save(request, form) or render(request, "encounters/organise/awards.html", context)


@organiser_required
def edit_award(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    form = AwardForm(posted(request), instance=get_object_or_404(campaign.awards, number=number))
    context = {"title": "Edit an award", "form": form, "delete_address": campaign.url("delete-award", number)}
    return _save(request, form) or render(request, "campaign/edit.html", context)


@organiser_required
def delete_award(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    award = get_object_or_404(campaign.awards, number=number)
    return confirm(
        request,
        partial(delete_row, model=Award, pk=award.pk),
        title=f"Delete {award}",
        intro="The award goes from the honours. This cannot be undone.",
        button="Delete",
        then=campaign.url("awards"),
    )


def _save(request: CampaignRequest, form: AwardForm) -> HttpResponse | None:
    if not form.is_valid():
        return None
    campaign = request.campaign
    outcome = submit_form(
        request, campaign, form, partial(save_award, edit=form.edit()), campaign.url("awards")
    )
    return go_on(request, outcome) if outcome else None
