"""The club's questions and answers."""

from django.db import models

from campaign.fields import NameField, ProseField
from campaign.models import Master, Part, Version
from encounters.models.entries import Entry
from territories.models import Territory


class Ruling(Part):
    number = models.PositiveIntegerField(editable=False)
    subject = NameField(blank=True)
    question = ProseField()
    # Empty until an organiser answers.
    answer = ProseField(blank=True)
    master = models.ForeignKey(
        Master, models.SET_NULL, "rulings", null=True, blank=True, verbose_name="Master"
    )
    territory = models.ForeignKey(Territory, models.SET_NULL, "rulings", null=True, blank=True)
    entry = models.ForeignKey(
        Entry, models.SET_NULL, "rulings", null=True, blank=True, verbose_name="encounter"
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("campaign", "number", name="ruling_number_once")]

    def __str__(self) -> str:
        return self.question[:120]

    def get_absolute_url(self) -> str:
        return self.campaign.url("ruling", self.number)

    def prepare(self) -> None:
        self.number = self.number or Version.take_numbers(self.campaign_id, "ruling")[0]
