"""A campaign's accounts: inviting, joining, changing roles and leaving."""

import datetime as dt
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from campaign import names
from campaign.access import Access, access_of, member_required, owner_required
from campaign.addresses import absolute
from campaign.forms import NameField, PartForm, RowField, locked, posted_id
from campaign.models import Campaign, Invitation, Membership, Role
from campaign.models.members import LAST_OWNER
from campaign.views.accounts import BACKEND, AccountForm, spent

ENDED = {
    "used": "This invitation has been used.",
    "revoked": "This invitation was revoked.",
    "": "This invitation has expired.",
}


class InviteForm(forms.Form):
    role = forms.ChoiceField(
        choices=Role.choices,
        help_text="Players report their own games. Organisers record and correct. Owners also manage people and settings.",
    )
    player = RowField(label="Tie it to a player", required=False)
    days = forms.IntegerField(label="Days until it expires", min_value=1, max_value=90, initial=14)


@never_cache
@owner_required
def people(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if "revoke" in request.POST:
        campaign.invitations.filter(pk=posted_id(request.POST["revoke"]) or 0).update(ended="revoked")
        return redirect(request.path)
    form: Any = InviteForm(request.POST or None)
    form.fields["player"].offer(campaign.players.filter(membership=None), "Nobody")
    link = ""
    if form.is_valid():
        data = form.cleaned_data
        expires = timezone.now() + dt.timedelta(data["days"])
        secret = Invitation.make(
            campaign, role=data["role"], player=data["player"], expires=expires, made_by=request.user
        )
        link = absolute(request, reverse("join", args=[secret]))
    context = {
        "form": form,
        "secret": link,
        "members": campaign.memberships.select_related("user", "player").order_by("user__username"),
        "invitations": campaign.invitations.filter(ended="", expires__gt=timezone.now()).select_related(
            "player"
        ),
    }
    return render(request, "campaign/people.html", context)


class MemberForm(PartForm):
    class Meta:
        model = Membership
        fields = ["role", "player"]
        error_messages = {"player": {"unique": "Another account is already tied to that player."}}


@owner_required
def edit(request: HttpRequest, campaign: Campaign, number: int) -> HttpResponse:
    member = get_object_or_404(campaign.memberships, pk=number)
    if "remove" in request.POST:
        _remove(request, member)
        return redirect("home" if member.user == request.user else campaign.url("people"))
    form = MemberForm(request.POST or None, instance=member)
    if form.save_if_valid():
        return redirect(campaign.url("overview" if member.user == request.user else "people"))
    return render(request, "campaign/member.html", {"title": str(member.user), "form": form})


@member_required
def leave(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    if request.method == "POST":
        if member := access_of(request).membership:
            _remove(request, member)
        return redirect("home")
    page = {"title": f"Leave {campaign}", "intro": "Your games stay. You need a new invitation to come back."}
    return render(request, "form_page.html", {**page, "form": forms.Form(), "button": "Leave"})


def _remove(request: HttpRequest, member: Membership) -> None:
    with locked(member.campaign):
        if member.is_last_owner():
            messages.error(request, LAST_OWNER)
        else:
            messages.success(request, f"{member.user} is no longer in {member.campaign}.")
            if (
                member.user != request.user
                and member.campaign.invitations.filter(ended="", expires__gt=timezone.now()).exists()
            ):
                messages.info(
                    request,
                    "They can come back through any open invitation that they have. Revoke those if need be.",
                )
            member.delete()


@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    if not (invitation := Invitation.find(secret)):
        return spent(request, "This is not an invitation. Check that you have the whole link.")
    campaign, user = invitation.campaign, request.user
    with locked(campaign):
        invitation.refresh_from_db()
        # It is worth no more than its maker: an owner who was removed cannot let themself back in.
        if not (invitation.made_by and Access.of(invitation.made_by, campaign).is_at_least(Role.OWNER)):
            invitation.ended = "revoked"
        if invitation.ended or invitation.expires <= timezone.now():
            return spent(request, f"{ENDED[invitation.ended]} Ask the organiser for a new one.", status=410)
        data = request.POST if request.method == "POST" else None
        form: Any = forms.Form(data) if user.is_authenticated else AccountForm(data)
        if not invitation.player and invitation.role == Role.PLAYER:
            form.fields["plays_as"] = NameField(
                label="Your name in results",
                required=False,
                validators=[partial(_not_taken, campaign)],
                help_text="As the club knows you, like Jon M. Leave it empty if you already have games here.",
            )
        if form.is_valid():
            if not user.is_authenticated:
                login(request, form.save(), BACKEND)
            _admit(request, invitation, form.cleaned_data.get("plays_as", ""))
            return redirect(campaign.url("mine"))
    who = f", as {invitation.player}" if invitation.player else ""
    intro = f"You are invited to be {'a' if invitation.role == Role.PLAYER else 'an'} {invitation.role}{who}."
    return render(
        request,
        "campaign/join.html",
        {"title": f"Join {campaign}", "intro": intro, "form": form, "button": "Join"},
    )


def _not_taken(campaign: Campaign, typed: str) -> None:
    """Claiming an existing player would let anyone confirm that player's games."""
    for player in campaign.players.all():
        if names.key(typed) in map(names.key, (player.name, *names.split(player.aliases))):
            advice = "If that is you, leave this empty and ask the owner to tie your account. If not, add an initial."
            raise forms.ValidationError(f"{player} is already a player here. {advice}")


def _admit(request: HttpRequest, invitation: Invitation, plays_as: str) -> None:
    campaign, user = invitation.campaign, request.user
    member, _ = campaign.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    member.role = max(member.role, invitation.role, key=Role.values.index)
    if not member.player:
        if invitation.player and not campaign.memberships.filter(player=invitation.player).exists():
            member.player = invitation.player
        elif plays_as:
            member.player = campaign.players.create(name=plays_as)
    member.save()
    if invitation.works_once:
        campaign.invitations.filter(pk=invitation.pk).update(ended="used")
