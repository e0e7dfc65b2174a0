"""Who may do what. Every page of a campaign passes through one of the guards here."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.models import Campaign, Membership, Role
from campaign.snapshot import one_instant

View = Callable[..., HttpResponseBase]


class Access(NamedTuple):
    """What one visitor is to one campaign. The site admin owns every campaign."""

    role: str | None = None
    membership: Membership | None = None

    @classmethod
    def of(cls, user: Any, campaign: Campaign) -> "Access":
        if not user.is_authenticated:
            return cls()
        membership = next(iter(campaign.memberships.filter(user=user.pk)), None)
        return cls(Role.OWNER if user.is_superuser else membership.role if membership else None, membership)

    def is_at_least(self, role: str) -> bool:
        return self.role is not None and Role.values.index(self.role) >= Role.values.index(role)

    def may_see(self, campaign: Campaign) -> bool:
        return self.role is not None or campaign.visibility != Campaign.Visibility.MEMBERS

    @property
    def player_id(self) -> int | None:
        return self.membership.player_id if self.membership else None


def listed_for(user: Any) -> QuerySet[Campaign]:
    if user.is_superuser:
        return Campaign.objects.all()
    own = Membership.objects.filter(user=user.pk).values("campaign")
    return Campaign.objects.filter(Q(visibility=Campaign.Visibility.PUBLIC) | Q(pk__in=own))


def _guard(least: str | None) -> Callable[[View], View]:
    """The guarded view is handed its campaign in place of the slug."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            only_reads = least is None and request.method in ("GET", "HEAD")
            # A page is made from many queries, and must not show half of someone's write.
            with one_instant() if only_reads else nullcontext():
                response = checked(request, slug, **arguments)
            vars(response)["same_for_every_visitor"] = only_reads
            # A browser may keep a page, but must ask whether it still holds; a shared cache may not keep it.
            response.setdefault("Cache-Control", "private, no-cache")
            return response

        def checked(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponseBase:
            campaign = get_object_or_404(Campaign.objects.select_related("version"), slug=slug)
            footing = Access.of(request.user, campaign)
            if not footing.may_see(campaign):
                raise Http404  # The same answer as for a campaign that does not exist.
            if least and not footing.is_at_least(least):
                if not request.user.is_authenticated:
                    return redirect_to_login(request.get_full_path())
                who = "a member" if least == Role.PLAYER else f"an {least}"
                raise PermissionDenied(f"Only {who} of {campaign} can do that.")
            vars(request)["footing"] = footing
            vars(request)["page_context"] = {
                "campaign": campaign,
                "member": footing.role is not None,
                "plays": footing.player_id is not None,
                "organiser": footing.is_at_least(Role.ORGANISER),
                "owner": footing.is_at_least(Role.OWNER),
            }
            with timezone.override(campaign.zone):
                return view(request, campaign, **arguments)

        return guarded

    return decorate


reader_required = _guard(None)
member_required = _guard(Role.PLAYER)
organiser_required = _guard(Role.ORGANISER)
owner_required = _guard(Role.OWNER)


def page_context(request: HttpRequest) -> dict[str, Any]:
    return vars(request).get("page_context", {})


def access_of(request: HttpRequest) -> Access:
    return vars(request)["footing"]


def is_organiser(request: HttpRequest) -> bool:
    return access_of(request).is_at_least(Role.ORGANISER)
