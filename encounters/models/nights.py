"""Club nights: who is there, and who plays whom. They point at the ledger's games, and never move land."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from campaign import limits
from campaign.dates import spoken
from campaign.fields import LATEST, POSSIBLE_DAY, NameField, ProseField
from campaign.models import Master, Part, Player, Version
from encounters.models.entries import Entry
from encounters.models.seats import Seat
from territories.models import Territory

__all__ = ["GAME_SIZE", "LATEST", "Attendance", "Fixture", "Night", "NightTable", "Seat"]

GAME_SIZE = [MinValueValidator(1), MaxValueValidator(limits.SOULSTONES)]


class Night(Part):
    number = models.PositiveIntegerField(editable=False)
    date = models.DateField(validators=POSSIBLE_DAY)
    title = NameField(blank=True)
    soulstones = models.PositiveSmallIntegerField("size in soulstones", validators=GAME_SIZE)
    notes = ProseField(blank=True, help_text="The strategy and schemes, where to meet, and when.")
    # Once it is paired, whoever arrives or loses their opponent is given a table as soon as there can be one.
    paired = models.BooleanField(default=False, editable=False)
    # A calendar uses it to tell which copy of the night is the newer.
    changed = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        ordering = ["date", "number"]
        indexes = [models.Index(fields=["campaign", "date"], name="nights_by_date")]
        constraints = [models.UniqueConstraint("campaign", "number", name="night_number_once")]

    def __str__(self) -> str:
        return self.title or f"Club night, {spoken(self.date)}"

    def get_absolute_url(self) -> str:
        return self.campaign.url("night", self.number)

    @property
    def is_today(self) -> bool:
        return self.date == self.campaign.today()

    def prepare(self) -> None:
        self.number = self.number or Version.take_numbers(self.campaign_id, "night")[0]
        self.changed = timezone.now()


class Attendance(models.Model):
    """One person at a night, with the Master that they bring."""

    class SittingOut(models.TextChoices):
        ODD_NUMBER = "odd", "There is an odd number of players"
        LANDLESS = "landless", "Two landless Masters cannot meet"
        NO_PRIZE = "no-prize", "Two landless Masters can meet only over a prize, and none is left"
        SAME_MASTER = "same-master", "A Master cannot meet themselves"
        NO_OPPONENT = "no-opponent", "Nobody else is free"
        BY_HAND = "by-hand", "The organiser changed the tables"

    night = models.ForeignKey(Night, models.CASCADE, related_name="attendance")
    master = models.ForeignKey(Master, models.CASCADE, "+")
    # Null for a Master whose player is not known yet.
    player = models.ForeignKey(Player, models.CASCADE, "+", null=True, blank=True)
    # Why they have no table. Empty if they have one, or the night is not paired yet.
    sitting_out = models.CharField(max_length=12, blank=True, choices=SittingOut)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("night", "player", name="attends_once")]

    def __str__(self) -> str:
        return f"{self.player or self.master} at {self.night}"

    @property
    def seat(self) -> Seat:
        return Seat(self.master_id, self.player_id)


class Fixture(models.Model):
    """A game that is arranged: who will play, and their stakes where those are agreed."""

    a_master = models.ForeignKey(Master, models.CASCADE, "+", verbose_name="first Master")
    a_player = models.ForeignKey(
        Player, models.SET_NULL, "+", null=True, blank=True, verbose_name="first player"
    )
    a_stake = models.ForeignKey(
        Territory, models.SET_NULL, "+", null=True, blank=True, verbose_name="first stake"
    )
    b_master = models.ForeignKey(Master, models.CASCADE, "+", verbose_name="second Master")
    b_player = models.ForeignKey(
        Player, models.SET_NULL, "+", null=True, blank=True, verbose_name="second player"
    )
    b_stake = models.ForeignKey(
        Territory, models.SET_NULL, "+", null=True, blank=True, verbose_name="second stake"
    )
    # The game, once it is recorded and for as long as it counts.
    entry = models.OneToOneField(
        Entry, models.SET_NULL, related_name="%(class)s", null=True, blank=True, verbose_name="encounter"
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.a_master} against {self.b_master}"

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return (
            Seat(self.a_master_id, self.a_player_id, self.a_stake_id),
            Seat(self.b_master_id, self.b_player_id, self.b_stake_id),
        )


class NightTable(Fixture):
    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    # It stays the same when other tables come and go.
    number = models.PositiveSmallIntegerField(
        validators=[MinValueValidator(1), MaxValueValidator(limits.TABLES)]
    )

    class Meta:
        ordering = ["number"]
        verbose_name = "table"
        constraints = [models.UniqueConstraint("night", "number", name="table_number_once")]
