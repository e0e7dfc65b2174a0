"""What the lists on the game form offer, on the day that the game was played."""

import datetime as dt
from collections.abc import Collection, Iterable

from campaign.models import Campaign, Master
from encounters.forms.buttons import (
    ANOTHER,
    StakeChoice,
    StakeLabel,
    land_choices,
    offered_stakes,
    prize_choice,
)
from encounters.ledger import order, state
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.offers import Offer

USUAL_SIZE = 50
ANOTHER_TERRITORY = "Another territory…"
# A longer list of Masters opens with those who played in the last few games.
SHORT_LIST = 15
RECENT_GAMES = 12

Option = tuple[int | str, str]
Group = tuple[str, list[Option]]


def size_of_night(campaign: Campaign, date: dt.date) -> int | None:
    """None if there is no club night on that day."""
    if "night" not in campaign.version.numbers:
        return None
    return campaign.nights.filter(date=date).values_list("soulstones", flat=True).last()


class Pickers:
    def __init__(self, cast: Cast, date: dt.date, amended: Entry | None) -> None:
        self.cast, self.date = cast, date
        position = amended.position if amended and amended.date == date else order.day_end(date)
        self.replay = state.replay_before(cast, position)
        games = state.games(cast.campaign).reverse()
        columns = ("a_master", "b_master", "a_player", "b_player", "soulstones")
        self.recent = list(games.values_list(*columns, named=True)[:RECENT_GAMES])

    @property
    def usual_size(self) -> int:
        """That of the day's club night, or else of the latest game."""
        latest = self.recent and self.recent[0].soulstones
        return size_of_night(self.cast.campaign, self.date) or latest or USUAL_SIZE

    @staticmethod
    def master_or_none(shown: object) -> Master | None:
        return shown if isinstance(shown, Master) else None

    def player_names(self) -> list[str]:
        """Those who played lately come first."""
        recent = [pk for game in self.recent for pk in (game.a_player, game.b_player) if pk]
        return [self.cast.players[pk].name for pk in dict.fromkeys([*recent, *self.cast.players])]

    def masters(self, keeping: Collection[Master | None]) -> list[Option | Group]:
        """Those who have not retired before that day, and any in `keeping`, which are already chosen."""
        active = [
            master
            for master in self.cast.masters.values()
            if not master.retired_on or self.date <= master.retired_on or master in keeping
        ]
        lately = {pk for game in self.recent for pk in (game.a_master, game.b_master)}
        if len(active) <= SHORT_LIST or not lately:
            return [("", "Choose…"), *_options(active)]
        return [
            ("", "Choose…"),
            ("Played lately", _options(master for master in active if master.pk in lately)),
            ("Other Masters", _options(master for master in active if master.pk not in lately)),
        ]

    def offer(self, master: Master, opponent: Master | None = None) -> Offer:
        return Offer(self.cast, self.replay.board, self.replay.rules, master, opponent)

    def stakeable(self, master: Master | None, opponent: Master | None = None) -> list[int]:
        """The territories that this Master may stake or, until one is chosen, that any Master might."""
        if master:
            return self.offer(master, opponent).choices.territories
        held = [number for number, holding in self.replay.board.holdings.items() if holding.holder]
        return [*held, *self._prizes()]

    def _prizes(self) -> list[int]:
        return self.replay.board.unclaimed() if self.replay.rules.allows_prizes else []

    def stakes(self, master: Master, opponent: Master | None = None) -> list[StakeChoice]:
        """For the buttons of a side whose Master is chosen."""
        return [*offered_stakes(self.offer(master, opponent)), (ANOTHER, StakeLabel("", ANOTHER_TERRITORY))]

    def everyones_stakes(self) -> list[Option | Group]:
        """For a list of all the land that is held, under its Masters' names, and then any prizes."""
        groups: list[Group] = [
            (master.name, [(number, str(label)) for number, label in land])
            for master in self.cast.masters.values()
            if (land := land_choices(self.cast, self.replay.board, master))
        ]
        if prizes := [prize_choice(self.cast, self.replay.board, number) for number in self._prizes()]:
            groups.append(("Prizes, with no buff", [(number, str(label)) for number, label in prizes]))
        nothing = "No stake" if self.replay.rules.staking_optional else "Choose…"
        return [("", nothing), *groups, (ANOTHER, ANOTHER_TERRITORY)]


def _options(masters: Iterable[Master]) -> list[Option]:
    return [(master.number, master.name) for master in masters]
