"""The one-time keys that have been used."""

from django.db import models


class IdempotencyKey(models.Model):
    """A form that has been stored, and where it led. It holds none of the form's contents."""

    # A keyed hash of the form's key, sender, address and contents.
    fingerprint = models.CharField(max_length=64, unique=True)
    address = models.TextField()
    # What to tell whoever sends the form again.
    notice = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.fingerprint
