"""Making accounts and setting their passwords. Hashing is slow, so these take a password already hashed."""

from typing import NamedTuple

from axes.utils import reset as end_pause
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import IntegrityError

from campaign.refusal import Refusal
from campaign.services.outcome import Outcome
from campaign.services.perform import Writer

FIRST_ACCOUNT_EXISTS = "This link has been used: the site has its first account. Sign in instead."


class NewAccount(NamedTuple):
    username: str
    password_hash: str


def create_first_account(writer: Writer, account: NewAccount) -> Outcome:
    """The site admin's."""
    # There is no account to lock yet, so two visitors wait on the row that stands for accounts.
    ContentType.objects.select_for_update().get(pk=ContentType.objects.get_for_model(User).pk)
    if User.objects.exists():
        raise Refusal("link-used", FIRST_ACCOUNT_EXISTS)
    return Outcome(pk=new_account(account, is_site_admin=True).pk)


def new_account(account: NewAccount, is_site_admin: bool = False) -> User:
    try:
        return User.objects.create(
            username=account.username,
            password=account.password_hash,
            is_staff=is_site_admin,
            is_superuser=is_site_admin,
        )
    except IntegrityError:
        raise Refusal(
            "duplicate", "Someone has just taken that username. Choose another.", "username"
        ) from None


def change_password(writer: Writer, user_id: int, old_hash: str, new_hash: str) -> Outcome:
    """`old_hash` is the one that the old password, or the reset link, was checked against."""
    if not User.objects.filter(pk=user_id, password=old_hash).update(password=new_hash):
        raise Refusal("conflict", "The password has just been changed elsewhere, so this one was not stored.")
    # Whoever was paused for forgetting the old password may use the new one at once.
    end_pause(username=User.objects.get(pk=user_id).username)
    return Outcome(done=["Your password is changed."], pk=user_id)
