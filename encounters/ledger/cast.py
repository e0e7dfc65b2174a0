"""A campaign's Masters, players and territories, each loaded once, and how rows map to the rules' values."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from campaign import names
from campaign.models import Campaign, Master, Player
from encounters.models import Entry
from encounters.models.entries import EntryValues, GameValues
from encounters.rules.notation import Glossary
from encounters.rules.report import Report, ReportedSide, printed
from encounters.rules.values import SIDES, Act, Decree, Encounter, Event, HouseRules, Side
from territories.models import Territory

EVENT_COLUMNS = (
    *("act", "territory_id", "master_id", "salted", "conceded"),
    *(
        f"{side}_{column}"
        for side in SIDES
        for column in ("master_id", "stake_id", "vp", "declined", "upheld")
    ),
    *HouseRules._fields,
)


class Cast:
    def __init__(self, campaign: Campaign, for_showing: bool = True) -> None:
        """Factions and districts are loaded alongside only for showing. Writing has no use for them."""
        self.campaign = campaign
        self.for_showing = for_showing

    def forget(self) -> None:
        """Call after adding or removing anyone or any territory."""
        self.__dict__ = {"campaign": self.campaign, "for_showing": self.for_showing}

    @cached_property
    def masters(self) -> dict[Any, Master]:
        return {master.pk: master for master in self._with(self.campaign.masters, "faction")}

    @cached_property
    def names(self) -> dict[int, str]:
        return {pk: master.name for pk, master in self.masters.items()}

    @cached_property
    def players(self) -> dict[Any, Player]:
        return {player.pk: player for player in self.campaign.players.all()}

    @cached_property
    def players_by_key(self) -> dict[str, Player]:
        players = self.players.values()
        aliases = {names.key(alias): player for player in players for alias in names.split(player.aliases)}
        return aliases | {player.key: player for player in players}

    @cached_property
    def territories(self) -> dict[Any, Territory]:
        """By number, as the rules know them."""
        return {
            land.number: land
            for land in self._with(self.campaign.territories, "district", *["grants"] * self.campaign.kit)
        }

    @cached_property
    def numbers(self) -> dict[Any, Any]:
        """Each territory's number by its primary key, and None for None."""
        return {None: None} | {land.pk: number for number, land in self.territories.items()}

    @cached_property
    def glossary(self) -> Glossary:
        masters = sorted(self.masters.values(), key=lambda master: master.number)
        index = names.MasterIndex(master.known() for master in masters)
        return Glossary(index, {number: land.name for number, land in self.territories.items()})

    def _with(self, rows: Any, *related: str) -> QuerySet:
        return rows.select_related(*related) if self.for_showing else rows.all()

    def territory(self, pk: int | None) -> Territory:
        return self.territories[self.numbers[pk]]

    def player_named(self, name: str) -> Player | None:
        return self.players_by_key.get(names.key(name))

    def report(self, game: GameValues) -> Report:
        a, b = (
            ReportedSide(
                game.side(letter, "master_id"),
                self.players[game.side(letter, "player_id")].name,
                self.numbers[game.side(letter, "stake_id")],
                game.side(letter, "vp"),
            )
            for letter in SIDES
        )
        return Report(a, b, game.soulstones or 0, game.conceded, game.notes)

    def line(self, game: GameValues) -> str:
        return printed(self.report(game), self.names)

    def event(self, entry: EntryValues) -> Event:
        return self._event([getattr(entry, column) for column in EVENT_COLUMNS])

    def events(self, entries: QuerySet[Entry]) -> Iterator[tuple[int, int, Event]]:
        """The primary key, position and event of each entry that counts, in order."""
        rows = entries.filter(void=False).order_by("position").values_list("pk", "position", *EVENT_COLUMNS)
        for row in rows.iterator():
            yield row[0], row[1], self._event(row[2:])

    def _event(self, row: Any) -> Event:
        act, territory, master, salted, conceded = row[:5]
        if not act:
            a = Side(row[5], self.numbers[row[6]], *row[7:10])
            b = Side(row[10], self.numbers[row[11]], *row[12:15])
            return Encounter(a, b, conceded)
        if act == Entry.Act.RULES:
            return HouseRules(*row[15:])
        return Decree(Act(act), self.numbers[territory], master, salted)
