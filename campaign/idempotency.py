"""One-time keys: a form that is sent twice is stored once, and its second sending goes where the first went.

`{% one_time_key %}` puts a new key in a form. `Sending.remember` spends it in the transaction that stores the
form, and `campaign.site.repeats` answers any later sending.
"""

import hashlib

from django.db import IntegrityError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac

from campaign.models import IdempotencyKey

FIELD = "key"
CSRF_FIELD = "csrfmiddlewaretoken"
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
        self.is_stored = False

    @classmethod
    def of(cls, request: HttpRequest) -> "Sending | None":
        """None for a request without a key, which is stored as often as it is sent."""
        if request.method != "POST" or request.content_type not in FORM_TYPES:
            return None
        key = request.POST.get(FIELD)
        if not key and request.path.startswith(reverse("admin:index")):
            # The admin's forms are Django's own. Their CSRF token is masked anew for each page, so it is the key.
            key = request.POST.get(CSRF_FIELD)
        return cls(request, key) if key else None

    def earlier(self) -> IdempotencyKey | None:
        # Joining signs its sender in, so the first sending may have been anonymous though this one is not.
        senders = (self._request.user.pk, None)
        return IdempotencyKey.objects.filter(fingerprint__in=map(self._fingerprint, senders)).first()

    def remember(self, address: str, notice: str = ALREADY_SENT) -> None:
        """Call last in the transaction that stores the form, which `AlreadySent` then takes back."""
        try:
            key = IdempotencyKey.objects.create(
                fingerprint=self._fingerprint(self._request.user.pk), address=address, notice=notice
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
