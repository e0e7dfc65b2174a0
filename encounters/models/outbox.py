"""What is to be posted to Discord. A post is written in the transaction of the change that it tells."""

from django.db import models
from django.utils import timezone

from campaign.models import Campaign
from encounters.models.log import LogLine
from encounters.models.nights import Night
from encounters.models.notices import Notice


class Webhook(models.Model):
    """Where a campaign's news goes, and how delivering it has gone lately."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    # A secret: whoever has it can post. Emptied when Discord says that it is gone, and posts then wait for a new one.
    address = models.CharField(max_length=300, blank=True)
    # No server may post before this time. A server claims the webhook by moving the time on.
    not_before = models.DateTimeField(default=timezone.now)
    failures = models.PositiveIntegerField(default=0)
    last_failure = models.TextField(blank=True)
    failed_at = models.DateTimeField(null=True)
    delivered_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Discord webhook of {self.campaign}"

    @property
    def is_in_trouble(self) -> bool:
        """Whether posting has stopped, or has failed since a post last went out."""
        if not self.address or self.failures:
            return True
        return bool(self.failed_at and (not self.delivered_at or self.failed_at > self.delivered_at))

    @classmethod
    def in_trouble(cls, campaign: Campaign) -> "Webhook | None":
        """The campaign's webhook, if it belongs on To do."""
        webhook = cls.objects.filter(campaign=campaign).first()
        return webhook if webhook and webhook.is_in_trouble else None


class Post(models.Model):
    """A line of the log, a club night or a notice that has yet to be delivered."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    # A test message has none of these.
    line = models.ForeignKey(LogLine, models.CASCADE, null=True, related_name="+")
    night = models.ForeignKey(Night, models.CASCADE, null=True, related_name="+")
    notice = models.ForeignKey(Notice, models.CASCADE, null=True, related_name="+")
    # When it began to wait. Time for which the address held it up is not counted.
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.line or self.night or self.notice or "A test")
