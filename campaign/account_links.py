"""The links that stand in for a mail server: one for the first account, and one for a forgotten password."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from campaign.forms import posted_id

SIGNER_SALT = "first-account"
LINK_SECONDS = 7 * 24 * 3600


def first_account_path() -> str:
    return reverse("welcome", args=[signing.dumps("first", salt=SIGNER_SALT)])


def is_first_account_token(token: str) -> bool:
    try:
        signing.loads(token, salt=SIGNER_SALT, max_age=LINK_SECONDS)
    except signing.BadSignature:
        return False
    return True


def reset_path(user: User) -> str:
    """Works once, for three days."""
    encoded_pk = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("reset", args=[encoded_pk, default_token_generator.make_token(user)])


def user_to_reset(encoded_pk: str, token: str) -> User | None:
    """Whose password a link may set, if it still works."""
    try:
        pk = posted_id(urlsafe_base64_decode(encoded_pk).decode())
    except ValueError:
        return None
    user = User.objects.filter(pk=pk).first() if pk else None
    return user if default_token_generator.check_token(user, token) else None
