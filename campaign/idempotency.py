"""One-time keys: a form that is sent twice is stored once, and its second sending goes where the first went.

`{% one_time_key %}` puts a new key in a form. `Sending.remember` spends it in the transaction that stores the
form, and `campaign.site.repeats` answers any later sending.
"""

import hashlib

from django.db import IntegrityError
from django.http import HttpRequest
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaign.models import IdempotencyKey

FIELD = "key"
CSRF_FIELD = "csrfmiddlewaretoken"
API_PREFIX = "/api/"
FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")
ALREADY_SENT = "That form was sent twice, and stored once."
# A form is sent again within minutes, if ever. Keeping only the latest keys bounds the table.
KEYS_KEPT = 20_000
PRUNE_EVERY = 100


class AlreadySent(Exception):
    """The same sending was stored by another request while this one waited for the lock."""


class Sending:
    """One sending of a form that carries a key. The same key with other contents is a new sending."""

    def __init__(self, request: HttpRequest, key: str) -> None:
        self._request = request
        self._signed = (key, request.get_full_path(), _contents(request))
        self._binds_sender = True
        self.is_stored = False

    @classmethod
    def of(cls, request: HttpRequest) -> "Sending | None":
        """None for a request without a key, which is stored as often as it is sent."""
        if request.method != "POST" or request.content_type not in FORM_TYPES:
            return None
        if request.path.startswith(API_PREFIX):
            return None  # It has keys of its own, and reads the body itself.
        key = request.POST.get(FIELD)
        token = request.POST.get(CSRF_FIELD, "")
        # The admin's forms are Django's own. Their CSRF token is masked anew for each page, so it is the key.
        # A script may send the shorter, unmasked token, which never changes.
        if not key and request.path.startswith(reverse("admin:index")) and len(token) == CSRF_TOKEN_LENGTH:
            key = token
        return cls(request, key) if key else None

    def outlive_the_session(self) -> None:
        """For a form that replaces its sender's session. A second sending has the old one, and so is anonymous."""
        self._binds_sender = False

    def earlier(self) -> IdempotencyKey | None:
        # Joining signs its sender in, so the first sending may have been anonymous though this one is not.
        senders = (self._request.user.pk, None)
        return IdempotencyKey.objects.filter(fingerprint__in=map(self._fingerprint, senders)).first()

    def remember(self, address: str, notice: str = ALREADY_SENT) -> None:
        """Call last in the transaction that stores the form, which `AlreadySent` then takes back."""
        sender = self._request.user.pk if self._binds_sender else None
        try:
            key = IdempotencyKey.objects.create(
                fingerprint=self._fingerprint(sender), address=address, notice=notice
            )
        except IntegrityError:
            raise AlreadySent from None
        if key.pk % PRUNE_EVERY == 0:
            IdempotencyKey.objects.filter(pk__lte=key.pk - KEYS_KEPT).delete()
        self.is_stored = True

    def _fingerprint(self, sender: int | None) -> str:
        # Keyed, because the contents may hold a password.
        return salted_hmac(__name__, ascii((sender, self._signed)), algorithm="sha256").hexdigest()


def _contents(request: HttpRequest) -> str:
    """A hash of every field and file but the CSRF token."""
    fields = sorted((name, values) for name, values in request.POST.lists() if name != CSRF_FIELD)
    contents = hashlib.sha256(ascii(fields).encode())
    for name in sorted(request.FILES):
        for file in request.FILES.getlist(name):
            for chunk in file.chunks():
                contents.update(chunk)
            file.seek(0)
    return contents.hexdigest()
