"""Keeping a form that was sent after its sender's sign-in expired, while they sign in again.

Its fields travel in the pages themselves, so nothing is stored for someone who is not signed in.
"""

from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from campaign.idempotency import CSRF_FIELD
from campaign.requests import SiteRequest

FIELD = "unsent"
EXPIRED = "Your sign-in has expired. Finish this form and send it: you can then sign in, and lose nothing."


def can_be_kept(request: SiteRequest) -> bool:
    """Whether this is one of the site's own forms. A file could not be put back into one."""
    return request.sending is not None and not request.FILES


def ask_to_sign_in_again(request: SiteRequest) -> HttpResponse:
    fields = request.POST.copy()
    fields.pop(CSRF_FIELD, None)
    context = {
        "form": AuthenticationForm(request),
        "next": request.get_full_path(),
        "unsent": fields.urlencode(),
    }
    response = render(request, "campaign/login.html", context, status=403)
    # For a live preview, whose page shows this and stays as it is.
    response["X-Failure"] = EXPIRED
    return response


def offer_to_send(request: SiteRequest, address: str) -> HttpResponse:
    """For the request that has just signed them in."""
    fields = QueryDict(request.POST[FIELD])
    return render(request, "campaign/unsent.html", {"address": address, "fields": list(fields.lists())})
