"""Who has a part in a campaign: invitations, joining, leaving and API tokens."""

import datetime as dt

from django.contrib.auth.models import User
from django.utils import timezone

from campaign import limits, names
from campaign.access import Access
from campaign.models import Campaign, Invitation, Master, Membership, Player, Role, Token
from campaign.models.members import LAST_OWNER
from campaign.refusal import Refusal, listed
from campaign.services.accounts import NewAccount, new_account
from campaign.services.outcome import Outcome, SecretMade
from campaign.services.perform import Writer
from campaign.services.rows import load
from campaign.text import clean_name


def invite(writer: Writer, role: str, player_id: int | None, days: int, maker_id: int) -> SecretMade:
    if role not in Role.values:
        raise Refusal("unreadable", f"The role must be {listed(Role.values, 'or')}.", "role")
    if not 1 <= days <= limits.INVITATION_DAYS:
        raise Refusal("limit", f"An invitation lasts from 1 to {limits.INVITATION_DAYS} days.", "days")
    player = load(writer, Player, pk=player_id) if player_id else None
    expires = timezone.now() + dt.timedelta(days)
    return SecretMade(
        secret=Invitation.make(
            writer.campaign, role=role, player=player, expires=expires, made_by_id=maker_id
        )
    )


def revoke_invitation(writer: Writer, invitation_id: int) -> Outcome:
    writer.campaign.invitations.filter(pk=invitation_id).update(ended="revoked")
    return Outcome(done=["The invitation is revoked."])


def why_ended(invitation: Invitation) -> str:
    """Why an invitation no longer works. Empty while it does."""
    maker = invitation.made_by
    # It is worth no more than its maker: an owner who was removed cannot let themself back in.
    maker_is_owner = maker is not None and Access.of(maker, invitation.campaign).is_at_least(Role.OWNER)
    if invitation.ended == "revoked" or not maker_is_owner:
        cause = "was revoked"
    elif invitation.ended == "used":
        cause = "has been used"
    elif invitation.expires <= timezone.now():
        cause = "has expired"
    else:
        return ""
    return f"This invitation {cause}. Ask the organiser for a new one."


def join(
    writer: Writer,
    invitation_id: int,
    account: int | NewAccount,
    plays_as: str = "",
    master_id: int | None = None,
) -> Outcome:
    """Admits an account, given by its key or made here. The outcome's `pk` is that account's.

    Their player becomes the usual one of `master_id`, who must have none.
    """
    campaign, invitation = writer.campaign, load(writer, Invitation, pk=invitation_id)
    if cause := why_ended(invitation):
        raise Refusal("link-used", cause)
    if plays_as:
        _check_name_is_free(campaign, plays_as)
    user = new_account(account) if isinstance(account, NewAccount) else User.objects.get(pk=account)
    member, _ = campaign.memberships.get_or_create(user=user, defaults={"role": invitation.role})
    member.role = max(member.role, invitation.role, key=Role.values.index)
    if not member.player:
        if invitation.player and not campaign.memberships.filter(player=invitation.player).exists():
            member.player = invitation.player
        elif plays_as:
            member.player = campaign.players.create(name=clean_name(plays_as))
    member.save()
    if invitation.works_once:
        campaign.invitations.filter(pk=invitation.pk).update(ended="used")
    done = [_take_master(writer, member.player, master_id)] if master_id else []
    return Outcome(pk=user.pk, done=done)


def _take_master(writer: Writer, player: Player | None, master_id: int) -> str:
    master = load(writer, Master, pk=master_id)
    if player is None:
        raise Refusal("unreadable", f"To play {master}, give your name too. Or choose no Master.", "master")
    if master.played_by_id or master.retired_on or writer.campaign.closed_on:
        raise Refusal("unreadable", f"{master} is no longer free. Choose again.", "master")
    # An invitation that works many times must not let one member take every free Master.
    if own := player.masters.first():
        raise Refusal("unreadable", f"You already play {own}. An organiser can give you another.", "master")
    master.played_by = player
    master.save()
    return f"You play {master}."


def _check_name_is_free(campaign: Campaign, typed: str) -> None:
    """Claiming an existing player would let anyone confirm that player's games."""
    for player in campaign.players.all():
        if names.key(typed) in map(names.key, (player.name, *names.split(player.aliases))):
            advice = "If that is you, leave this empty and ask the owner to tie your account. If not, add an initial."
            raise Refusal("duplicate", f"{player} is already a player here. {advice}", "plays_as")


def remove_member(writer: Writer, membership_id: int, is_leaving: bool = False) -> Outcome:
    """`is_leaving` says that the member asked for it themself."""
    campaign, member = writer.campaign, load(writer, Membership, pk=membership_id)
    if member.is_last_owner():
        raise Refusal("last-owner", LAST_OWNER)
    outcome = Outcome(done=[f"{member.user} is no longer in {campaign}."])
    if not is_leaving and campaign.invitations.filter(ended="", expires__gt=timezone.now()).exists():
        outcome.warnings.append(
            "They can come back through any open invitation that they have. Revoke those if need be."
        )
    member.delete()
    return outcome


def make_token(writer: Writer, name: str, may_record: bool) -> SecretMade:
    return SecretMade(
        secret=Token.make(writer.campaign, name=clean_name(name) or "API", may_record=may_record)
    )


def revoke_token(writer: Writer, token_id: int) -> Outcome:
    writer.campaign.tokens.filter(pk=token_id).delete()
    return Outcome(done=["The token is revoked."])
