"""The organiser's index; closing a campaign, and starting the next."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.access import organiser_required, owner_required
from campaign.models import Campaign
from campaign.views.campaigns import CampaignForm
from encounters.ledger import seasons
from encounters.views.common.confirmation import confirm


@organiser_required
def set_closed(request: HttpRequest, campaign: Campaign, closed: bool) -> HttpResponse:
    verb = "Close" if closed else "Reopen"
    intro = (
        "The overview then shows the final standings and honours, and nothing can be recorded. You can reopen it."
        if closed
        else "Games can then be recorded and corrected again."
    )
    page = {"title": f"{verb} {campaign}", "intro": intro, "button": f"{verb} the campaign"}
    return confirm(
        request, campaign, lambda book: seasons.set_closed(book, closed), campaign.url("overview"), **page
    )


class SeasonForm(CampaignForm):
    land = forms.ChoiceField(
        label="The land",
        widget=forms.RadioSelect,
        initial="carry",
        choices=[("carry", "Is carried over as it stands"), ("deal", "Is dealt again at random")],
    )


@owner_required
def next_season(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    same = {
        name: getattr(campaign, name) for name in ("time_zone", "visibility", "confirmation", "kit", "phases")
    }
    form = SeasonForm(request.POST or None, instance=Campaign(previous=campaign, **same))
    with transaction.atomic():
        if form.is_valid() and (new := form.create(request.user)):
            seasons.start_next(campaign, new, request.user, carry_over=form.cleaned_data["land"] == "carry")
            messages.success(request, f"{new} is ready for its first game.")
            return redirect(new)
    intro = "It starts with these Masters, players, territories, map and house rules, and with no games."
    context = {"title": "Start the next season", "intro": intro, "form": form, "button": "Start it"}
    return render(request, "form_page.html", context)
