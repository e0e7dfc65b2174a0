"""Invitations, joining, roles and API tokens."""

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.forms.accounts import AccountForm
from campaign.forms.base import PartForm
from campaign.forms.fields import NameField, RowField, offer_rows
from campaign.forms.near_names import AsksWhoIsMeant
from campaign.models import Campaign, Invitation, Membership, Role, Token


class InviteForm(forms.Form):
    role = forms.ChoiceField(
        choices=Role.choices,
        help_text="Players report their own games. Organisers record and correct. Owners also manage people and settings.",
    )
    player = RowField(label="Tie it to a player", required=False)
    days = forms.IntegerField(
        label="Days until it expires", min_value=1, max_value=limits.INVITATION_DAYS, initial=14
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data)
        offer_rows(self, "player", campaign.players.filter(membership=None), "Nobody")


class JoinForm(AsksWhoIsMeant, forms.Form):
    """For someone who has an account. It asks for a player's name unless the invitation gives it."""

    known_answer = "I am {}"
    new_answer = "I am new here, as {}"

    def __init__(self, data: QueryDict | None, invitation: Invitation) -> None:
        super().__init__(data)
        campaign, player = invitation.campaign, invitation.player
        if not player and invitation.role == Role.PLAYER:
            self.fields["plays_as"] = NameField(
                label="Your name in results",
                required=False,
                help_text="As the club knows you, like Jon M. Leave it empty if you already have games here.",
            )
            self.ask_if_near("plays_as", campaign.players.all())
        if not campaign.closed_on and ("plays_as" in self.fields or (player and not player.masters.exists())):
            self._offer_masters(campaign)

    def _offer_masters(self, campaign: Campaign) -> None:
        free = campaign.masters.filter(played_by=None, retired_on=None)
        # One who was chosen may have been the last, and taken since.
        if free or self.data.get("master"):
            self.fields["master"] = RowField(
                label="Your Master",
                required=False,
                help_text="If yours is not listed, the organiser can add them.",
                error_messages={"invalid_choice": "That Master is no longer free. Choose again."},
            )
            offer_rows(self, "master", free, "None yet")

    def known_player(self) -> str:
        """The name of the player whom the sender says they are, if they were asked and are not new."""
        typed = self.cleaned_data.get("plays_as")
        return self.meant("plays_as") if typed and self.meant("plays_as") != typed else ""


class JoinWithAccountForm(JoinForm, AccountForm):
    """It makes the account too."""


class MemberForm(PartForm):
    class Meta:
        model = Membership
        fields = ["role", "player"]
        error_messages = {"player": {"unique": "Another account is already tied to that player."}}


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name", "may_record"]
