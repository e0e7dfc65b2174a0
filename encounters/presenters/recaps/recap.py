"""A day's recap, and the ways to read one or many."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaign.dates import spoken
from campaign.models import Campaign
from campaign.refusal import counted
from encounters.ledger.cast import Cast
from encounters.models import Entry
from encounters.presenters.moment import Moment
from encounters.presenters.proclamations import joined_in_turn, latest_receipts
from encounters.presenters.recaps import claims, house_claims
from encounters.presenters.recaps.claims import Claim, LeadingClaim
from encounters.presenters.recaps.days import Day, Situation, days_between
from encounters.presenters.recaps.findings import findings, leading_claim, moves
from encounters.presenters.recaps.land import LandChange, land_changes
from encounters.presenters.recaps.past import Past
from encounters.presenters.recaps.small_maps import SmallMaps
from encounters.presenters.receipts import Receipt, receipts
from encounters.presenters.sentence import Sentence
from encounters.presenters.standings import Standing
from encounters.rules.control import Totals
from territories.maps.draw import Paint

# How much a recap tells. The history has the rest.
MOST_STANDOUTS = 6
MOST_OF_A_KIND = 2
MOST_MOVES = 4
MOST_RESULTS = 100
MOST_LAND = 30
MOST_DECREES = 20
# The overview reads no more entries than this for the sake of its headline.
MOST_FOR_THE_FRONT_PAGE = 300
ENTRIES_AT_ONCE = 20


@dataclass
class Recap:
    """One day, as it is told. A day of decrees alone has one too, for the story, but no headline and no page."""

    events: Day
    past: Past
    maps: SmallMaps

    def __str__(self) -> str:
        return str(self.headline)

    def get_absolute_url(self) -> str:
        return self.events.cast.campaign.url("recap", self.day.isoformat())

    @property
    def day(self) -> dt.date:
        return self.events.date

    @cached_property
    def lead(self) -> LeadingClaim:
        return leading_claim(self.events)

    @property
    def headline(self) -> Sentence:
        """It needs no query of its own, so many can be listed."""
        return self.lead.headline

    @property
    def summary(self) -> str:
        """The day in figures, like "4 games, and 3 territories changed hands"."""
        handovers = sum(change.changed_hands for change in self.land)
        land = counted(handovers, "territory", "territories") if handovers else "no land"
        return f"{counted(len(self.games), 'game')}, and {land} changed hands"

    @property
    def games(self) -> list[Receipt]:
        return self.events.games

    @property
    def results(self) -> list[Receipt]:
        """The games that are listed."""
        return self.games[:MOST_RESULTS]

    @property
    def unlisted_games(self) -> int:
        return len(self.games) - len(self.results)

    @cached_property
    def decrees(self) -> list[Receipt]:
        """One for each act, however many territories it names."""
        acts = joined_in_turn(self.events.cast, self.events.receipts)
        return [receipt for receipt in acts if not receipt.entry.is_game]

    @property
    def listed_decrees(self) -> list[Receipt]:
        return self.decrees[:MOST_DECREES]

    @property
    def unlisted_decrees(self) -> int:
        return len(self.decrees) - len(self.listed_decrees)

    @cached_property
    def land(self) -> list[LandChange]:
        return land_changes(self.events)

    @property
    def listed_land(self) -> list[LandChange]:
        return self.land[:MOST_LAND]

    @property
    def unlisted_land(self) -> int:
        return len(self.land) - len(self.listed_land)

    @property
    def small_map(self) -> SafeString:
        """The page must also hold `maps.backdrop`."""
        return self.maps.of(self.paints, f"The land that changed on {spoken(self.day)}")

    @property
    def paints(self) -> list[Paint]:
        """The land that changed, as it stood at the end of the day, for a small map."""
        return [change.paint for change in self.land]

    @cached_property
    def moves(self) -> list[claims.Move]:
        return moves(self.events)

    @property
    def risers(self) -> list[claims.Move]:
        return [move for move in self.moves if move.after < move.before][:MOST_MOVES]

    @property
    def fallers(self) -> list[claims.Move]:
        return [move for move in self.moves if move.after > move.before][:MOST_MOVES]

    @cached_property
    def claims(self) -> list[Claim]:
        """Everything that stands out, the weightiest first."""
        day = self.events
        found = [
            self.past.told_in_full(claim, day) if isinstance(claim, claims.Foothold) else claim
            for claim in findings(day)
        ]
        # A rout and salt are plain from the results and the map, so they give way to what only the past shows.
        plain = [
            claim for claim in found if isinstance(claim, claims.Rout | claims.Salting) and claim != found[0]
        ]
        return [
            *(claim for claim in found if claim not in plain),
            *self.past.findings(day),
            *plain,
            *house_claims.friendlies(day),
        ]

    @property
    def standouts(self) -> list[Claim]:
        """The claims that are told."""
        told: list[Claim] = []
        for claim in self.claims:
            if sum(type(other) is type(claim) for other in told) < MOST_OF_A_KIND:
                told.append(claim)
        return told[:MOST_STANDOUTS]


class FrontPage(NamedTuple):
    """What the overview tells of the end of the ledger."""

    # Of the last day played, if there is one.
    recap: Recap | None
    # The latest first.
    latest: list[Receipt]


def recap_of(campaign: Campaign, day: dt.date, today: Moment | None = None) -> Recap | None:
    """None unless a game that counts was played on that day. Giving `today` saves reading the roster again."""
    return next((recap for recap in recaps_between(campaign, day, day, today) if recap.games), None)


def recaps_between(
    campaign: Campaign, first: dt.date, last: dt.date, today: Moment | None = None
) -> list[Recap]:
    """One for each day from `first` to `last` with a game or a decree, oldest first, all read together."""
    days = days_between(today or Moment(Cast(campaign, for_showing=False)), first, last)
    if not days:
        return []
    past, maps = Past(days), SmallMaps(campaign)
    return [Recap(day, past, maps) for day in days]


def front_page(today: Moment, rows: Sequence[Standing], latest: int) -> FrontPage:
    """The last recap and the `latest` few receipts, from one reading. `rows` are today's whole standings.

    It undoes the last entries from today's map, which the overview has read already.
    """
    has_games = any(row.played for row in rows)
    told = receipts(today.cast, _last_entries(today.cast.campaign, latest, has_games), today)
    shown = told[:latest]
    if any(receipt.entry.proclamation_id for receipt in shown):
        shown = latest_receipts(today, today.cast.campaign.entries.live(), latest)
    date = next((receipt.entry.date for receipt in told if receipt.entry.is_game), None)
    if not date or len(told) > MOST_FOR_THE_FRONT_PAGE:
        return FrontPage(None, shown)
    since = [receipt for receipt in reversed(told) if receipt.entry.date >= date]
    totals = {row.master.pk: Totals(*(getattr(row, name) for name in Totals._fields)) for row in rows}
    before = Situation(today.board, {pk: totals[pk] for pk in today.cast.masters}).before(since)
    has_todays_rules = not any(receipt.entry.act == Entry.Act.RULES for receipt in since)
    day = Day(
        today, date, [receipt for receipt in since if receipt.entry.date == date], before, has_todays_rules
    )
    return FrontPage(Recap(day, Past([day]), SmallMaps(today.cast.campaign)), shown)


def _last_entries(campaign: Campaign, at_least: int, has_games: bool) -> Iterator[Entry]:
    """The latest first, back to the start of the last day played, or to one more than the overview may read."""
    last_played = None
    entries = campaign.entries.live().reverse()[: MOST_FOR_THE_FRONT_PAGE + 1 if has_games else at_least]
    for count, entry in enumerate(entries.iterator(ENTRIES_AT_ONCE)):
        if last_played and entry.date < last_played and count >= at_least:
            return
        if entry.is_game:
            last_played = last_played or entry.date
        yield entry
