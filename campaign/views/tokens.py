"""Tokens for other programs."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign.access import owner_required
from campaign.forms import posted_id
from campaign.models import Campaign, Token


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name", "may_record"]


@never_cache
@owner_required
def tokens(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if "revoke" in request.POST:
        campaign.tokens.filter(pk=posted_id(request.POST["revoke"]) or 0).delete()
        return redirect(request.path)
    form = TokenForm(request.POST or None)
    secret = Token.make(campaign, **form.cleaned_data) if form.is_valid() else ""
    return render(
        request, "campaign/tokens.html", {"form": form, "secret": secret, "tokens": campaign.tokens.all()}
    )
