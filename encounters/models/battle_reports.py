"""A game's story, as one of its players or the organisers tell it. It points at the ledger's game, and moves no land."""

from django.db import models
from django.utils import timezone

from campaign.fields import ProseField
from campaign.models import Part, Player, Version
from encounters.models.entries import Entry


class BattleReport(Part):
    """Each of a game's players can have one on it, and the organisers one between them."""

    number = models.PositiveIntegerField(editable=False)
    entry = models.ForeignKey(Entry, models.CASCADE, "battle_reports", verbose_name="encounter")
    # Who wrote it. None is the organisers.
    player = models.ForeignKey(Player, models.RESTRICT, "battle_reports", null=True, blank=True)
    # Markdown: see `campaign.rich_text`. It is empty only if there are pictures.
    text = ProseField(blank=True)
    written = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint("campaign", "number", name="battle_report_number_once"),
            models.UniqueConstraint("entry", "player", name="one_battle_report_by_a_player"),
            models.UniqueConstraint(
                "entry", condition=models.Q(player=None), name="one_battle_report_by_the_organisers"
            ),
        ]

    def __str__(self) -> str:
        # It names no player, since the admin's history keeps this after the report has been deleted.
        return f"Battle report {self.number}, on {self.entry}"

    def get_absolute_url(self) -> str:
        return f"{self.campaign.url('encounter', self.entry.number)}#battle-report-{self.number}"

    def prepare(self) -> None:
        self.number = self.number or Version.take_numbers(self.campaign_id, "battle report")[0]
