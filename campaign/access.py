"""Who may do what. Every page of a campaign passes through one of the guards here."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial, wraps
from typing import NamedTuple, cast

from django.contrib.auth.models import AnonymousUser, User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign import reloads, unsent
from campaign.models import Campaign, Membership, Role
from campaign.published import is_published
from campaign.requests import CampaignRequest
from campaign.snapshot import one_instant

View = Callable[..., HttpResponseBase]


class Access(NamedTuple):
    """What one visitor may do in one campaign. The site admin owns every campaign."""

    role: str | None = None
    membership: Membership | None = None

    @classmethod
    def of(cls, user: User | AnonymousUser, campaign: Campaign) -> "Access":
        if not user.is_authenticated:
            return cls()
        membership = campaign.memberships.filter(user=user.pk).first()
        if user.is_superuser:
            return cls(Role.OWNER, membership)
        return cls(membership.role, membership) if membership else cls()

    def is_at_least(self, role: str) -> bool:
        return self.role is not None and Role.values.index(self.role) >= Role.values.index(role)

    def may_see(self, campaign: Campaign) -> bool:
        return self.role is not None or campaign.visibility != Campaign.Visibility.MEMBERS

    @property
    def player_id(self) -> int | None:
        return self.membership.player_id if self.membership else None


def listed_for(user: User | AnonymousUser) -> QuerySet[Campaign]:
    """The campaigns that the front page shows to this visitor."""
    if user.is_superuser:
        return Campaign.objects.all()
    own = Membership.objects.filter(user=user.pk).values("campaign")
    return Campaign.objects.filter(Q(visibility=Campaign.Visibility.PUBLIC) | Q(pk__in=own))


def _guard(least_role: str | None) -> Callable[[View], View]:
    """Makes a decorator. The view that it guards is handed its campaign in place of the slug."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: CampaignRequest, slug: str, **arguments: object) -> HttpResponseBase:
            only_looks = request.method in ("GET", "HEAD")
            # A page is made from many queries, and must not show half of someone's write.
            with one_instant() if only_looks else nullcontext():
                response = _turn_away(request, slug, least_role)
                if response is None:
                    make_page = partial(view, request, request.campaign, **arguments)
                    with timezone.override(request.campaign.zone):
                        response = reloads.unless_unchanged(request, make_page) if only_looks else make_page()
            # The page cache keeps only a response that is marked so.
            is_shared = only_looks and least_role is None and not request.shows_a_key
            response.same_for_every_visitor = is_shared  # type: ignore[attr-defined]
            # A browser may keep a page, but must ask whether it still holds; a shared cache may not keep it.
            response.setdefault("Cache-Control", "private, no-cache")
            return response

        return guarded

    return decorate


def _turn_away(request: CampaignRequest, slug: str, least_role: str | None) -> HttpResponseBase | None:
    """Refuses a visitor or sends them to sign in. Anyone else's request gets its campaign and access."""
    # Before the look-up, since a campaign for members only does not exist for someone who is signed out.
    if least_role and not request.user.is_authenticated and unsent.can_be_kept(request):
        return unsent.ask_to_sign_in_again(request)
    campaign = get_object_or_404(Campaign.objects.select_related("version"), slug=slug)
    access = Access.of(request.user, campaign)
    # Whoever publishes a members-only campaign has already said that they mean to.
    if not access.may_see(campaign) and not is_published(request):
        raise Http404  # The same answer as for a campaign that does not exist.
    if least_role and not access.is_at_least(least_role):
        if not request.user.is_authenticated:
            return redirect_to_login(request.get_full_path())
        who = "a member" if least_role == Role.PLAYER else f"an {least_role}"
        raise PermissionDenied(f"Only {who} of {campaign} can do that.")
    request.campaign, request.access = campaign, access
    return None


reader_required = _guard(None)
member_required = _guard(Role.PLAYER)
organiser_required = _guard(Role.ORGANISER)
owner_required = _guard(Role.OWNER)


def site_admin_required(view: View) -> View:
    """For a campaign's page that reaches beyond the campaign, to the server itself. Its owners may not use it."""

    @wraps(view)
    def checked(request: CampaignRequest, campaign: Campaign, **arguments: object) -> HttpResponseBase:
        if not request.user.is_superuser:
            raise PermissionDenied("Only the site admin can do that.")
        return view(request, campaign, **arguments)

    return member_required(checked)


def page_context(request: HttpRequest) -> dict[str, object]:
    """What every template knows on a page of a campaign."""
    if not hasattr(request, "access"):
        return {}
    access = access_of(request)
    return {
        "campaign": cast(CampaignRequest, request).campaign,
        "published": is_published(request),
        "member": access.role is not None,
        "plays": access.player_id is not None,
        "organiser": access.is_at_least(Role.ORGANISER),
        "owner": access.is_at_least(Role.OWNER),
    }


def access_of(request: HttpRequest) -> Access:
    return cast(CampaignRequest, request).access


def is_organiser(request: HttpRequest) -> bool:
    return access_of(request).is_at_least(Role.ORGANISER)
