"""One player's challenge to another. It points at the ledger's game, and never moves land."""

import datetime as dt
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaign.models import Part, Version
from encounters.models.nights import GAME_SIZE, Fixture, NightTable

# How long the opponent has to answer. It spans two weekly club nights, so missing one loses nothing.
TIME_TO_ANSWER = dt.timedelta(days=14)


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def open(self, today: dt.date) -> Self:
        """Those that can still be answered, and those that are accepted and not yet played."""
        unanswered = Q(state=Challenge.State.SENT, expires_on__gte=today)
        return self.filter(
            unanswered | Q(state=Challenge.State.ACCEPTED),
            entry=None,
            a_player__isnull=False,
            b_player__isnull=False,
            a_master__retired_on=None,
            b_master__retired_on=None,
        )

    def involving(self, player_id: int) -> Self:
        return self.filter(Q(a_player=player_id) | Q(b_player=player_id))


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

    objects = ChallengeQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("campaign", "number", name="challenge_number_once")]

    def get_absolute_url(self) -> str:
        return self.campaign.url("challenge", self.number)

    @property
    def sent_on(self) -> dt.date:
        return self.sent.astimezone(self.campaign.zone).date()

    @property
    def player_ids(self) -> frozenset[int | None]:
        return frozenset((self.a_player_id, self.b_player_id))

    def prepare(self) -> None:
        self.number = self.number or Version.take_numbers(self.campaign_id, "challenge")[0]
