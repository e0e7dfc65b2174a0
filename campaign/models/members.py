"""Accounts and programs that have a part in a campaign."""

import hashlib
import secrets
from collections.abc import Collection
from typing import Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from campaign.fields import NameField
from campaign.models.core import Campaign, Part
from campaign.models.people import Player


class Role(models.TextChoices):
    """Each can do all that those before it can."""

    PLAYER = "player"
    ORGANISER = "organiser"
    OWNER = "owner"


LAST_OWNER = "A campaign needs an owner. Make someone else an owner first."


class Membership(Part):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=12, choices=Role, default=Role.ORGANISER)
    player = models.OneToOneField(Player, models.SET_NULL, null=True, blank=True, related_name="membership")

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "user", name="member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        super().validate_unique(exclude)
        twins = Membership.objects.filter(campaign_id=self.campaign_id, user_id=self.user_id).exclude(
            pk=self.pk
        )
        if "user" not in (exclude or ()) and twins.exists():
            raise ValidationError(
                {"user": f"{self.user} is already in this campaign. Change their role instead."}
            )

    def is_last_owner(self) -> bool:
        owners = Membership.objects.filter(campaign_id=self.campaign_id, role=Role.OWNER)
        return list(owners.values_list("pk", flat=True)) == [self.pk]

    def clean(self) -> None:
        super().clean()
        if self.role != Role.OWNER and self.is_last_owner():
            raise ValidationError({"role": LAST_OWNER})


class Secret(models.Model):
    """Something shown once and stored only as a hash. It is random and long, so a fast hash will do."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")
    hashed = models.CharField(max_length=64, unique=True, editable=False)
    created = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True
        ordering = ["-pk"]

    @classmethod
    def make(cls, campaign: Campaign, **values: object) -> str:
        secret = f"se_{secrets.token_urlsafe(24)}"
        cls._default_manager.create(campaign=campaign, hashed=_hashed(secret), **values)
        return secret

    @classmethod
    def find(cls, secret: str) -> Self | None:
        return cls._default_manager.select_related("campaign").filter(hashed=_hashed(secret)).first()


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Invitation(Secret):
    role = models.CharField(max_length=12, choices=Role, default=Role.PLAYER)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    made_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    expires = models.DateTimeField()
    ended = models.CharField(max_length=8, blank=True, choices=[("used", "used"), ("revoked", "revoked")])

    def __str__(self) -> str:
        return f"For {self.player or 'anyone'}, as {self.role}"

    @property
    def works_once(self) -> bool:
        """Only a plain player's invitation may be posted for the whole club."""
        return bool(self.player_id) or self.role != Role.PLAYER


class Token(Secret):
    name = NameField(help_text="What will use it. The log shows this beside what it records.")
    may_record = models.BooleanField("it may record games", default=True)

    def __str__(self) -> str:
        return self.name
