"""A player's home: their rank and land, and what has lately happened to them."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils.safestring import SafeString

from campaign.digests import digest
from campaign.models import Master, Player
from encounters.ledger import state
from encounters.ledger.line_up import player_of_each_master
from encounters.models import Change, Entry
from encounters.models.entries import played_by
from encounters.presenters.moment import Moment
from encounters.presenters.next_games import NextGames
from encounters.presenters.places import ordinal
from encounters.presenters.proclamations import latest_receipts
from encounters.presenters.receipts import Receipt
from encounters.presenters.small_map import small_map
from encounters.presenters.standings import Held, Standing, standings
from encounters.presenters.track_record import TrackRecord
from encounters.rules.control import Totals

LATEST = 4


class Realm(NamedTuple):
    """One of a player's Masters, with their place and their land."""

    standing: Standing
    land: list[Held]

    @property
    def master(self) -> Master:
        return self.standing.master

    @property
    def place(self) -> str:
        return ordinal(self.standing.rank)


class Happening(NamedTuple):
    receipt: Receipt

    @property
    def mark(self) -> str:
        """What a browser remembers of it. A correction changes this, and so makes it new again."""
        entry = self.receipt.entry
        return digest(f"{entry} {entry.date} {self.receipt.text()}")[:12]


class Home:
    """Reads each part when it is first asked for. The number of queries does not grow with the ledger."""

    def __init__(self, today: Moment, player: Player, published: bool = False) -> None:
        """A `published` home has no challenges, and nothing that changes with other people's games."""
        self.today = today
        self.cast = today.cast
        self.campaign = today.cast.campaign
        self.player = player
        self.published = published

    @cached_property
    def masters(self) -> set[int]:
        """The primary keys of the Masters that are theirs. Someone who only shares one has the last that they played."""
        own = {pk for pk, player in player_of_each_master(self.cast).items() if player == self.player.pk}
        if active := {pk for pk in own if not self.cast.masters[pk].retired_on}:
            return active
        if last := state.games(self.campaign).involving(self.player).last():
            return {side.master_id for side in last.sides if side.player_id == self.player.pk}
        return own

    @cached_property
    def realms(self) -> list[Realm]:
        """The best placed comes first."""
        if not self.masters:
            return []
        rows = [row for row in standings(self.today) if row.master.pk in self.masters]
        return [Realm(row, self._land_of(row.master)) for row in rows]

    def _land_of(self, master: Master) -> list[Held]:
        board = self.today.board
        return [
            Held(self.cast.territories[number], master, board.holdings[number].salted)
            for number in sorted(board.land_of(master.pk))
        ]

    @cached_property
    def small_map(self) -> SafeString | None:
        """None if they have no land, or the campaign has no map."""
        return small_map(self.campaign, (held for realm in self.realms for held in realm.land), self.player)

    @cached_property
    def next_games(self) -> NextGames:
        return NextGames(self.today, self.player, self.masters, with_challenges=not self.published)

    @cached_property
    def lately(self) -> list[Happening]:
        """The latest entries that concern them or their Masters. Void ones are news too."""
        theirs = played_by(self.player)
        if masters := self.masters:
            for column in ("a_master", "b_master", "master", "heir"):
                theirs |= Q(**{f"{column}__in": masters})
            losses = Change.objects.filter(entry=OuterRef("pk"), old_holder__in=masters)
            theirs |= Q(Exists(losses), kind=Entry.Kind.DECREE)
        entries = self.campaign.entries.filter(theirs)
        return [Happening(receipt) for receipt in latest_receipts(self.today, entries, LATEST)]

    @cached_property
    def totals(self) -> Totals:
        return state.totals_of_player(self.player.pk)

    @cached_property
    def track_record(self) -> TrackRecord:
        return TrackRecord(self.cast, self.player)

    def json(self) -> dict[str, object]:
        """What `home.js` remembers, to compare with next time. It holds numbers, and no names."""
        return {
            "player": self.player.number,
            "games": None if self.published else self.campaign.version.numbers.get(Entry.Kind.ENCOUNTER, 0),
            "places": {realm.master.number: realm.place for realm in self.realms},
            "land": [held.territory.number for realm in self.realms for held in realm.land],
            "marks": [happening.mark for happening in self.lately],
        }
