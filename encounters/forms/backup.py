"""Asking the site admin for their password again, before a backup is handed over."""

from axes.handlers.proxy import AxesProxyHandler
from axes.utils import reset as forget_failures
from django import forms
from django.contrib.auth import authenticate
from django.http import HttpRequest

from campaign.network import visitor_address
from campaign.requests import posted, signed_in_user


class PasswordAgainForm(forms.Form):
    """Wrong passwords count with those given when signing in, and lead to the same pause."""

    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        self.request = request

    def clean_password(self) -> str:
        username, password = signed_in_user(self.request).username, self.cleaned_data["password"]
        if not authenticate(self.request, username=username, password=password):
            raise forms.ValidationError("That is not your password. Try again.")
        # Asked first, since forgetting is a write, which a full disk would refuse.
        if AxesProxyHandler.get_failures(self.request, {"username": username}):
            forget_failures(ip=visitor_address(self.request), username=username)
        return password
