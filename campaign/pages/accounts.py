"""The first account, made through a link that `serve` prints."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

SIGNER_SALT = "first-account"
LINK_SECONDS = 7 * 24 * 3600


class AccountForm(UserCreationForm):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["username"].help_text = "Shown beside the changes that you make. No spaces."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].help_text = ""


def first_account_path() -> str:
    return reverse("welcome", args=[signing.dumps("first", salt=SIGNER_SALT)])


def welcome(request: HttpRequest, token: str) -> HttpResponse:
    try:
        signing.loads(token, salt=SIGNER_SALT, max_age=LINK_SECONDS)
    except signing.BadSignature:
        return _spent(request, "This link is wrong or too old. Start the server again for a new one.")
    with transaction.atomic():
        # There is no account to lock yet, so two visitors queue on the row that stands for accounts.
        ContentType.objects.select_for_update().get(pk=ContentType.objects.get_for_model(User).pk)
        if User.objects.exists():
            return _spent(
                request, "This link has been used: the site has its first account. Sign in instead."
            )
        form = AccountForm(request.POST or None)
        form.instance.is_staff = form.instance.is_superuser = True
        if form.is_valid():
            login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
            return redirect("home")
    intro = "This account is the site admin, and may organise every campaign."
    context = {"title": "Create the first account", "intro": intro, "form": form, "button": "Create account"}
    return render(request, "form_page.html", context)


def _spent(request: HttpRequest, message: str) -> HttpResponse:
    return render(
        request, "notice.html", {"title": "This link no longer works", "message": message}, status=404
    )
