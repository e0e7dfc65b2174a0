"""What replaying the ledger gives. `verify --repair` can rebuild all of it."""

from django.db import models

from campaign.models import Campaign, Master
from encounters.models.entries import Entry
from territories.models import Territory


class Holding(models.Model):
    """Who holds an open territory at the end of the ledger."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="holdings")
    territory = models.OneToOneField(Territory, models.CASCADE, primary_key=True)
    holder = models.ForeignKey(Master, models.RESTRICT, "+", null=True)
    salted = models.BooleanField()

    def __str__(self) -> str:
        return f"Holding of {self.territory}"


class Effect(models.Model):
    """Something that one entry did to one territory."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="%(class)ss", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="%(class)ss")
    territory = models.ForeignKey(Territory, models.CASCADE, related_name="%(class)ss", db_index=False)
    # A copy of the entry's position, so that one index can find a territory's state at any place in the ledger.
    position = models.BigIntegerField()

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["campaign", "position"], name="%(class)ss_in_order")]


class Change(Effect):
    """One step in a territory's history."""

    # An upheld stake changes twice in one entry: at step 0, just before the game, and at step 1.
    step = models.PositiveSmallIntegerField()
    cause = models.CharField(max_length=12)
    old_holder = models.ForeignKey(Master, models.RESTRICT, "+", null=True)
    # Null where this change opens the territory.
    old_salted = models.BooleanField(null=True)
    holder = models.ForeignKey(Master, models.RESTRICT, "+", null=True)
    salted = models.BooleanField()

    class Meta(Effect.Meta):
        ordering = ["position", "step"]
        indexes = [
            *Effect.Meta.indexes,
            models.Index(fields=["territory", "position", "step"], name="history"),
        ]

    def __str__(self) -> str:
        return f"{self.territory} {self.cause} in {self.entry}"


class Lapse(Effect):
    """A stake that its Master turned out not to hold. `holder` had it instead."""

    side = models.CharField(max_length=1)
    holder = models.ForeignKey(Master, models.RESTRICT, "+", null=True)

    class Meta(Effect.Meta):
        ordering = ["position", "side"]

    def __str__(self) -> str:
        return f"{self.territory} lapsed in {self.entry}"


class Tally(models.Model):
    """A Master's totals over the whole ledger."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tallies")
    master = models.OneToOneField(Master, models.CASCADE, primary_key=True)
    played = models.IntegerField()
    won = models.IntegerField()
    drawn = models.IntegerField()
    lost = models.IntegerField()
    vp_for = models.IntegerField()
    vp_against = models.IntegerField()

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"Record of {self.master}"


class Subtotal(models.Model):
    """A Master's totals over one period. A few of them add up to the totals on any past day: see `ledger.subtotals`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="subtotals", db_index=False)
    master = models.ForeignKey(Master, models.CASCADE, related_name="+")
    # The period's length, and its place among those of that length: a date's ordinal, divided by `days`.
    days = models.PositiveSmallIntegerField()
    period = models.IntegerField()
    played = models.IntegerField()
    won = models.IntegerField()
    drawn = models.IntegerField()
    lost = models.IntegerField()
    vp_for = models.IntegerField()
    vp_against = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "days", "period", "master", name="subtotal_once")]

    def __str__(self) -> str:
        return f"Subtotal of {self.master}"
