"""The land. Nothing here knows who holds it."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from campaign import limits, names
from campaign.fields import NameField, ProseField
from campaign.models import Campaign, Named, Part


class District(Named):
    @classmethod
    def named(cls, campaign: Campaign, name: str) -> "District | None":
        """The campaign's district of that name, added if it is new."""
        if not name:
            return None
        return campaign.districts.filter(key=names.key(name)).first() or campaign.districts.create(name=name)


class Territory(Part):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="territories")
    number = models.PositiveIntegerField(validators=[MaxValueValidator(limits.TERRITORY_NUMBER)])
    name = NameField()
    district = models.ForeignKey(District, models.SET_NULL, null=True, blank=True, related_name="territories")
    buff = ProseField(blank=True, help_text="What staking it gives for that game.")

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "territories"
        constraints = [models.UniqueConstraint("campaign", "number", name="territory_number_once")]

    def __str__(self) -> str:
        return f"#{self.number} {self.name}"

    def get_absolute_url(self) -> str:
        return self.campaign.url("territory", self.number)

    @property
    def district_name(self) -> str:
        return self.district.name if self.district else ""

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        super().validate_unique(exclude)
        others = Territory.objects.filter(campaign_id=self.campaign_id).exclude(pk=self.pk)
        if "number" not in (exclude or ()) and (twin := others.filter(number=self.number).first()):
            raise ValidationError({"number": f"{twin} has this number. Choose another."})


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
    # Borders and labels, worked out from the shapes whenever they or the names change.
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
