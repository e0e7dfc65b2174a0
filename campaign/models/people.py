"""Masters, their factions, and players."""

from collections.abc import Collection
from typing import ClassVar

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models

from campaign import limits, names
from campaign.colours import nth_colour
from campaign.fields import NameField, ProseField
from campaign.models.core import Campaign, Part, Version

COLOUR = RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write the colour like #3f9aa3.")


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
    # It fills in forms and groups the standings. It never limits who may play this Master.
    played_by = models.ForeignKey(
        "Player", models.SET_NULL, "masters", null=True, blank=True, verbose_name="usual player"
    )
    # Set on a separate crew: the Master whose name it shares. That one is never a separate crew itself.
    crew_of = models.ForeignKey(
        "self", models.SET_NULL, "crews", null=True, blank=True, verbose_name="a separate crew of"
    )

    def prepare(self) -> None:
        super().prepare()
        self.colour = self.colour or nth_colour(self.number)

    def clean(self) -> None:
        super().clean()
        if not self.pk and Campaign.objects.filter(pk=self.campaign_id).exclude(closed_on=None).exists():
            raise ValidationError(
                "The campaign is closed, and its standings are final. Reopen it to add a Master."
            )
        if not self.pk and Master.objects.filter(campaign_id=self.campaign_id).count() >= limits.MASTERS:
            raise ValidationError(f"A campaign can have at most {limits.MASTERS} Masters.")
        if fault := self._fault_as_a_crew():
            raise ValidationError({"crew_of": fault})

    def _fault_as_a_crew(self) -> str:
        first = self.crew_of
        if first is None:
            return ""
        if first == self:
            return f"{self} cannot be a separate crew of themself."
        if first.crew_of_id:
            return f"{first} is a separate crew of {first.crew_of}, so cannot have one of their own."
        if self.pk and (crew := self.crews.first()):
            return f"{crew} is a separate crew of {self}, so {self} cannot be one too."
        return ""

    @property
    def label(self) -> str:
        """With the usual player, as pages show it: "Pandora · Priya"."""
        return f"{self.name} · {self.played_by}" if self.played_by_id else self.name

    def known(self) -> names.Known:
        aliases, titles = names.split(self.aliases), names.split(self.titles)
        return names.Known(self.pk, self.name, aliases, titles, self.crew_of_id)


class Player(Person):
    page = "player"
