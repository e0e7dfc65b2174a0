"""A campaign's Masters, players and territories, each loaded once, and how rows map to the rules' values."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, TypeVar, overload

from campaign import names
from campaign.models import Campaign, Master, Player
from campaign.names import MasterIndex
from campaign.roster import players_by_key
from encounters.ledger.last_played import last_played_by
from encounters.models import Entry
from encounters.models.entries import EntryQuerySet, EntryValues, GameValues
from encounters.models.sides import GameSide
from encounters.rules.crews import CrewPlayer
from encounters.rules.notation import Glossary
from encounters.rules.report import Report, ReportedSide, printed
from encounters.rules.staking import NO_NEIGHBOURS, Neighbours
from encounters.rules.values import USUAL_RULES, Act, Decree, Encounter, Event, HouseRules, Retirement, Side
from territories.models import Territory
from territories.neighbours import neighbours_of

Value = TypeVar("Value")
Default = TypeVar("Default")


class Lookup(dict[int, Value]):
    """An ordinary dict, typed so that `get` also takes the None of an empty foreign key."""

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def get(self, key: int | None, /) -> Value | None: ...
        @overload
        def get(self, key: int | None, default: Default, /) -> Value | Default: ...
        def get(self, key: int | None, default: object = None, /) -> object: ...


class EventRow(NamedTuple):
    """The columns of an entry that the rules need. Replaying reads these, as that is far faster than whole models.

    A game leaves the decree's columns empty, and a decree leaves the sides' columns empty.
    """

    act: str
    territory_id: int
    master_id: int | None
    salted: bool
    conceded: str
    a_master_id: int
    a_stake_id: int | None
    a_vp: int
    a_declined: bool
    a_upheld: bool
    b_master_id: int
    b_stake_id: int | None
    b_vp: int
    b_declined: bool
    b_upheld: bool
    winning_share: Decimal
    staking_optional: bool
    draws_salt: bool
    heir_id: int | None
    keeps_land: bool
    a_last_stand: bool | None = None
    a_prize: bool = False
    b_last_stand: bool | None = None
    b_prize: bool = False
    last_stand: bool = USUAL_RULES.last_stand
    unclaimed: str = USUAL_RULES.unclaimed
    friendlies: bool = USUAL_RULES.friendlies
    borders: bool = USUAL_RULES.borders
    underdog: int = USUAL_RULES.underdog


EVENT_COLUMNS = EventRow._fields


class StoredEvent(NamedTuple):
    """An entry as the rules see it, with its primary key and its place in the ledger."""

    entry_id: int
    position: int
    event: Event


class Cast:
    """Loads each kind of row when it is first asked for, and keeps it until `forget` is called."""

    def __init__(self, campaign: Campaign, for_showing: bool = True) -> None:
        """`for_showing` also loads factions, usual players, districts and kit, which only pages need."""
        self.campaign = campaign
        self.for_showing = for_showing

    def forget(self) -> None:
        """Drops everything loaded so far. Call it after adding, changing or removing a person or a territory."""
        for name, attribute in vars(Cast).items():
            if isinstance(attribute, cached_property) and name in vars(self):
                delattr(self, name)

    @cached_property
    def masters(self) -> Lookup[Master]:
        """By primary key, which is how the rules know them."""
        masters = self.campaign.masters.all()
        if self.for_showing:
            masters = masters.select_related("faction", "played_by")
        return Lookup({master.pk: master for master in masters})

    @cached_property
    def names(self) -> Lookup[str]:
        """Each Master's name, by primary key."""
        return Lookup({pk: master.name for pk, master in self.masters.items()})

    @cached_property
    def playing(self) -> list[int]:
        """The primary keys of the Masters who have not retired."""
        return [pk for pk, master in self.masters.items() if not master.retired_on]

    @cached_property
    def players(self) -> Lookup[Player]:
        """By primary key."""
        return Lookup({player.pk: player for player in self.campaign.players.all()})

    @cached_property
    def players_by_key(self) -> dict[str, Player]:
        """By the key of each name and alias. One player's name beats another's alias."""
        return players_by_key(self.players.values())

    @cached_property
    def territories(self) -> Lookup[Territory]:
        """By number, which is how the rules know them."""
        territories = self.campaign.territories.all()
        if self.for_showing:
            related = ("district", "grants") if self.campaign.kit else ("district",)
            territories = territories.select_related(*related)
        return Lookup({territory.number: territory for territory in territories})

    @cached_property
    def numbers_by_pk(self) -> dict[int, int]:
        """Each territory's number, by its primary key."""
        return {territory.pk: number for number, territory in self.territories.items()}

    @cached_property
    def numbers(self) -> dict[int | None, int | None]:
        """Like `numbers_by_pk`, but for a stake, which may be missing: None gives None."""
        return {None: None} | self.numbers_by_pk

    @cached_property
    def neighbours(self) -> Neighbours:
        """The numbers of each territory's neighbours, by its own number."""
        return neighbours_of(self.campaign)

    def neighbours_under(self, rules: HouseRules) -> Neighbours:
        """The neighbours that these rules look at. Only the borders rule costs their query."""
        return self.neighbours if rules.borders else NO_NEIGHBOURS

    @cached_property
    def crews(self) -> dict[int, list[Master]]:
        """The separate crews of each Master who has any, by that Master's primary key."""
        crews: dict[int, list[Master]] = {}
        for master in self.masters.values():
            if master.crew_of_id:
                crews.setdefault(master.crew_of_id, []).append(master)
        return crews

    @cached_property
    def master_index(self) -> MasterIndex:
        masters = sorted(self.masters.values(), key=lambda master: master.number)
        return MasterIndex(master.known() for master in masters)

    @cached_property
    def glossary(self) -> Glossary:
        places = {number: territory.name for number, territory in self.territories.items()}
        return Glossary(self.master_index, places, self._crew_players())

    def _crew_players(self) -> dict[int, CrewPlayer]:
        sharing = [master for master in self.masters.values() if master.crew_of_id or master.pk in self.crews]
        usual = {master.pk: master.played_by_id for master in sharing if master.played_by_id}
        last = last_played_by([master.pk for master in sharing if not master.played_by_id], None)
        return {
            master: CrewPlayer(
                self.players[player].name,
                {key for key, known in self.players_by_key.items() if known.pk == player},
                is_usual=master in usual,
            )
            for master, player in (usual | last).items()
        }

    def territory(self, pk: int | None) -> Territory:
        """The territory with this primary key. Raises KeyError if there is none."""
        number = self.numbers[pk]
        if number is None:
            raise KeyError(pk)
        return self.territories[number]

    def player_named(self, name: str) -> Player | None:
        return self.players_by_key.get(names.key(name))

    def report(self, game: GameValues) -> Report:
        a, b = self._reported_side(game.a), self._reported_side(game.b)
        return Report(a, b, game.soulstones or 0, game.conceded, game.notes)

    def line(self, game: GameValues) -> str:
        """The game in the one-line notation."""
        return self.printed(self.report(game))

    def printed(self, report: Report) -> str:
        """A line that reads back as this report, whoever played which crew."""
        if not self.crews:
            return printed(report, self.names)
        first, second = (self.masters[side.master].crew_of_id or side.master for side in report.sides)
        if first == second and (report.conceded or report.a.master == report.b.master):
            # One name must then serve in two places, and the player decides only one of them.
            written = {side.master: self.master_index.own_name(side.master) for side in report.sides}
        else:
            written = {side.master: self.name_in_a_report(side.master, side.player) for side in report.sides}
        return printed(report, written)

    def name_in_a_report(self, master: int, player: str) -> str:
        """What to write for a Master beside this player. A shared name is written only for its usual player."""
        if master not in self.crews:
            return self.names[master]
        known = self.player_named(player)
        crews = (self.masters[master], *self.crews[master])
        theirs = [crew.pk for crew in crews if known and crew.played_by_id == known.pk]
        return self.names[master] if theirs == [master] else self.master_index.own_name(master)

    def event(self, entry: EntryValues) -> Event:
        return self._event_from(EventRow._make(attrgetter(*EVENT_COLUMNS)(entry)))

    def events(self, entries: EntryQuerySet) -> Iterator[StoredEvent]:
        """Those of the entries that are not void, in the ledger's order."""
        rows = entries.live().order_by("position").values_list("pk", "position", *EVENT_COLUMNS)
        for pk, position, *columns in rows.iterator():
            yield StoredEvent(pk, position, self._event_from(EventRow._make(columns)))

    def events_with_void(self, entries: EntryQuerySet) -> Iterator[tuple[StoredEvent, bool]]:
        """All of the entries in the ledger's order, each with whether it is void."""
        rows = entries.order_by("position").values_list("void", "pk", "position", *EVENT_COLUMNS)
        for is_void, pk, position, *columns in rows.iterator():
            yield StoredEvent(pk, position, self._event_from(EventRow._make(columns))), is_void

    def _reported_side(self, side: GameSide) -> ReportedSide:
        player = self.players[side.player_id]
        return ReportedSide(side.master_id, player.name, self.numbers[side.stake_id], side.vp)

    def _event_from(self, row: EventRow) -> Event:
        if not row.act:
            a_marks = row.a_declined, row.a_upheld, row.a_last_stand, row.a_prize
            b_marks = row.b_declined, row.b_upheld, row.b_last_stand, row.b_prize
            a = Side(row.a_master_id, self.numbers[row.a_stake_id], row.a_vp, *a_marks)
            b = Side(row.b_master_id, self.numbers[row.b_stake_id], row.b_vp, *b_marks)
            return Encounter(a, b, row.conceded)
        if row.act == Entry.Act.RULES:
            return HouseRules._make(getattr(row, name) for name in HouseRules._fields)
        if row.act == Entry.Act.RETIRE and row.master_id:
            return Retirement(row.master_id, row.heir_id, row.keeps_land)
        return Decree(Act(row.act), self.numbers_by_pk[row.territory_id], row.master_id, row.salted)
