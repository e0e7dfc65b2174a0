"""Making an account."""

from django.contrib.auth.forms import UserCreationForm
from django.http import QueryDict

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
