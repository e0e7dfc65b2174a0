"""Tokens for other programs."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from campaign.access import owner_required
from campaign.forms import posted_id
from campaign.forms.members import TokenForm
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.services import members
from campaign.submitting import submit_button, submit_form

ALREADY_MADE = (
    "That token was already made, and is shown only once. If you missed it, revoke it and make another."
)


@never_cache
@owner_required
def tokens(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    if "revoke" in request.POST:
        revoke = partial(members.revoke_token, token_id=posted_id(request.POST["revoke"]) or 0)
        return submit_button(request, campaign, revoke, request.path)
    form, secret = TokenForm(posted(request)), ""
    if form.is_valid():
        service = partial(
            members.make_token, name=form.cleaned_data["name"], may_record=form.cleaned_data["may_record"]
        )
        if made := submit_form(request, campaign, form, service, request.path, if_repeated=ALREADY_MADE):
            secret = made.secret
    return render(
        request, "campaign/tokens.html", {"form": form, "secret": secret, "tokens": campaign.tokens.all()}
    )
