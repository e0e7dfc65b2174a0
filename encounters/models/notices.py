"""What the organiser tells the club. A notice is not in the ledger, and moves no land."""

from django.db import models
from django.utils import timezone

from campaign.fields import POSSIBLE_DAY, NameField, ProseField
from campaign.models import Part, Version


class Notice(Part):
    number = models.PositiveIntegerField(editable=False)
    # Its place in the story. It is shown from the moment that it is written, whatever this is.
    date = models.DateField(validators=POSSIBLE_DAY)
    title = NameField()
    # Markdown: see `campaign.rich_text`.
    text = ProseField(blank=True)
    pinned = models.BooleanField("pin it on the overview", default=False)
    # The feed gives these two.
    written = models.DateTimeField(default=timezone.now, editable=False)
    changed = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["date", "number"]
        indexes = [models.Index(fields=["campaign", "date", "number"], name="notices_by_date")]
        constraints = [
            models.UniqueConstraint("campaign", "number", name="notice_number_once"),
            models.UniqueConstraint("campaign", condition=models.Q(pinned=True), name="one_pinned_notice"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return self.campaign.url("notice", self.number)

    def prepare(self) -> None:
        self.number = self.number or Version.take_numbers(self.campaign_id, "notice")[0]
