"""The land. Nothing here knows who holds it."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q

from campaign import limits, names
from campaign.fields import NameField, ProseField
from campaign.models import Campaign, Named, Part
from territories import terms

Choice = TypeVar("Choice", bound=StrEnum)
DURATIONS_ONCE_USED = {
    duration: label for duration, label in terms.DURATIONS.items() if duration != terms.Duration.ONCE
}


def _choices(labels: Mapping[Choice, str]) -> list[tuple[str, str]]:
    """A field's choices as plain strings, so that its migration need not import the enum."""
    return [(str(value), label) for value, label in labels.items()]


class District(Named):
    """A group of territories that the map draws together."""

    bonus = ProseField(
        blank=True, help_text="What a Master who holds all of it, unsalted, has in every game."
    )

    @classmethod
    def named(cls, campaign: Campaign, name: str) -> "District | None":
        """The campaign's district of that name, added if it is new."""
        if not name:
            return None
        return campaign.districts.filter(key=names.key(name)).first() or campaign.districts.create(name=name)


class KitEntry(Named):
    """A status or a trait."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="kit_entries")
    kind = models.CharField(
        max_length=8, choices=[("status", "Status"), ("trait", "Trait")], default="status"
    )
    text = ProseField(
        validators=[MaxLengthValidator(500)],
        help_text="In a trait, {R}, {2R}, {3-R}, {die}, {R*die}, {die+2R} and {D6|D8|D10} are worked out for each figure.",
    )
    effect = models.CharField(
        "what the sheet works out", max_length=12, blank=True, choices=_choices(terms.EFFECTS)
    )
    ending = models.CharField("a status ends", max_length=12, blank=True, choices=_choices(terms.ENDINGS))
    metal = NameField("a trait's metal", blank=True)

    class Meta(Named.Meta):
        verbose_name_plural = "kit entries"

    def get_absolute_url(self) -> str:
        return f"{self.campaign.url('kit')}#term-{self.pk}"

    def clean(self) -> None:
        super().clean()
        if self.effect and terms.EFFECT_KINDS.get(self.effect) != self.kind:
            raise ValidationError({"effect": f"Choose one that is for a {self.kind}, or none."})
        if bool(self.ending) != (self.kind == terms.Kind.STATUS):
            raise ValidationError({"ending": "A status needs an ending, and a trait has none."})
        kit = KitEntry.objects.filter(campaign_id=self.campaign_id)
        if not self.pk and kit.count() >= limits.KIT_ENTRIES:
            raise ValidationError(f"A kit can have at most {limits.KIT_ENTRIES} entries.")

    def term(self) -> terms.Term:
        """This entry as the game sheet's rules know it."""
        metal = self.metal if self.kind == terms.Kind.TRAIT else ""
        return terms.Term(self.name, self.kind, self.text, self.effect, self.ending, metal)


class Territory(Part):
    """A piece of land that can be held and staked, and the buff that staking it gives."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="territories")
    number = models.PositiveIntegerField(validators=[MaxValueValidator(limits.TERRITORY_NUMBER)])
    name = NameField()
    district = models.ForeignKey(District, models.SET_NULL, null=True, blank=True, related_name="territories")
    buff = ProseField(blank=True, help_text="What staking it gives for that game.")
    duration = models.CharField(
        "the buff lasts", max_length=12, blank=True, choices=_choices(terms.DURATIONS)
    )
    then = models.CharField(
        "once used, it lasts", max_length=12, blank=True, choices=_choices(DURATIONS_ONCE_USED)
    )
    until = NameField("it ends early when", blank=True, help_text="Like: your Master is killed.")
    grants = models.ForeignKey(
        KitEntry, models.SET_NULL, "+", null=True, blank=True, verbose_name="it grants"
    )
    rank = models.PositiveSmallIntegerField(
        "at rank or value", default=1, blank=True, validators=[MinValueValidator(1), MaxValueValidator(99)]
    )
    # Whether a file has given its neighbours. Shapes make no border between two such territories.
    neighbours_listed = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "territories"
        constraints = [models.UniqueConstraint("campaign", "number", name="territory_number_once")]

    def __str__(self) -> str:
        return f"#{self.number} {self.name}"

    def get_absolute_url(self) -> str:
        return self.campaign.url("territory", self.number)

    def clean(self) -> None:
        super().clean()
        self.rank = self.rank or 1
        if self.duration != terms.Duration.ONCE:
            self.then = ""
        if terms.Duration.PERMANENT not in (self.duration, self.then):
            self.until = ""
        if self.grants and self.grants.kind == terms.Kind.TRAIT and self.rank > terms.MOST_RANK:
            raise ValidationError({"rank": f"A trait's rank is at most {terms.MOST_RANK}."})

    @property
    def district_name(self) -> str:
        return self.district.name if self.district else ""

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        super().validate_unique(exclude)
        others = Territory.objects.filter(campaign_id=self.campaign_id).exclude(pk=self.pk)
        if "number" not in (exclude or ()) and (twin := others.filter(number=self.number).first()):
            raise ValidationError({"number": f"{twin} has this number. Choose another."})


class BorderQuerySet(models.QuerySet["Border"]):
    def standing(self) -> "BorderQuerySet":
        """Those whose territories are neighbours."""
        follows_the_map = Q(first__neighbours_listed=False) | Q(second__neighbours_listed=False)
        return self.filter(Q(chosen=True) | Q(follows_the_map, chosen=None, drawn=True))


class Border(Part):
    """Two territories whose shapes meet, or of which the organiser has said whether they are neighbours."""

    # The one with the lower primary key, so that a pair has one row however they are renumbered.
    first = models.ForeignKey(Territory, models.CASCADE, related_name="+")
    second = models.ForeignKey(Territory, models.CASCADE, related_name="+")
    # Whether their shapes share a stretch of border. It is worked out again with the map's plan.
    drawn = models.BooleanField(default=False, editable=False)
    # True if the organiser added this border, False if they removed it, and None to leave it to the map.
    chosen = models.BooleanField(null=True)

    objects = BorderQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="border_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="border_in_order"),
        ]

    def __str__(self) -> str:
        return f"Border of {self.first} and {self.second}"


class Shape(models.Model):
    """Where a territory lies on the map."""

    territory = models.OneToOneField(Territory, models.CASCADE, primary_key=True)
    # Polygons, each a list of rings, each a list of [x, y] in whole map units. Empty for a pin.
    outline = models.JSONField(default=list)
    pin = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Shape of {self.territory}"


class Atlas(models.Model):
    """A campaign's map as a whole."""

    class Source(models.TextChoices):
        GENERATED = "generated"
        IMPORTED = "imported"
        PICTURE = "picture"

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    source = models.CharField(max_length=12, choices=Source, default=Source.GENERATED)
    # Borders and labels, worked out from the shapes whenever they or the districts change.
    plan = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Map of {self.campaign}"


class Picture(models.Model):
    """The club's own map, re-encoded as JPEG. It is in the database so that one backup holds everything."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    data = models.BinaryField()
    # In map units, not pixels.
    width = models.PositiveIntegerField(validators=[MinValueValidator(1)])
    height = models.PositiveIntegerField(validators=[MinValueValidator(1)])

    def __str__(self) -> str:
        return f"Picture of {self.campaign}"
