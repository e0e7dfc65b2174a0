"""Games that are not in the ledger: those that wait, and players' reports that never got in."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from campaign.fields import ProseField
from campaign.models import Campaign, Player
from encounters.models.entries import WHOLE_GAME, GameValues, played_by


class WaitingGameQuerySet(models.QuerySet["WaitingGame"]):
    def to_be_answered_by(self, player: Player) -> Self:
        """The opponents' reports of this player's games that the player has neither agreed nor disputed."""
        reports = self.exclude(reported_by=None).exclude(reported_by=player)
        return reports.filter(played_by(player), Q(dispute="") | Q(sent_again=True), agreed=False)


class WaitingGame(GameValues):
    """A game stored outside the ledger, where it has no number and counts for nothing.

    Either an organiser kept it because it is not legal yet, or a player reported it and it is not confirmed yet.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waiting")
    author = models.CharField(max_length=200)
    kept = models.DateTimeField(default=timezone.now)
    # Null where an organiser entered it.
    reported_by = models.ForeignKey(Player, models.RESTRICT, "+", null=True, blank=True)
    # The number of the campaign's last game when this was kept. Whoever kept it was warned of any repeat up
    # to that game, so only later ones are checked again.
    seen_up_to = models.PositiveIntegerField(default=0)
    # The players who were created for this game, and are deleted again if it is discarded.
    new_player = models.ForeignKey(Player, models.SET_NULL, "+", null=True, blank=True)
    other_new_player = models.ForeignKey(Player, models.SET_NULL, "+", null=True, blank=True)
    # The opponent's answer.
    agreed = models.BooleanField(default=False)
    dispute = ProseField(blank=True)
    # True while `dispute` is the answer to an earlier sending of this report, which was withdrawn.
    sent_again = models.BooleanField(default=False)

    objects = WaitingGameQuerySet.as_manager()

    class Meta:
        ordering = ["date", "pk"]
        constraints = [models.CheckConstraint(condition=WHOLE_GAME, name="waiting_game_is_whole")]

    def __str__(self) -> str:
        return f"{self.a_master} against {self.b_master}, {self.date}"

    @property
    def opponent_id(self) -> int | None:
        """The player who may agree or dispute it. None if an organiser kept it, or one player had both sides."""
        others = {self.a_player_id, self.b_player_id} - {self.reported_by_id}
        return others.pop() if self.reported_by_id and len(others) == 1 else None


class DroppedReport(models.Model):
    """A player's report that was discarded, or withdrawn under dispute. It is kept a while, to tell both players."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="dropped_reports")
    at = models.DateTimeField(default=timezone.now)
    date = models.DateField("played on")
    # As text, so that it does not stop a Master, player or territory from being deleted.
    line = models.TextField()
    # The two Masters' public numbers, such as "1 4".
    masters = models.CharField(max_length=20)
    reported_by = models.ForeignKey(Player, models.SET_NULL, "+", null=True)
    opponent = models.ForeignKey(Player, models.SET_NULL, "+", null=True)
    # False where its own reporter withdrew it.
    discarded = models.BooleanField()
    # The organiser's, for discarding it.
    reason = ProseField(blank=True)
    dispute = ProseField(blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Report of {self.date}"
