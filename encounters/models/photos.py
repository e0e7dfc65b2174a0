"""The pictures on notices and battle reports. They are in the database so that one backup holds everything."""

import hashlib

from django.conf import settings
from django.db import models

from campaign import limits
from campaign.models import Campaign, Part, Player, Version
from encounters.models.battle_reports import BattleReport
from encounters.models.notices import Notice


def checksum_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def stored_bytes(campaign: Campaign) -> int:
    """How much room all the campaign's pictures take."""
    return campaign.photos.aggregate(total=models.Sum("size"))["total"] or 0


class Photo(Part):
    """All that a page needs to show a picture. Its bytes are a `PhotoFile`, and never change."""

    number = models.PositiveIntegerField(editable=False)
    notice = models.ForeignKey(Notice, models.CASCADE, "photos", null=True, blank=True)
    battle_report = models.ForeignKey(BattleReport, models.CASCADE, "photos", null=True, blank=True)
    # It is the picture's alternative text too.
    caption = models.CharField(max_length=limits.CAPTION, blank=True)
    width = models.PositiveIntegerField(editable=False)
    height = models.PositiveIntegerField(editable=False)
    size = models.PositiveIntegerField("size in bytes", editable=False)
    checksum = models.CharField(max_length=32, editable=False)
    # Who uploaded it, so that anonymising can delete it. Only the player travels in a campaign's archive.
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, "+", null=True, blank=True)
    player = models.ForeignKey(Player, models.SET_NULL, "photos", null=True, blank=True)

    class Meta:
        ordering = ["number"]
        verbose_name = "picture"
        constraints = [
            models.UniqueConstraint("campaign", "number", name="photo_number_once"),
            models.CheckConstraint(
                condition=models.Q(notice__isnull=True, battle_report__isnull=False)
                | models.Q(notice__isnull=False, battle_report__isnull=True),
                name="photo_has_one_place",
            ),
        ]

    def __str__(self) -> str:
        return f"Picture {self.number}"

    def get_absolute_url(self) -> str:
        return self.campaign.url("photo", self.number)

    def prepare(self) -> None:
        self.number = self.number or Version.take_numbers(self.campaign_id, "picture")[0]


class PhotoFile(models.Model):
    """A picture's JPEG. In a table of its own, it is not read by anything that lists or counts pictures."""

    photo = models.OneToOneField(Photo, models.CASCADE, primary_key=True, related_name="file")
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"File of {self.photo}"
