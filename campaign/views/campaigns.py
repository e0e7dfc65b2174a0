"""The list of campaigns, and each one's name and address."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from campaign.access import listed_for, owner_required
from campaign.forms import Select, locked
from campaign.models import Campaign, Membership, time_zones


class CampaignForm(forms.ModelForm):
    class Meta:
        model = Campaign
        fields = ["name", "slug", "time_zone", "description"]
        widgets = {"description": forms.Textarea({"rows": 3})}
        error_messages = {"slug": {"unique": "Another campaign has this address. Choose a different one."}}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        zones = [(zone, zone.replace("_", " ")) for zone in time_zones()]
        guess = (
            {} if self.instance.pk or self.instance.previous_id or self.is_bound else {"data-guess-zone": ""}
        )
        self.fields["time_zone"].widget = Select(guess, zones)
        if self.instance.pk:
            self.fields["slug"].help_text = "Changing this breaks the links that you have shared."
        else:
            self.fields["slug"].required = False
            self.fields["slug"].help_text = "The end of its link. Leave it empty to use the name."

    def clean_slug(self) -> str:
        from_name = slugify(self.cleaned_data.get("name", ""))[:50]
        if "name" in self.cleaned_data and not (self.cleaned_data["slug"] or from_name):
            raise forms.ValidationError("Give an address in Latin letters or figures, like spring-war.")
        return self.cleaned_data["slug"] or from_name

    def create(self, founder: Any) -> Campaign | None:
        try:
            with transaction.atomic():
                campaign = self.save()
                campaign.adopt(founder)
        except IntegrityError:
            self.add_error("slug", self.Meta.error_messages["slug"]["unique"])
            return None
        return campaign


class SettingsForm(CampaignForm):
    class Meta(CampaignForm.Meta):
        fields = [*CampaignForm.Meta.fields, "visibility", "confirmation"]


def home(request: HttpRequest) -> HttpResponse:
    context = {
        "campaigns": listed_for(request.user).order_by("-created"),
        "plays_in": set(
            Membership.objects.filter(user=request.user.pk)
            .exclude(player=None)
            .values_list("campaign", flat=True)
        ),
        "no_account": not User.objects.exists(),
    }
    return render(request, "campaign/home.html", context)


@login_required
def create(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied("Only the site admin can create a campaign.")
    form = CampaignForm(request.POST or None)
    if form.is_valid() and (campaign := form.create(request.user)):
        return redirect(campaign.url("masters"))
    return render(
        request, "form_page.html", {"title": "New campaign", "form": form, "button": "Create campaign"}
    )


@owner_required
def edit(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    with locked(campaign):
        # A fresh copy: a refused name or address must not reach the page's own links.
        form = SettingsForm(request.POST or None, instance=Campaign.objects.get(pk=campaign.pk))
        if form.is_valid():
            messages.success(request, "Saved.")
            return redirect(form.save().url("organise"))
    return render(request, "form_page.html", {"title": "Campaign settings", "form": form})


def health(request: HttpRequest) -> HttpResponse:
    try:
        Campaign.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
