"""A campaign's accounts: inviting, joining, changing roles and leaving."""

from functools import partial

from django import forms
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from campaign.access import member_required, owner_required
from campaign.addresses import absolute
from campaign.forms import posted_id
from campaign.forms.accounts import AccountForm
from campaign.forms.members import InviteForm, JoinForm, JoinWithAccountForm, MemberForm
from campaign.idempotency import ALREADY_SENT
from campaign.models import Campaign, Invitation, Membership, Role
from campaign.requests import CampaignRequest, SiteRequest, posted, signed_in_user
from campaign.services import members, rows
from campaign.submitting import go_on, submit_button, submit_form
from campaign.views.common import ACCOUNT_MADE, BACKEND, dead_link

ALREADY_INVITED = (
    "That link was already made, and is shown only once. If you missed it, revoke it and make another."
)


@never_cache
@owner_required
def people(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    if "revoke" in request.POST:
        revoke = partial(members.revoke_invitation, invitation_id=posted_id(request.POST["revoke"]) or 0)
        return submit_button(request, campaign, revoke, request.path)
    form, link = InviteForm(campaign, posted(request)), ""
    if form.is_valid():
        data = form.cleaned_data
        invite = partial(
            members.invite,
            role=data["role"],
            player_id=data["player"] and data["player"].pk,
            days=data["days"],
            maker_id=signed_in_user(request).pk,
        )
        if made := submit_form(request, campaign, form, invite, request.path, if_repeated=ALREADY_INVITED):
            link = absolute(request, reverse("join", args=[made.secret]))
    context = {
        "form": form,
        "secret": link,
        "members": campaign.memberships.select_related("user", "player").order_by(
            Lower("user__username"), "pk"
        ),
        "invitations": campaign.invitations.filter(ended="", expires__gt=timezone.now()).select_related(
            "player"
        ),
    }
    return render(request, "campaign/people.html", context)


@owner_required
def edit_member(request: CampaignRequest, campaign: Campaign, number: int) -> HttpResponse:
    member = get_object_or_404(campaign.memberships, pk=number)
    is_own = member.user == request.user
    if "remove" in request.POST:
        remove = partial(members.remove_member, membership_id=member.pk, is_leaving=is_own)
        return submit_button(request, campaign, remove, reverse("home") if is_own else campaign.url("people"))
    form = MemberForm(posted(request), instance=member)
    if form.is_valid():
        service = partial(rows.save_row, model=Membership, edit=form.edit())
        if outcome := submit_form(
            request, campaign, form, service, campaign.url("overview" if is_own else "people")
        ):
            return go_on(request, outcome)
    return render(request, "campaign/member.html", {"title": str(member.user), "form": form})


@member_required
def leave(request: CampaignRequest, campaign: Campaign) -> HttpResponse:
    if request.method == "POST":
        if not (member := request.access.membership):
            return redirect("home")  # The site admin, who organises without being a member.
        service = partial(members.remove_member, membership_id=member.pk, is_leaving=True)
        return submit_button(request, campaign, service, reverse("home"))
    context = {
        "title": f"Leave {campaign}",
        "intro": "Your games stay. You need a new invitation to come back.",
        "form": forms.Form(),
        "button": "Leave",
    }
    return render(request, "form_page.html", context)


@sensitive_post_parameters()
@never_cache
def join(request: SiteRequest, secret: str) -> HttpResponse:
    if not (invitation := Invitation.find(secret)):
        return dead_link(request, "This is not an invitation. Check that you have the whole link.")
    if cause := members.why_ended(invitation):
        return dead_link(request, cause, status=410)
    campaign = invitation.campaign
    form = (JoinForm if request.user.is_authenticated else JoinWithAccountForm)(posted(request), invitation)
    if form.is_valid():
        # Nobody can claim a known player, nor choose a Master for them. They join with neither.
        known, master = form.known_player(), form.cleaned_data.get("master")
        service = partial(
            members.join,
            invitation_id=invitation.pk,
            account=form.account() if isinstance(form, AccountForm) else signed_in_user(request).pk,
            plays_as="" if known else form.cleaned_data.get("plays_as", ""),
            master_id=master.pk if master and not known else None,
        )
        if_repeated = ALREADY_SENT if request.user.is_authenticated else ACCOUNT_MADE
        if outcome := submit_form(
            request, campaign, form, service, campaign.url("mine"), if_repeated=if_repeated
        ):
            if not request.user.is_authenticated:
                login(request, User.objects.get(pk=outcome.pk), BACKEND)
            if known:
                outcome.warnings.append(f"Ask the campaign's owner to tie your account to {known}.")
            return go_on(request, outcome)
    role = "a player" if invitation.role == Role.PLAYER else f"an {invitation.role}"
    plays_as = f", as {invitation.player}" if invitation.player else ""
    context = {
        "title": f"Join {campaign}",
        "intro": f"You are invited to be {role}{plays_as}.",
        "form": form,
        "button": "Join",
    }
    return render(request, "campaign/join.html", context)
