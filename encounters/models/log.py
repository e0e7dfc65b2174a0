"""Who changed the ledger, when and why."""

from django.db import models
from django.utils import timezone

from campaign.models import Campaign


class LogLine(models.Model):
    class Action(models.TextChoices):
        RECORDED = "recorded"
        IMPORTED = "imported"
        DECREED = "decreed"
        CORRECTED = "corrected"
        SET_UP = "set-up", "Set-up"
        # A waiting game was discarded, or withdrawn under dispute.
        DROPPED = "dropped"

    # The feed and Discord leave these out.
    NOT_NEWS = (Action.SET_UP, Action.DROPPED)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    author = models.CharField(max_length=200)
    action = models.CharField(max_length=12, choices=Action)
    summary = models.TextField()
    reason = models.TextField(blank=True)
    # Old and new values, a line each, where no revision keeps them.
    details = models.TextField(blank=True)
    # The entry that it is about, if it is about one.
    kind = models.CharField(max_length=12, blank=True)
    number = models.PositiveIntegerField(null=True)
    # The games of an import that was undone no longer count as repeats.
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary

    def get_absolute_url(self) -> str:
        return self.campaign.url(self.kind, self.number) if self.number else self.campaign.url("log")


class ImportTrace(models.Model):
    """What an import of Masters, territories, rulings or a map changed, kept until it is undone."""

    line = models.OneToOneField(LogLine, models.CASCADE, primary_key=True, related_name="trace")
    # An `importers.undo.trace.Trace`. It names rows by their public numbers, which an archive keeps.
    changes = models.JSONField()
    # The club's own picture, if the import took its place.
    picture = models.BinaryField(null=True)

    def __str__(self) -> str:
        return f"Trace of {self.line}"


class Submission(models.Model):
    """A form or file that has been dealt with, so that sending it again does nothing."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="submissions")
    key = models.CharField(max_length=64)
    answer = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint("campaign", "key", name="submitted_once")]

    def __str__(self) -> str:
        return self.key
