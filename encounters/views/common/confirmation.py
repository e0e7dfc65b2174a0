"""A question with one button, for a change that moves no land."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from campaign.requests import CampaignRequest, posted
from campaign.services.outcome import Outcome
from campaign.services.perform import Service
from campaign.submitting import go_on, submit_form


def confirm(
    request: CampaignRequest,
    service: Service[Outcome],
    *,
    title: str,
    intro: str,
    button: str,
    then: str,
    form: forms.Form | None = None,
) -> HttpResponse:
    """The service is called only once the form, if there is one, is valid."""
    form = forms.Form(posted(request)) if form is None else form
    if form.is_valid() and (outcome := submit_form(request, request.campaign, form, service, then)):
        return go_on(request, outcome)
    return render(request, "form_page.html", {"title": title, "intro": intro, "button": button, "form": form})
