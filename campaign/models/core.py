"""A campaign, its version, and what all its parts have in common."""

import datetime as dt
import zoneinfo
from collections.abc import Collection
from functools import cache
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import connection, models, transaction
from django.db.models import F
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from campaign.addresses import address
from campaign.fields import POSSIBLE_DAY, NameField, ProseField
from campaign.refusal import quoted


@cache
def time_zones() -> list[str]:
    return sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(f"{quoted(name)} is not a time zone. Use one like Europe/London.")


class Campaign(models.Model):
    class Visibility(models.TextChoices):
        PUBLIC = "public", "Public: listed on the front page"
        UNLISTED = "unlisted", "Unlisted: anyone who has the link"
        MEMBERS = "members", "Members only"

    class Confirmation(models.TextChoices):
        ORGANISER = "organiser", "An organiser"
        OPPONENT = "opponent", "The opponent, or an organiser"
        NOBODY = "nobody", "Nobody: it counts at once"

    name = NameField()
    slug = models.SlugField("address", unique=True, help_text="Letters, figures and hyphens: /c/spring-war/")
    description = ProseField(blank=True)
    own_rules = ProseField(
        "the club's own rules", blank=True, help_text="A section of the Rules page, in simple Markdown."
    )
    time_zone = models.CharField(
        max_length=64, default="UTC", validators=[validate_time_zone], help_text="Decides which day is today."
    )
    visibility = models.CharField(
        "who can see it", max_length=12, choices=Visibility, default=Visibility.PUBLIC
    )
    confirmation = models.CharField(
        "who confirms a player's report", max_length=12, choices=Confirmation, default=Confirmation.ORGANISER
    )
    kit = models.BooleanField("use the kit", default=False)
    phases = NameField(
        default="Start; Activation; Recovery",
        validators=[
            RegexValidator(r"\A[^;]*\w[^;]*(;[^;]+){0,9};?\Z", "Name from 1 to 10 phases, separated by ;")
        ],
        help_text="The phases of a side's turn, separated by ;",
    )
    created = models.DateTimeField(default=timezone.now, editable=False)
    last_day = models.DateField(
        null=True,
        blank=True,
        validators=POSSIBLE_DAY,
        help_text="The overview counts down to it. After it, you are asked to close the campaign.",
    )
    closed_on = models.DateField(null=True, editable=False)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, editable=False, related_name="sequels")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **options: Any) -> None:
        with transaction.atomic(savepoint=False):
            if not self._state.adding:
                Version.touch(self.pk)
            super().save(*args, **options)
            Version.objects.get_or_create(campaign_id=self.pk)
            _touch_previous(self)

    def get_absolute_url(self) -> str:
        return self.url("overview")

    def url(self, name: str, *args: str | int) -> str:
        return address(name, self.slug, *args)

    @property
    def zone(self) -> zoneinfo.ZoneInfo:
        return zoneinfo.ZoneInfo(self.time_zone)

    def adopt(self, founder: User) -> None:
        self.memberships.create(user=founder, role="owner")

    def today(self) -> dt.date:
        return timezone.now().astimezone(self.zone).date()


class Version(models.Model):
    """The row that a campaign's writers lock. No form saves it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    # Rises with each change to the ledger, so that a stale confirmation can be refused.
    ledger = models.BigIntegerField(default=0)
    # Rises with each write that a page could show.
    pages = models.BigIntegerField(default=0)
    # The last public number given to each kind of thing. None is ever given twice.
    numbers = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"ledger {self.ledger}, pages {self.pages}"

    @classmethod
    def lock(cls, campaign_id: int) -> "Version":
        return cls.objects.select_for_update().get(pk=campaign_id)

    @classmethod
    def wait_for_writers(cls, campaign_id: int) -> None:
        """Then keeps the campaign's other writers waiting, until this transaction ends."""
        # SQLite has no row locks, and needs none: its transactions take the whole database as they begin.
        if connection.features.has_select_for_update:
            cls.lock(campaign_id)

    @classmethod
    def touch(cls, campaign_id: int) -> None:
        cls.objects.filter(pk=campaign_id).update(pages=F("pages") + 1)

    @classmethod
    def take_numbers(cls, campaign_id: int, kind: str, count: int = 1) -> range:
        """Call with the campaign locked."""
        row = cls.objects.filter(pk=campaign_id)
        numbers = row.values_list("numbers", flat=True)[0]
        first = numbers.get(kind, 0) + 1
        row.update(numbers={**numbers, kind: first + count - 1})
        return range(first, first + count)


@receiver(pre_delete, sender=Campaign)
def _touch_previous(instance: Campaign, **signal: object) -> None:
    """The season before links to this one, so its pages change when this one does."""
    if instance.previous_id:
        Version.touch(instance.previous_id)


class Part(models.Model):
    """Something in a campaign that pages show. Saving or deleting it moves the campaign's version on."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss")

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> None:
        with transaction.atomic(savepoint=False):
            Version.touch(self.campaign_id)
            self.prepare()
            super().save(*args, **options)

    def prepare(self) -> None:
        """Fills in what the row works out for itself. Runs with the campaign locked."""

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        with transaction.atomic():
            Version.touch(self.campaign_id)
            return super().delete(*args, **options)

    def validate_constraints(self, exclude: Collection[str] | None = None) -> None:
        """Django would word a broken one by its name. Each part's `validate_unique` tells it in the club's words."""

    def clean(self) -> None:
        for field in self._meta.concrete_fields:
            other = getattr(self, field.name, None) if field.is_relation else None
            if isinstance(other, Part) and self.campaign_id and other.campaign_id != self.campaign_id:
                raise ValidationError({field.name: f"{other} belongs to another campaign."})
