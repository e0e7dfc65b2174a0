"""Setting up the Discord webhook. Its address is taken in here, and never shown again."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters

from campaign.access import owner_required
from campaign.forms import locked, show_refusal
from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.discord import webhook_api
from encounters.models import Webhook


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL.",
    )


@sensitive_post_parameters("address")
@owner_required
def discord_settings(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    with locked(campaign):
        webhook = Webhook.objects.filter(campaign=campaign).first()
        if webhook and "remove" in request.POST:
            webhook.delete()
            return redirect(request.path)
        if webhook and webhook.address and "test" in request.POST:
            webhook.posts.get_or_create(line=None)
            messages.success(request, "A test is on its way. Reload this page to see how it went.")
            return redirect(request.path)
        form = WebhookForm(request.POST or None)
        try:
            if form.is_valid():
                webhook_api.check_address(form.cleaned_data["address"])
                fresh = {"failures": 0, "last_failure": "", "failed_at": None, "not_before": timezone.now()}
                Webhook.objects.update_or_create(campaign=campaign, defaults=form.cleaned_data | fresh)
                return redirect(request.path)
        except Refusal as refusal:
            show_refusal(form, refusal)
    intro = "Each result is posted with the new map, and so are decrees and corrections. Everyone in the channel sees them."
    return render(
        request,
        "encounters/organise/discord.html",
        {"title": "Discord", "intro": intro, "form": form, "webhook": webhook},
    )
