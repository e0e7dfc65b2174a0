"""How the published map looks at each step of its timeline: only what differs from the step before.

The pieces are drawn here, by the code that draws every map. The reader's script only swaps them in.
"""

from collections import Counter

from django.utils.safestring import SafeString

from campaign import names
from campaign.published import PublishedRequest
from campaign.templatetags.campaign_tags import percent
from encounters.presenters import paints
from encounters.presenters.legend import legend_button
from encounters.presenters.map_steps import MapStep
from encounters.presenters.moment import Moment
from encounters.publishing.contents.reading import Reading
from encounters.publishing.contents.script_data import ScriptData, rendered
from encounters.rules.control import control
from encounters.rules.values import Holding
from territories.maps import draw, store
from territories.maps.document import LegendLine


def painted_steps(by: str, request: PublishedRequest, reading: Reading) -> ScriptData:
    """By player, a Master keeps today's player throughout."""
    painter = _Painter(reading.today, by)
    steps = [painter.step(step) for step in reading.map_steps]
    return ScriptData(
        {"steps": steps, "looks": painter.looks, "bands": painter.bands(), "legend": painter.legend()}
    )


class _Painter:
    def __init__(self, today: Moment, by: str) -> None:
        self.cast, self.plan = today.cast, store.plan_of(today.cast.campaign)
        self.tints = paints.legend_tints(today, by)
        # Each way in which a territory is ever drawn, once.
        self.looks: list[dict[str, SafeString]] = []
        self.places_in_looks: dict[tuple[int, Holding, bool], int] = {}
        self.with_bonus: set[int] = set()
        self.holdings: dict[int, Holding] = {}
        # How much land each tint has, and how much of that is not salted.
        self.held, self.counted = Counter[draw.Tint](), Counter[draw.Tint]()

    def step(self, step: MapStep) -> dict[str, object]:
        """The new look of each territory, and the new figures of each line of the legend. None takes a line away.

        Land that did not itself change, but whose district gained or lost its bonus, has its looks under `marks`.
        """
        holdings = step.holdings
        marked = {
            number for number, card in step.cards.items() if card.has_bonus != (number in self.with_bonus)
        }
        self.with_bonus ^= marked
        opens_land = not holdings.keys() <= self.holdings.keys()
        affected = set()
        for number, holding in holdings.items():
            for each, times in ((self.holdings.get(number, Holding()), -1), (holding, 1)):
                if each.holder is not None:
                    tint = self.tints[each.holder]
                    self.held[tint] += times
                    self.counted[tint] += 0 if each.salted else times
                    affected.add(tint)
            self.holdings[number] = holding
        marks = {
            number: self._look(number, self.holdings[number]) for number in sorted(marked - holdings.keys())
        }
        return {
            **({"marks": marks} if marks else {}),
            "looks": {number: self._look(number, holding) for number, holding in holdings.items()},
            "legend": {
                tint.key: self._figures(tint) for tint in sorted(self.held if opens_land else affected)
            },
        }

    def bands(self) -> dict[int, str]:
        """What marks each territory as lately changed."""
        return {number: draw.band(number, self.plan["unit"]) for number in self.holdings} if self.plan else {}

    def legend(self) -> list[tuple[str, SafeString]]:
        """Each tint's key and line, in the order of those that have equal shares."""
        return [
            (
                tint.key,
                rendered("encounters/common/_legend_line.html", line=legend_button(LegendLine(tint, ""))),
            )
            for tint in sorted(self.held, key=lambda tint: names.sort_key(tint.name))
        ]

    def _figures(self, tint: draw.Tint) -> tuple[int, str] | None:
        counted = self.counted[tint]
        return (counted, percent(control(counted, len(self.holdings)))) if self.held[tint] else None

    def _look(self, number: int, holding: Holding) -> int:
        has_bonus = number in self.with_bonus
        if (number, holding, has_bonus) not in self.places_in_looks:
            self.places_in_looks[number, holding, has_bonus] = len(self.looks)
            paint = paints.paint_of(self.cast, number, holding, self.tints)
            self.looks.append(self._drawn(paint._replace(has_bonus=has_bonus)))
        return self.places_in_looks[number, holding, has_bonus]

    def _drawn(self, paint: draw.Paint) -> dict[str, SafeString]:
        if str(paint.pk) not in self.plan.get("lands", {}):
            return {"unplaced": rendered("encounters/common/_unplaced.html", paint=paint)}
        return {name: SafeString(markup) for name, markup in draw.pieces(self.plan, paint).items()}
