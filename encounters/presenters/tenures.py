"""Who held each territory and for how long, and the honours that follow from it."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import Count, F

from campaign.models import Master
from campaign.refusal import counted
from encounters.ledger import order, state
from encounters.ledger.cast import Cast
from encounters.models import Change
from encounters.presenters.moment import Moment
from encounters.rules.values import Cause
from territories.models import Territory


class Tenure(NamedTuple):
    territory: Territory
    holder: Master | None
    start: dt.date
    end: dt.date
    from_the_start: bool
    ongoing: bool

    @property
    def days(self) -> int:
        return max((self.end - self.start).days, 0)

    @property
    def length(self) -> str:
        return counted(self.days, "day") if self.days else "Under a day"


class Honour(NamedTuple):
    title: str
    winners: list[Any]
    figure: str


def tenures(cast: Cast, only: Collection[int] | None = None, latest: int | None = None) -> Iterator[Tenure]:
    """With `latest`, only as far back as that many changes of hands.

    The opening position has no date, so a hold from the start is counted from the first entry.
    """
    campaign = cast.campaign
    last_day = campaign.closed_on or campaign.today()
    first_day = campaign.entries.filter(void=False).values_list("date", flat=True).first() or last_day
    steps: dict[int, list[tuple[int | None, dt.date | None]]] = defaultdict(list)
    changes = campaign.changes.all() if only is None else Change.objects.filter(territory__in=only)
    changes = changes.exclude(cause__in=[Cause.SALTED, Cause.UNSALTED]).reverse()
    rows = list(changes.values_list("territory", "holder", "position")[:latest])
    if len(rows) != latest:
        for number, holding in state.board_before(cast, state.START, only).holdings.items():
            steps[number].append((holding.holder, None))
    for territory, holder, position in reversed(rows):
        own = steps[cast.numbers_by_pk[territory]]
        if not own or own[-1][0] != holder:
            own.append((holder, order.date_at(position)))
    for number, own in steps.items():
        for (master, start), (_, end) in zip(own, [*own[1:], (None, None)], strict=True):
            span = (start or first_day, end or last_day, start is None, end is None)
            yield Tenure(cast.territories[number], cast.masters.get(master), *span)


def honours(moment: Moment) -> list[Honour]:
    cast, campaign = moment.cast, moment.cast.campaign
    realms = {master: moment.board.held[pk] for pk, master in cast.masters.items()}
    captured = (
        campaign.changes.filter(cause=Cause.CAPTURED).order_by().values_list("holder").annotate(Count("pk"))
    )
    staked: Counter[Territory] = Counter()
    for side in "ab":
        stakes = state.games(campaign).order_by().values_list(F(f"{side}_stake")).annotate(Count("pk"))
        staked.update({cast.territory(pk): times for pk, times in stakes if pk})
    holds: dict[Any, int] = {}
    for tenure in tenures(cast):
        if tenure.holder:
            holds[tenure.holder] = max(holds.get(tenure.holder, 0), tenure.days)
    found = [
        _honour("Largest realm", realms, "territory", "territories"),
        _honour("Most captures", {cast.masters[pk]: times for pk, times in captured}, "capture"),
        _honour("Longest hold", holds, "day"),
        _honour("Most fought over", staked, "game"),
    ]
    return [honour for honour in found if honour.winners]


def _honour(title: str, scores: dict[Any, int], *unit: str) -> Honour:
    best = max(scores.values(), default=0)
    return Honour(
        title, [who for who, score in scores.items() if best and score == best], counted(best, *unit)
    )
