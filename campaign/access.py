"""Who may do what. Every page of a campaign passes through `reading` or `organising`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.models import Campaign

View = Callable[..., HttpResponseBase]


def may_organise(user: Any, campaign: Campaign) -> bool:
    return user.is_authenticated and (user.is_superuser or campaign.memberships.filter(user=user).exists())


def _guard(view: View, organisers_only: bool) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
        campaign = get_object_or_404(Campaign.objects.select_related("version"), slug=slug)
        organiser = may_organise(request.user, campaign)
        if organisers_only and not organiser:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            raise PermissionDenied(f"Only an organiser of {campaign} can do that.")
        vars(request)["page_context"] = {"campaign": campaign, "organiser": organiser}
        with timezone.override(campaign.zone):
            return view(request, campaign, **arguments)

    return guarded


def reading(view: View) -> View:
    """Hands the view its campaign in place of the slug."""
    return _guard(view, organisers_only=False)


def organising(view: View) -> View:
    return _guard(view, organisers_only=True)


def page_context(request: HttpRequest) -> dict[str, Any]:
    return vars(request).get("page_context", {})


def is_organiser(request: HttpRequest) -> bool:
    return page_context(request).get("organiser", False)
