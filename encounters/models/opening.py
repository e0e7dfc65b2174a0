"""What comes before the ledger's first entry."""

from django.core.validators import MaxValueValidator
from django.db import models

from campaign.models import Campaign, Master
from encounters.rules.staking import MOST_EXTRA_SOULSTONES
from encounters.rules.values import HouseRules, Unclaimed
from territories.models import Territory

PRIZE_CHOICES = [
    (Unclaimed.DECREE.value, "None: unclaimed land enters play only by decree"),
    (Unclaimed.LANDLESS.value, "A landless Master may play for unclaimed land"),
    (Unclaimed.ANYONE.value, "Anyone may play for unclaimed land"),
]


class Opening(models.Model):
    """A territory that is open from the start. Any other is opened by a decree."""

    territory = models.OneToOneField(Territory, models.CASCADE, primary_key=True)
    holder = models.ForeignKey(Master, models.RESTRICT, null=True, blank=True, related_name="openings")
    salted = models.BooleanField(default=False)

    class Meta:
        verbose_name = "opening position"

    def __str__(self) -> str:
        return f"{self.territory} at the start"

    @property
    def campaign(self) -> Campaign:
        return self.territory.campaign


class RuleValues(models.Model):
    """The house rules as columns, for the starting rules and for a decree that changes them."""

    winning_share = models.DecimalField("control that wins (%)", max_digits=5, decimal_places=2, default=100)
    staking_optional = models.BooleanField(default=False)
    draws_salt = models.BooleanField(default=True)
    last_stand = models.BooleanField(default=False)
    unclaimed = models.CharField(
        "prizes",
        max_length=8,
        default=Unclaimed.DECREE.value,
        choices=PRIZE_CHOICES,
    )
    friendlies = models.BooleanField(default=False)
    borders = models.BooleanField(default=False)
    underdog = models.PositiveSmallIntegerField(
        "underdog’s soulstones", default=0, validators=[MaxValueValidator(MOST_EXTRA_SOULSTONES)]
    )

    class Meta:
        abstract = True

    def house_rules(self) -> HouseRules:
        return HouseRules._make(getattr(self, name) for name in HouseRules._fields)


class StartingRules(RuleValues):
    """The house rules before any decree changes them. A campaign without this row has the usual ones."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)

    class Meta:
        verbose_name_plural = "starting rules"

    def __str__(self) -> str:
        return f"Starting rules of {self.campaign}"
