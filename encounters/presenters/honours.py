"""The titles that the ledger gives out: the largest realm, the most captures, and so on."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Count, F

from campaign.models import Campaign, Master, Version
from campaign.refusal import counted
from encounters.ledger import state
from encounters.ledger.cast import Cast
from encounters.models import FinalFigures
from encounters.presenters.moment import Moment
from encounters.presenters.sentence import Sentence
from encounters.presenters.tenures import last_recorded_day, tenures
from encounters.rules.values import WON_IN_A_GAME
from territories.models import Territory

# A title that more than this many share is no distinction.
MOST_SHARING = 3


class Honour(NamedTuple):
    """A title for the end of a campaign. Its winners are those who tie for the best figure."""

    title: str
    winners: list[Master | Territory]
    figure: str

    @property
    def winners_in_words(self) -> Sentence:
        return Sentence.listing(self.winners)


class HonourFigures(NamedTuple):
    """Those that take a reading of the whole ledger, each by the primary key of its Master or territory."""

    captures: dict[int, int]
    # In days.
    longest_holds: dict[int, int]
    times_staked: dict[int, int]

    @classmethod
    def worked_out(cls, cast: Cast) -> "HonourFigures":
        return cls(_captures(cast), _longest_holds(cast), _times_staked(cast))

    @classmethod
    def kept(cls, campaign: Campaign) -> "HonourFigures | None":
        """As `keep_figures` stored them, unless the ledger has changed since."""
        rows = FinalFigures.objects.filter(campaign=campaign, ledger=F("campaign__version__ledger"))
        if not (stored := rows.values_list("figures", flat=True).first()):
            return None
        # JSON has made the keys text.
        return cls._make({int(pk): figure for pk, figure in stored[name].items()} for name in cls._fields)


def honours(moment: Moment, from_totals_only: bool = False) -> list[Honour]:
    """The honours that anyone has earned. One that many share is left out.

    `from_totals_only` also leaves out those that take a reading of the whole ledger.
    """
    cast = moment.cast
    figures = HonourFigures({}, {}, {}) if from_totals_only else _current_figures(cast)
    totals = state.totals_before(cast, None)
    masters, land = cast.masters, {each.pk: each for each in cast.territories.values()}
    found = [
        _honour("Largest realm", masters, moment.board.held, "territory", "territories"),
        _honour("Most wins", masters, {pk: each.won for pk, each in totals.items()}, "win"),
        _honour("Most captures", masters, figures.captures, "capture"),
        _honour("Longest hold", masters, figures.longest_holds, "day"),
        _honour("Most games played", masters, {pk: each.played for pk, each in totals.items()}, "game"),
        _honour("Most fought over", land, figures.times_staked, "game"),
    ]
    return [honour for honour in found if honour]


def keep_figures(campaign: Campaign) -> None:
    """Stores a closed campaign's figures, so that its overview need not read the ledger. Call it under the lock."""
    if campaign.closed_on and not HonourFigures.kept(campaign):
        row = {
            "ledger": Version.objects.values_list("ledger", flat=True).get(pk=campaign.pk),
            "figures": HonourFigures.worked_out(Cast(campaign, for_showing=False))._asdict(),
        }
        FinalFigures.objects.update_or_create(campaign=campaign, defaults=row)


def kept_figures_are_wrong(cast: Cast) -> bool:
    """Whether pages would show stored figures that the ledger does not give."""
    kept = HonourFigures.kept(cast.campaign)
    return kept is not None and kept != HonourFigures.worked_out(cast)


def _current_figures(cast: Cast) -> HonourFigures:
    kept = HonourFigures.kept(cast.campaign) if cast.campaign.closed_on else None
    return kept or HonourFigures.worked_out(cast)


def _captures(cast: Cast) -> dict[int, int]:
    captures = cast.campaign.changes.filter(cause__in=WON_IN_A_GAME).order_by()
    return dict(captures.values_list("holder").annotate(Count("pk")))


def _longest_holds(cast: Cast) -> dict[int, int]:
    """Counted to the latest entry while the campaign is open, so that the honour does not change with the date."""
    longest: dict[int, int] = {}
    for tenure in tenures(cast, last_day=last_recorded_day(cast.campaign)):
        if tenure.holder:
            longest[tenure.holder.pk] = max(longest.get(tenure.holder.pk, 0), tenure.days)
    return longest


def _times_staked(cast: Cast) -> dict[int, int]:
    staked = Counter[int]()
    for column in ("a_stake", "b_stake"):
        stakes = state.games(cast.campaign).order_by().values_list(column).annotate(Count("pk"))
        staked.update({pk: times for pk, times in stakes if pk})
    return dict(staked)


def _honour(
    title: str,
    field: Mapping[int, Master | Territory],
    scores: Mapping[int, int] | Counter[int | None],
    unit: str,
    units: str = "",
) -> Honour | None:
    """`field` is all who could have won it. None if nobody scored, or if more than three or most of them tie."""
    best = max((scores.get(pk, 0) for pk in field), default=0)
    winners = [who for pk, who in field.items() if scores.get(pk) == best]
    if not best or len(winners) > min(MOST_SHARING, max(len(field) // 2, 1)):
        return None
    return Honour(title, winners, counted(best, unit, units))
