"""Making an account, and joining a campaign with one."""

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.http import QueryDict

from campaign.forms.fields import NameField
from campaign.models import Invitation, Role
from campaign.services.accounts import NewAccount


class AccountForm(UserCreationForm):
    def __init__(self, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.fields["username"].help_text = "Shown beside the changes that you make. No spaces."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].help_text = ""

    def account(self) -> NewAccount:
        user = self.save(commit=False)
        return NewAccount(user.username, user.password)


def join_form(data: QueryDict | None, invitation: Invitation, has_account: bool) -> forms.BaseForm:
    """It asks for an account unless there is one, and for a player's name unless the invitation gives it."""
    form = forms.Form(data) if has_account else AccountForm(data)
    if not invitation.player and invitation.role == Role.PLAYER:
        form.fields["plays_as"] = NameField(
            label="Your name in results",
            required=False,
            help_text="As the club knows you, like Jon M. Leave it empty if you already have games here.",
        )
    return form
