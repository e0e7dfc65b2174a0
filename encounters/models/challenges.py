"""One player's challenge to another. It points at the ledger's game, and never moves land."""

from django.db import models
from django.utils import timezone

from campaign.models import Part, Version
from encounters.models.nights import GAME_SIZE, Fixture, NightTable


class Challenge(Part, Fixture):
    """The first side sent it, and the second answers."""

    class State(models.TextChoices):
        SENT = "sent"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    number = models.PositiveIntegerField(editable=False)
    state = models.CharField(max_length=12, choices=State, default=State.SENT)
    soulstones = models.PositiveSmallIntegerField("size in soulstones", validators=GAME_SIZE)
    sent = models.DateTimeField(default=timezone.now)
    # The last day on which it can be accepted.
    expires_on = models.DateField()
    answered = models.DateTimeField(null=True, blank=True)
    # The number of the campaign's last game when this was accepted. Only a later game can be this one's.
    seen_up_to = models.PositiveIntegerField(default=0)
    table = models.OneToOneField(NightTable, models.SET_NULL, related_name="challenge", null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("campaign", "number", name="challenge_number_once")]

    def prepare(self) -> None:
        self.number = self.number or Version.take_numbers(self.campaign_id, "challenge")[0]
