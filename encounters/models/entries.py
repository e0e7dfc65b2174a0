"""The ledger's entries: the only truth. `encounters.ledger` alone writes them."""

from typing import Any, Self, cast

from django.db import models
from django.db.models import Exists, F, OuterRef, Q

from campaign import limits, moved
from campaign.fields import ProseField
from campaign.models import Campaign, Master, Player
from encounters.models.log import LogLine
from encounters.models.opening import RuleValues
from encounters.models.proclamations import Proclamation
from encounters.models.sides import GameSide, Marks
from encounters.rules.values import Cause, outcome
from territories.models import Territory


def _game_side(
    letter: str, master_id: int | None, player_id: int | None, stake_id: int | None, vp: int | None
) -> GameSide:
    # The columns are nullable for the sake of decrees. `WHOLE_GAME` makes sure that a game fills them.
    return GameSide(letter, cast(int, master_id), cast(int, player_id), stake_id, cast(int, vp))


class GameValues(models.Model):
    """A game as reported. Its sides are flat columns, so that one row is one whole entry."""

    date = models.DateField()
    soulstones = models.PositiveSmallIntegerField(null=True)
    a_master = models.ForeignKey(Master, models.RESTRICT, "+", null=True, verbose_name="first Master")
    a_player = models.ForeignKey(Player, models.RESTRICT, "+", null=True, verbose_name="first player")
    a_stake = models.ForeignKey(
        Territory, models.RESTRICT, "+", null=True, blank=True, verbose_name="first stake"
    )
    a_vp = models.PositiveSmallIntegerField("first side's VP", null=True)
    b_master = models.ForeignKey(Master, models.RESTRICT, "+", null=True, verbose_name="second Master")
    b_player = models.ForeignKey(Player, models.RESTRICT, "+", null=True, verbose_name="second player")
    b_stake = models.ForeignKey(
        Territory, models.RESTRICT, "+", null=True, blank=True, verbose_name="second stake"
    )
    b_vp = models.PositiveSmallIntegerField("second side's VP", null=True)
    conceded = models.CharField(max_length=1, blank=True, choices=[("a", "First side"), ("b", "Second side")])
    # An encounter's notes, or a decree's reason.
    notes = ProseField(blank=True)

    class Meta:
        abstract = True

    @property
    def a(self) -> GameSide:
        return _game_side("a", self.a_master_id, self.a_player_id, self.a_stake_id, self.a_vp)

    @property
    def b(self) -> GameSide:
        return _game_side("b", self.b_master_id, self.b_player_id, self.b_stake_id, self.b_vp)

    @property
    def sides(self) -> tuple[GameSide, ...]:
        """Both sides of a game. A decree has none."""
        return () if self.a_master_id is None else (self.a, self.b)

    def side(self, letter: str, column: str) -> Any:
        """Deprecated: use `a`, `b` or `sides`, and for an entry's marks, `marks`."""
        moved.warn("GameValues.side", "GameValues.a, .b and .sides, with EntryValues.marks")
        return getattr(self, f"{letter}_{column}")

    @property
    def outcome(self) -> str:
        return outcome(self.a_vp or 0, self.b_vp or 0, self.conceded)


class EntryValues(GameValues, RuleValues):
    """Everything about an entry that a correction can change, and so that a revision keeps."""

    class Act(models.TextChoices):
        GRANT = "grant", "Grant a territory"
        RELEASE = "release", "Release a territory"
        SALT = "salt", "Salt a territory"
        UNSALT = "unsalt", "Unsalt a territory"
        OPEN = "open", "Open a territory"
        RULES = "rules", "Change the house rules"
        RETIRE = "retire", "Retire a Master"

    # These name no territory, and can affect any.
    SWEEPING_ACTS = (Act.RULES, Act.RETIRE)

    # The day and the place within it as one sortable number: see `ledger.order`.
    position = models.BigIntegerField()
    void = models.BooleanField(default=False)
    # The keys of the faults that the entry already had when it was voided. They do not stop it being restored.
    excused = models.TextField(blank=True)

    # True where a side held land on the day and staked none. False where it staked, or was landless.
    a_declined = models.BooleanField(default=False)
    b_declined = models.BooleanField(default=False)
    # Whether the stake was its Master's only territory. Null exactly where the rules at the game's place have no last stand.
    a_last_stand = models.BooleanField(null=True, blank=True, default=None)
    b_last_stand = models.BooleanField(null=True, blank=True, default=None)
    # True where the stake was unclaimed on the day, and so was named as a prize.
    a_prize = models.BooleanField(default=False)
    b_prize = models.BooleanField(default=False)
    # The stake's buff as it was worded on the day. A prize has none.
    a_buff = models.TextField(blank=True)
    b_buff = models.TextField(blank=True)
    # The organiser's answers to a lapsed stake: upheld lets it stand, and accepted leaves it lapsed.
    a_upheld = models.BooleanField(default=False)
    b_upheld = models.BooleanField(default=False)
    a_accepted = models.BooleanField(default=False)
    b_accepted = models.BooleanField(default=False)

    # A decree's own columns. `act` is empty for a game.
    act = models.CharField(max_length=8, blank=True, choices=Act)
    territory = models.ForeignKey(Territory, models.RESTRICT, "+", null=True, blank=True)
    master = models.ForeignKey(Master, models.RESTRICT, "+", null=True, blank=True)
    salted = models.BooleanField(default=False)

    # A retirement's own columns, beside `master`. With no heir, the land is released unless they keep it.
    heir = models.ForeignKey(Master, models.RESTRICT, "+", null=True, blank=True)
    keeps_land = models.BooleanField("the land stays theirs", default=False)
    # The Master has since been brought back. Their land stays where the retirement put it.
    came_back = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def marks(self) -> dict[str, Marks]:
        """Each side's marks, by its letter."""
        return {
            "a": Marks(
                self.a_declined, self.a_buff, self.a_upheld, self.a_accepted, self.a_last_stand, self.a_prize
            ),
            "b": Marks(
                self.b_declined, self.b_buff, self.b_upheld, self.b_accepted, self.b_last_stand, self.b_prize
            ),
        }

    @property
    def territory_ids(self) -> set[int]:
        """The territories that the entry names: a game's stakes, or a decree's territory."""
        return {pk for pk in (self.a_stake_id, self.b_stake_id, self.territory_id) if pk}

    def values(self) -> dict[str, Any]:
        """Every column that a revision keeps, by name."""
        return {field.attname: getattr(self, field.attname) for field in EntryValues._meta.fields}


# The columns that a game, and a decree, must fill. The database checks both.
WHOLE_GAME = (
    Q(**{f"{side}_{column}__isnull": False for side in "ab" for column in ("master", "player", "vp")})
    & Q(soulstones__isnull=False, soulstones__range=(1, limits.SOULSTONES))
    & Q(a_vp__lte=limits.VP, b_vp__lte=limits.VP, conceded__in=["", "a", "b"])
    & ~Q(a_master=F("b_master"))
)
WHOLE_DECREE = (
    Q(act="rules", winning_share__gt=50, winning_share__lte=100)
    | Q(act="grant", territory__isnull=False, master__isnull=False)
    | Q(act__in=["release", "salt", "unsalt", "open"], territory__isnull=False)
    | Q(act="retire", master__isnull=False, territory__isnull=True)
)


def played_by(player: Player) -> Q:
    return Q(a_player=player) | Q(b_player=player)


def _naming(subject: Master | Player | Territory) -> Q:
    if isinstance(subject, Player):
        return played_by(subject)
    if isinstance(subject, Master):
        return Q(a_master=subject) | Q(b_master=subject) | Q(master=subject) | Q(heir=subject)
    return Q(a_stake=subject) | Q(b_stake=subject) | Q(territory=subject)


class EntryQuerySet(models.QuerySet["Entry"]):
    def games(self) -> Self:
        """Encounters, and no decrees. Void ones are included."""
        # By `act` and not by `kind`, because that is the column which has an index in ledger order.
        return self.filter(act="")

    def live(self) -> Self:
        """Those that count: every entry that is not void."""
        return self.filter(void=False)

    def involving(self, subject: Master | Player | Territory) -> Self:
        """The games and decrees that name this Master, player or territory."""
        return self.filter(_naming(subject))

    def concerning(self, subject: Master | Player | Territory) -> Self:
        """Those that name the subject, and those that changed a Master's land or a territory without naming it."""
        if isinstance(subject, Player):
            return self.involving(subject)
        if isinstance(subject, Master):
            losses = Entry.objects.filter(
                changes__old_holder=subject, changes__cause__in=(Cause.DECREE, Cause.UPHELD)
            )
            unnamed = Q(pk__in=losses.order_by().values("pk"))
        else:
            unnamed = Q(act=Entry.Act.RETIRE) & Q(Exists(subject.changes.filter(entry=OuterRef("pk"))))
        # One filter, and not two querysets joined by `|`, lets a page of the latest stop early in the ledger's index.
        return self.filter(_naming(subject) | unnamed)


class Entry(EntryValues):
    """One line of the ledger: a game or a decree."""

    class Kind(models.TextChoices):
        ENCOUNTER = "encounter"
        DECREE = "decree"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    kind = models.CharField(max_length=12, choices=Kind)
    # The public number, which never changes and does not give the order. Games and decrees each count from 1.
    number = models.PositiveIntegerField()
    recorded = models.ForeignKey(LogLine, models.RESTRICT, related_name="entries")
    proclamation = models.ForeignKey(
        Proclamation, models.SET_NULL, "decrees", null=True, editable=False, db_index=False
    )

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        verbose_name_plural = "entries"
        indexes = [
            models.Index(fields=["campaign", "act", "position"], name="entries_by_act"),
            # These find a Master's last game, however long ago it was.
            models.Index(fields=["a_master", "position"], name="entries_by_first_master"),
            models.Index(fields=["b_master", "position"], name="entries_by_second_master"),
            models.Index(
                fields=["proclamation", "position"],
                condition=Q(proclamation__isnull=False),
                name="entries_by_proclamation",
            ),
        ]
        constraints = [
            models.UniqueConstraint("campaign", "position", name="entry_position_once"),
            models.UniqueConstraint("campaign", "kind", "number", name="entry_number_once"),
            models.CheckConstraint(
                condition=(Q(kind="encounter", act="") & WHOLE_GAME) | (Q(kind="decree") & WHOLE_DECREE),
                name="entry_is_whole",
            ),
        ]

    def __str__(self) -> str:
        return f"{'game' if self.is_game else 'decree'} {self.number}"

    def get_absolute_url(self) -> str:
        return self.campaign.url(self.kind, self.number)

    @property
    def is_game(self) -> bool:
        return self.kind == Entry.Kind.ENCOUNTER


class Encounter(Entry):
    """Gives games their own list in the admin."""

    class Meta:
        proxy = True


class Decree(Entry):
    """Gives decrees their own list in the admin."""

    class Meta:
        proxy = True


class Revision(EntryValues):
    """An entry's values before a correction. Its log line says who made that, when and why."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="revisions")
    log = models.ForeignKey(LogLine, models.RESTRICT, related_name="revisions")
    # Whether `position` has followed the others as they moved. It did not in archive version 1.
    knows_its_place = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.entry} before {self.log.at:%Y-%m-%d %H:%M}"

    @classmethod
    def of(cls, entry: Entry, **more: object) -> "Revision":
        """The entry as it stands, unsaved."""
        return cls(entry=entry, knows_its_place=True, **entry.values(), **more)

    def place_for(self, entry: Entry) -> int:
        """The position that going back to this revision gives its entry."""
        return entry.position if self.date == entry.date and not self.knows_its_place else self.position
