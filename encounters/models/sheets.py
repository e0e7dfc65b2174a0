"""Game sheets. Writing one takes no campaign lock and moves no campaign's version."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign


def new_secret() -> str:
    return secrets.token_urlsafe(12)


class Sheet(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sheets")
    # Whoever has it may play on this sheet, and nothing else.
    secret = models.SlugField(unique=True, default=new_secret, editable=False)
    # The sides, their buffs and the kit, as they were worded when the game began.
    start = models.JSONField()
    events = models.JSONField(default=list)
    # Rises with each step and each undo. A tap sends the value that its page showed, to say what it had seen.
    counter = models.PositiveIntegerField(default=0)
    # What each of the counter's last few rises changed, and from which phone: see `game_sheet.storage.Tap`.
    recent = models.JSONField(default=list, editable=False)
    created = models.DateTimeField(default=timezone.now)
    touched = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-touched"]

    def __str__(self) -> str:
        return f"{self.start['a']['name']} against {self.start['b']['name']}"

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.secret])
