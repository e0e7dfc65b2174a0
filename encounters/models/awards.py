"""What is given out at the end of a campaign: the organiser's awards, and the figures behind its honours."""

from django.core.validators import MaxLengthValidator
from django.db import models

from campaign import limits
from campaign.fields import NameField, ProseField
from campaign.models import Campaign, Master, Part, Player, Version


class Award(Part):
    """A title that the organiser gives, such as best painted."""

    number = models.PositiveIntegerField(editable=False)
    title = NameField("award", help_text="Such as Best painted, or Most sporting opponent.")
    player = models.ForeignKey(Player, models.SET_NULL, "awards", null=True, blank=True)
    master = models.ForeignKey(
        Master, models.SET_NULL, "awards", null=True, blank=True, verbose_name="Master"
    )
    citation = ProseField(
        blank=True,
        max_length=limits.CITATION,
        validators=[MaxLengthValidator(limits.CITATION)],
        help_text="A line on what it is for. Name the winner here if they are not a player.",
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("campaign", "number", name="award_number_once")]

    def __str__(self) -> str:
        return self.title

    def prepare(self) -> None:
        self.number = self.number or Version.take_numbers(self.campaign_id, "award")[0]

    @property
    def is_given(self) -> bool:
        """Until it is, only organisers see it."""
        return bool(self.player_id or self.master_id or self.citation)


class FinalFigures(models.Model):
    """The figures behind a closed campaign's honours, kept because working them out reads the whole ledger."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="final_figures")
    # `Version.ledger` when they were worked out. They are not used once that has moved on.
    ledger = models.BigIntegerField()
    # A `presenters.honours.HonourFigures`.
    figures = models.JSONField()

    class Meta:
        verbose_name_plural = "final figures"

    def __str__(self) -> str:
        return f"Final figures of {self.campaign}"
