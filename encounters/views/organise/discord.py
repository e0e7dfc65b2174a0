"""Setting up the Discord webhook. Its address is taken in here, and never shown again."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaign.access import owner_required
from campaign.models import Campaign
from campaign.requests import CampaignRequest, posted
from campaign.submitting import go_on, submit_button, submit_form
from encounters.forms.campaign import WebhookForm
from encounters.models import Webhook
from encounters.services import discord

INTRO = "Each result is posted with the new map, and so are decrees and corrections. Everyone in the channel sees them."


# A post that goes out changes this page, and does not move the campaign's version on.
@never_cache
@sensitive_post_parameters("address")
@owner_required
def discord_settings(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    if "remove" in request.POST:
        return submit_button(request, campaign, discord.remove_webhook, request.path)
    if "test" in request.POST:
        return submit_button(request, campaign, discord.send_test, request.path)
    form = WebhookForm(posted(request))
    if form.is_valid():
        service = partial(discord.set_webhook, address=form.cleaned_data["address"])
        if outcome := submit_form(request, campaign, form, service, request.path):
            return go_on(request, outcome)
    context = {
        "title": "Discord",
        "intro": INTRO,
        "form": form,
        "webhook": Webhook.objects.filter(campaign=campaign).first(),
    }
    return render(request, "encounters/organise/discord.html", context)
