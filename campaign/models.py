"""Who is playing."""

import datetime as dt
import zoneinfo
from collections.abc import Collection
from functools import cache
from typing import Any, ClassVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.db.models import F
from django.utils import timezone

from campaign import limits, names
from campaign.addresses import address
from campaign.colours import nth_colour
from campaign.fields import NameField, ProseField
from campaign.refusal import quoted

COLOUR = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write the colour like #3f9aa3.")


@cache
def time_zones() -> list[str]:
    return sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})


def validate_time_zone(name: str) -> None:
    if name not in time_zones():
        raise ValidationError(f"{quoted(name)} is not a time zone. Use one like Europe/London.")


class Campaign(models.Model):
    name = NameField()
    slug = models.SlugField("address", unique=True, help_text="Letters, figures and hyphens: /c/spring-war/")
    description = ProseField(blank=True)
    time_zone = models.CharField(
        max_length=64, default="UTC", validators=[validate_time_zone], help_text="Decides which day is today."
    )
    created = models.DateTimeField(default=timezone.now, editable=False)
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
            Version.objects.get_or_create(campaign=self)

    def get_absolute_url(self) -> str:
        return self.url("overview")

    def url(self, name: str, *args: str | int) -> str:
        return address(name, self.slug, *args)

    @property
    def zone(self) -> zoneinfo.ZoneInfo:
        return zoneinfo.ZoneInfo(self.time_zone)

    def adopt(self, founder: Any) -> None:
        self.memberships.create(user=founder)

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
    def touch(cls, campaign_id: int) -> None:
        cls.objects.filter(pk=campaign_id).update(pages=F("pages") + 1)

    @classmethod
    def take_numbers(cls, campaign_id: int, kind: str, count: int = 1) -> range:
        version = cls.lock(campaign_id)
        first = version.numbers.get(kind, 0) + 1
        cls.objects.filter(pk=campaign_id).update(numbers={**version.numbers, kind: first + count - 1})
        return range(first, first + count)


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

    def clean(self) -> None:
        for field in self._meta.concrete_fields:
            other = getattr(self, field.name, None) if field.is_relation else None
            if isinstance(other, Part) and self.campaign_id and other.campaign_id != self.campaign_id:
                raise ValidationError({field.name: f"{other} belongs to another campaign."})


class Named(Part):
    """A part whose name is unique in its campaign, however it is spelled."""

    name = NameField()
    key = models.CharField(max_length=400, editable=False)

    class Meta:
        abstract = True
        ordering = ["key"]
        constraints = [models.UniqueConstraint("campaign", "key", name="%(class)s_name_once")]

    def __str__(self) -> str:
        return self.name

    def prepare(self) -> None:
        self.key = names.key(self.name)

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        super().validate_unique(exclude)
        twins = type(self)._default_manager.filter(campaign_id=self.campaign_id).exclude(pk=self.pk)
        if "name" not in (exclude or ()) and (twin := twins.filter(key=names.key(self.name)).first()):
            raise ValidationError({"name": f"This campaign already has {twin.name}. Choose another name."})


class Person(Named):
    """A Master or a player: known by aliases too, and by a number that counts from 1 in each campaign."""

    page: ClassVar[str]
    number = models.PositiveIntegerField(editable=False)
    aliases = ProseField(blank=True, help_text="Other names that a report may use, separated by ;")

    class Meta(Named.Meta):
        abstract = True
        constraints = [
            *Named.Meta.constraints,
            models.UniqueConstraint("campaign", "number", name="%(class)s_number_once"),
        ]

    def get_absolute_url(self) -> str:
        return self.campaign.url(self.page, self.number)

    def prepare(self) -> None:
        super().prepare()
        self.number = self.number or Version.take_numbers(self.campaign_id, self.page)[0]


class Faction(Named):
    colour = models.CharField(max_length=7, blank=True, validators=[COLOUR])

    def prepare(self) -> None:
        super().prepare()
        self.colour = self.colour or nth_colour(self.campaign.factions.count() + 1)


class Master(Person):
    page = "master"
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, blank=True, related_name="masters")
    titles = ProseField(blank=True, help_text="Separated by ;")
    colour = models.CharField(max_length=7, blank=True, validators=[COLOUR])
    retired_on = models.DateField(null=True, editable=False)

    def prepare(self) -> None:
        super().prepare()
        self.colour = self.colour or nth_colour(self.number)

    def clean(self) -> None:
        super().clean()
        if not self.pk and Master.objects.filter(campaign_id=self.campaign_id).count() >= limits.MASTERS:
            raise ValidationError(f"A campaign can have at most {limits.MASTERS} Masters.")

    def known(self) -> names.Known:
        return names.Known(self.pk, self.name, names.split(self.aliases), names.split(self.titles))


class Player(Person):
    page = "player"


class Membership(Part):
    class Role(models.TextChoices):
        ORGANISER = "organiser"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=12, choices=Role, default=Role.ORGANISER)

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "user", name="member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"
