"""Invitations, roles and API tokens."""

from django import forms
from django.http import QueryDict

from campaign import limits
from campaign.forms.base import PartForm
from campaign.forms.fields import RowField, offer_rows
from campaign.models import Campaign, Membership, Role, Token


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


class MemberForm(PartForm):
    class Meta:
        model = Membership
        fields = ["role", "player"]
        error_messages = {"player": {"unique": "Another account is already tied to that player."}}


class TokenForm(forms.ModelForm):
    class Meta:
        model = Token
        fields = ["name", "may_record"]
