"""Decrees that were issued as one act."""

from django.db import models

from campaign.models import Campaign
from encounters.models.notices import Notice


class Proclamation(models.Model):
    """One act of the organiser's over several territories. The ledger has a numbered decree for each.

    Those decrees differ only in their territory, and are amended, moved, voided and restored together. A decree of
    one territory has a proclamation only so as to belong to a notice. `ledger.proclamations` writes them.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="proclamations")
    # The notice that tells its story.
    notice = models.ForeignKey(Notice, models.SET_NULL, "proclamations", null=True)

    def __str__(self) -> str:
        return f"Proclamation in {self.campaign}"
