"""Accounts without a mail server: the first one, and a forgotten password, each by a link."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

BACKEND = "django.contrib.auth.backends.ModelBackend"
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
        return spent(request, "This link is wrong or too old. Start the server again for a new one.")
    with transaction.atomic():
        # There is no account to lock yet, so two visitors queue on the row that stands for accounts.
        ContentType.objects.select_for_update().get(pk=ContentType.objects.get_for_model(User).pk)
        if User.objects.exists():
            return spent(request, "This link has been used: the site has its first account. Sign in instead.")
        form = AccountForm(request.POST or None)
        form.instance.is_staff = form.instance.is_superuser = True
        if form.is_valid():
            login(request, form.save(), BACKEND)
            return redirect("home")
    intro = "This account is the site admin, and may organise every campaign."
    context = {"title": "Create the first account", "intro": intro, "form": form, "button": "Create account"}
    return render(request, "form_page.html", context)


def spent(request: HttpRequest, message: str, status: int = 404) -> HttpResponse:
    return render(
        request, "notice.html", {"title": "This link no longer works", "message": message}, status=status
    )


def reset_path(user: User) -> str:
    """Works once, for three days."""
    return reverse(
        "reset", args=[urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]
    )
