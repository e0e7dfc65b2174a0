"""What stands out only against earlier days: streaks, first footholds, and a territory's many owners.

The past is read once for a run of days, and only as far back as the answers need.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from django.db.models import Exists, OuterRef, Q

from campaign.models import Master
from encounters.ledger import order, state
from encounters.models import Change, Opening
from encounters.presenters.recaps import claims
from encounters.presenters.recaps.claims import Claim
from encounters.presenters.recaps.days import Day
from encounters.rules.values import outcome

LEAST_STREAK = 3
LEAST_OWNERS = 3
GAMES_AT_ONCE = 80


class Past:
    """What came before each of some days, which must follow one another in the ledger."""

    def __init__(self, days: Sequence[Day]) -> None:
        self.days, self.cast = days, days[0].cast
        self.start, self.end = order.day_start(days[0].date), order.day_end(days[-1].date)

    def told_in_full(self, foothold: claims.Foothold, day: Day) -> claims.Foothold:
        return replace(foothold, is_first=not self._held_land_before(foothold.master, day))

    def findings(self, day: Day) -> list[Claim]:
        return [*self._streaks[day.date], *self._new_owners[day.date]]

    def _held_land_before(self, master: Master, day: Day) -> bool:
        return (
            any(earlier.before.board.held[master.pk] for earlier in self.days if earlier.date < day.date)
            or Opening.objects.filter(holder=master).exists()
            or Change.objects.filter(holder=master, position__lt=order.day_start(day.date)).exists()
        )

    @cached_property
    def _streaks(self) -> dict[dt.date, list[claims.Streak | claims.StreakEnded]]:
        """The longest of each day comes first."""
        masters, found = self.cast.masters, {}
        wins = self._wins_in_a_row({result.master for day in self.days for result in day.results})
        for day in self.days:
            told: list[claims.Streak | claims.StreakEnded] = []
            for master, opponent, totals in day.results:
                if not totals.won and wins[master] >= LEAST_STREAK:
                    told.append(claims.StreakEnded(masters[master], wins[master], masters[opponent]))
                wins[master] = wins[master] + 1 if totals.won else 0
            told += [
                claims.Streak(master, wins[master.pk])
                for master in day.masters(result.master for result in day.results)
                # One who has won every game is told of as that.
                if LEAST_STREAK <= wins[master.pk] < day.after.totals[master.pk].played
            ]
            found[day.date] = sorted(told, key=lambda streak: -streak.wins)
        return found

    def _wins_in_a_row(self, masters: Collection[int]) -> Counter[int]:
        """Of each of these Masters, when the first day began. It reads back to the last game that each did not win."""
        totals, wins, position = self.days[0].before.totals, Counter[int](), self.start
        unknown = {master for master in masters if totals[master].won}
        while unknown:
            theirs = state.games(self.cast.campaign).filter(Q(a_master__in=unknown) | Q(b_master__in=unknown))
            latest_first = theirs.filter(position__lt=position).reverse()
            columns = ("position", "a_master", "b_master", "a_vp", "b_vp", "conceded")
            games = list(latest_first.values_list(*columns)[:GAMES_AT_ONCE])
            for _, first, second, *result in games:
                for letter, master in (("a", first), ("b", second)):
                    if master in unknown:
                        has_won = outcome(*result) == letter
                        wins[master] += has_won
                        if not has_won or wins[master] == totals[master].won:
                            unknown.remove(master)
            if len(games) < GAMES_AT_ONCE:
                break
            position, *_ = games[-1]
        return wins

    @cached_property
    def _new_owners(self) -> dict[dt.date, list[claims.NewOwner]]:
        """The territory that has had the most comes first. Each is told of once a day."""
        owners, found = self._earlier_owners(), {}
        for day in self.days:
            latest = {claim.territory: claim for claim in self._note_owners(day, owners)}
            told = (claim for claim in latest.values() if claim.nth >= LEAST_OWNERS)
            found[day.date] = sorted(told, key=lambda claim: (-claim.nth, claim.territory.number))
        return found

    def _note_owners(self, day: Day, owners: dict[int, set[int]]) -> Iterator[claims.NewOwner]:
        for change in day.changes:
            known, holder = owners.get(change.territory), change.after.holder
            if known is not None and holder and holder not in known:
                known.add(holder)
                yield claims.NewOwner(
                    self.cast.territories[change.territory], self.cast.masters[holder], len(known)
                )

    def _earlier_owners(self) -> dict[int, set[int]]:
        """Who had held each territory before the first day, by its number. Only for those that may gain an owner."""
        earlier = Change.objects.filter(position__lt=self.start).order_by()
        had_it_before = Exists(earlier.filter(territory=OuterRef("territory"), holder=OuterRef("holder")))
        gains = self.cast.campaign.changes.filter(
            ~had_it_before, position__range=(self.start, self.end - 1), holder__isnull=False
        )
        land = set(gains.order_by().values_list("territory", flat=True))
        owners = defaultdict(set, {self.cast.numbers_by_pk[pk]: set[int]() for pk in land})
        if land:
            held = ("territory", "holder")
            at_the_start = Opening.objects.filter(territory__in=land).values_list(*held)
            for pk, holder in at_the_start.union(earlier.filter(territory__in=land).values_list(*held)):
                if holder:
                    owners[self.cast.numbers_by_pk[pk]].add(holder)
        return dict(owners)
