"""For each page that there are many of, a digest of all that it can show.

A page whose fingerprint has not changed is not made again. So a fingerprint may cover too much, which costs time,
but never too little, which would leave a stale page. `test_republishing.py` holds them to that.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import permutations, zip_longest

import django_tables2

from campaign import reloads
from campaign.digests import digest
from campaign.models import Campaign
from encounters.ledger import state
from encounters.ledger.line_up import player_of_each_master
from encounters.models import Attendance, Entry, NightTable
from encounters.presenters.bonuses import territories_of
from encounters.presenters.map_steps import MapStep
from encounters.presenters.moment import Moment
from encounters.presenters.offers import prizes_are_open
from encounters.presenters.recaps import days_played
from encounters.presenters.receipts import Receipt
from encounters.presenters.standings import standings
from encounters.presenters.story import later_pages
from encounters.presenters.tenures import last_recorded_day
from encounters.publishing.contents.day_digests import day_digests
from encounters.publishing.contents.ledger_digests import LedgerDigests, Row, grouped
from encounters.rules.staking import extra_soulstones
from encounters.rules.values import SIDES, is_prize
from territories.maps import store
from territories.models import District
from territories.neighbours import borders_of

# Each page's fingerprint, by its public number. None has the page made every time.
ByNumber = dict[int, str | None]
ByDay = dict[dt.date, str]


class Fingerprints:
    def __init__(self, today: Moment, frame: object) -> None:
        """`frame` is what every page has around its content."""
        self.today, self.frame = today, frame
        self.cast, self.campaign = today.cast, today.cast.campaign
        self.ledger = LedgerDigests(today)
        self.date = self.campaign.today()

    def games(self) -> ByNumber:
        return self._entries(Entry.Kind.ENCOUNTER)

    def decrees(self) -> ByNumber:
        return self._entries(Entry.Kind.DECREE)

    def masters(self) -> ByNumber:
        rulings = self._rulings_by("master_id")
        return {
            master.number: self._of(self._realms[pk], rulings[pk], self._plan)
            for pk, master in self.cast.masters.items()
        }

    def players(self) -> ByNumber:
        """A player's home shows their Masters' realms on a small map, and their part in the coming nights."""
        coming = [night for night in self._nights if night["date"] >= self.date]
        attendance = [row for night in coming for row in self._attendance[night["id"]]]
        tables = [row for night in coming for row in self._tables[night["id"]]]
        own = defaultdict(set)
        for master, player in player_of_each_master(self.cast).items():
            own[player].add(master)

        def home(player: int) -> str:
            masters = own[player] | self.ledger.last_masters[player]
            return self._of(
                self.ledger.players[player],
                self.ledger.player_histories[player],
                (sorted(own[player]), [self._realms[master] for master in sorted(masters)], self._plan),
                coming,
                [row for row in attendance if row["player_id"] == player or row["master_id"] in masters],
                [
                    (row, self.ledger.players_in(row), self._prizes_at(row), self._underdog_at(row))
                    for row in tables
                    if _seats(row, player, masters)
                ],
            )

        return {player.number: home(pk) for pk, player in self.cast.players.items()}

    def players_games(self) -> ByNumber:
        return {
            player.number: self._of(self.ledger.players[pk], self.ledger.player_histories[pk])
            for pk, player in self.cast.players.items()
        }

    def territories(self) -> ByNumber:
        rulings, with_bonus = self._rulings_by("territory_id"), territories_of(self.today.bonuses)
        return {
            number: self._of(self._pasts[number], rulings[territory.pk], number in with_bonus)
            for number, territory in self.cast.territories.items()
        }

    def holder_strips(self) -> ByNumber:
        last_day = last_recorded_day(self.campaign)
        return {number: self._of(past, last_day) for number, past in self._pasts.items()}

    def rulings(self) -> ByNumber:
        return {
            ruling["number"]: self._of(ruling, self.ledger.receipts.get(ruling["entry_id"]))
            for ruling in self._rulings
        }

    def nights(self) -> ByNumber:
        """Whether a coming night's tables can be played depends on the whole map, so those pages have none."""
        return {
            night["number"]: None
            if self._tables[night["id"]] and night["date"] >= self.date and not self.campaign.closed_on
            else self._of(self._night(night))
            for night in self._nights
        }

    def notices(self) -> ByNumber:
        return {
            notice["number"]: self._of(
                notice, self.photos_of_notices[notice["id"]], self.ledger.decrees_by_notice[notice["id"]]
            )
            for notice in self.campaign.notices.values()
        }

    def photos(self) -> ByNumber:
        """A picture's bytes never change, so not even a new release has it written again."""
        return dict(self.campaign.photos.values_list("number", "checksum"))

    def recaps(self) -> ByDay:
        """Each links to the days played before and after it. The one before is part of its own digest."""
        days = days_played(self.campaign)
        return {day: self._of(self._days[day], later) for day, later in zip_longest(days, days[1:])}

    def story_pages(self) -> ByDay:
        """Those after the first, by their first days. Each links to the pages on either side."""
        pages, notices = later_pages(self.campaign), self.notices()
        notices_on = defaultdict(list)
        for day, number in self.campaign.notices.values_list("date", "number"):
            notices_on[day].append(notices[number])
        starts = [None, *(days[0] for days in pages), None]
        return {
            days[0]: self._of(earlier, later, [(day, self._days.get(day), notices_on[day]) for day in days])
            for earlier, days, later in zip(starts, pages, starts[2:], strict=False)
        }

    def map_words(self, steps: Sequence[MapStep]) -> str:
        """Of some steps of the timeline: their receipts, and the cards that they change."""
        shown = []
        for step in steps:
            cards = [
                (
                    number,
                    card.holding,
                    card.has_bonus,
                    str(card.gained_in),
                    self._of_receipt(card.last_battle),
                )
                for number, card in step.cards.items()
            ]
            shown.append((self._of_receipt(step.receipt), cards))
        return self._of(shown)

    def _prizes_at(self, table: Row) -> list[bool]:
        """Whether each of a table's stakes is a prize."""
        stakes = (self.cast.numbers[table[f"{side}_stake_id"]] for side in SIDES)
        return [is_prize(self.today.board, self.today.rules, stake) for stake in stakes]

    def _underdog_at(self, table: Row) -> list[int]:
        """Each side's extra soulstones, which depend on the other's land too."""
        masters = [table[f"{side}_master_id"] for side in SIDES]
        return [extra_soulstones(self.today.board, self.today.rules, *two) for two in permutations(masters)]

    def _of_receipt(self, receipt: Receipt | None) -> str | None:
        return self.ledger.receipts[receipt.entry.pk] if receipt else None

    def _entries(self, kind: str) -> ByNumber:
        rulings = self._rulings_by("entry_id")
        return {
            entry["number"]: self._of(
                self.ledger.records[entry["id"]], rulings[entry["id"]], self._battle_reports[entry["id"]]
            )
            for entry in self.ledger.entries
            if entry["kind"] == kind
        }

    def _of(self, *shown: object) -> str:
        return digest(self._everywhere, shown)

    @cached_property
    def _everywhere(self) -> str:
        """The release, the campaign's settings and its roster. They seldom change, and any page may show them."""
        campaign = self.campaign
        roster = (
            Campaign.objects.filter(pk=campaign.pk),
            campaign.masters.all(),
            campaign.factions.all(),
            campaign.territories.all(),
            campaign.kit_entries.all(),
            District.objects.filter(campaign=campaign),
        )
        return digest(
            reloads.PROGRAM,
            django_tables2.__version__,
            self.frame,
            sorted(borders_of(campaign)),
            [list(rows.order_by("pk").values_list()) for rows in roster],
            [self.ledger.players.get(master.played_by_id) for master in self.cast.masters.values()],
        )

    @cached_property
    def _plan(self) -> str:
        return digest(store.plan_of(self.campaign))

    @cached_property
    def _realms(self) -> dict[int, str]:
        """Each Master's standing, land and history, by primary key."""
        board = self.today.board
        return {
            row.master.pk: digest(
                row,
                [(number, board.holdings[number]) for number in sorted(board.land_of(row.master.pk))],
                [bonus.district.pk for bonus in self.today.bonuses_of(row.master)],
                board.is_landless(row.master.pk) and prizes_are_open(self.today, row.master),
                self.ledger.master_histories[row.master.pk],
            )
            for row in standings(self.today)
        }

    @cached_property
    def _pasts(self) -> dict[int, str]:
        """Each territory's holders and history, by number."""
        opening = state.board_before(self.cast, state.START)
        return {
            number: digest(
                opening.holdings.get(number),
                self.today.board.holdings.get(number),
                self.ledger.first_day,
                self.ledger.territory_histories[territory.pk],
            )
            for number, territory in self.cast.territories.items()
        }

    @cached_property
    def _days(self) -> ByDay:
        return day_digests(self.ledger)

    @cached_property
    def _rulings(self) -> list[Row]:
        return list(self.campaign.rulings.values())

    def _rulings_by(self, column: str) -> defaultdict[int, list[Row]]:
        rulings = defaultdict(list)
        for ruling in self._rulings:
            rulings[ruling[column]].append(ruling)
        return rulings

    @cached_property
    def photos_of_notices(self) -> defaultdict[int, list[Row]]:
        return grouped(self.campaign.photos.exclude(notice=None), "notice_id")

    @cached_property
    def _battle_reports(self) -> defaultdict[int, list[str]]:
        """Of each report with its author and its pictures, by its game's primary key."""
        photos = grouped(self.campaign.photos.filter(notice=None), "battle_report_id")
        reports = defaultdict(list)
        for report in self.campaign.battlereports.values():
            author = self.ledger.players.get(report["player_id"])
            reports[report["entry_id"]].append(digest(report, author, photos[report["id"]]))
        return reports

    @cached_property
    def _nights(self) -> list[Row]:
        return list(self.campaign.nights.values())

    @cached_property
    def _tables(self) -> defaultdict[int, list[Row]]:
        return grouped(NightTable.objects.filter(night__campaign=self.campaign), "night_id")

    @cached_property
    def _attendance(self) -> defaultdict[int, list[Row]]:
        return grouped(Attendance.objects.filter(night__campaign=self.campaign), "night_id")

    @cached_property
    def _games_at_tables(self) -> set[int]:
        return {table["entry_id"] for tables in self._tables.values() for table in tables}

    def _night(self, night: Row) -> str:
        ledger = self.ledger
        return digest(
            night,
            self._days.get(night["date"]),
            (night["date"] < self.date, night["date"] > self.date),
            [(row, ledger.players.get(row["player_id"])) for row in self._attendance[night["id"]]],
            [
                (row, ledger.players_in(row), ledger.receipts.get(row["entry_id"]))
                for row in self._tables[night["id"]]
            ],
            [
                ledger.receipts[pk]
                for pk in ledger.games_by_day[night["date"]]
                if pk not in self._games_at_tables
            ],
        )


def _seats(table: Row, player: int, masters: set[int]) -> bool:
    return any(
        table[f"{side}_player_id"] == player or table[f"{side}_master_id"] in masters for side in SIDES
    )
