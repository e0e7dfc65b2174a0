"""What the site's middleware and guards add to Django's request."""

from typing import TYPE_CHECKING

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, QueryDict

if TYPE_CHECKING:
    from campaign.access import Access
    from campaign.idempotency import Sending
    from campaign.models import Campaign


class SiteRequest(HttpRequest):
    """For annotations only: no request is an instance of it."""

    # Set by `campaign.site.repeats`.
    sending: "Sending | None"
    # Whether the page being drawn holds a one-time key, and so must not be shown to anyone else.
    shows_a_key: bool


class CampaignRequest(SiteRequest):
    """A request that has passed one of the guards in `campaign.access`."""

    campaign: "Campaign"
    access: "Access"


def signed_in_user(request: HttpRequest) -> User:
    """`request.user`, for a view whose guard has already turned visitors away."""
    if not request.user.is_authenticated:
        raise PermissionDenied
    return request.user


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, it binds a form that has no fields."""
    return request.POST if request.method == "POST" else None


def is_live_preview(request: HttpRequest) -> bool:
    """Whether htmx sent the form to refresh its preview, as it does while someone types."""
    return "HX-Request" in request.headers


def only_previews(request: HttpRequest) -> bool:
    return request.method != "POST" or is_live_preview(request) or "preview" in request.POST
