"""What the published map says: its timeline's steps, their receipts, and the territories' cards."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from django.utils.safestring import SafeString

from campaign.published import PublishedRequest
from encounters.ledger.cast import Cast
from encounters.presenters.map_steps import MapStep, TerritoryCard
from encounters.presenters.moment import Moment
from encounters.presenters.paints import short_date
from encounters.presenters.stakes import held_as
from encounters.publishing.contents.pages import Page
from encounters.publishing.contents.reading import Reading
from encounters.publishing.contents.script_data import ScriptData, rendered

# The steps' words come in parts, so that a reader loads only some, and a new game changes only the last.
STEPS_IN_A_PART = 100


def word_parts(reading: Reading) -> Iterator[Page]:
    steps = reading.map_steps
    for part, start in enumerate(range(0, len(steps), STEPS_IN_A_PART)):
        some = steps[start : start + STEPS_IN_A_PART]
        yield Page(f"map/words-{part}.js", partial(_words, some), reading.fingerprints.map_words(some))


def cards_today(request: PublishedRequest, reading: Reading) -> ScriptData:
    cards = {number: card for step in reading.map_steps for number, card in step.cards.items()}
    return ScriptData(_cards(reading.today.cast, cards))


def outline(request: PublishedRequest, reading: Reading) -> ScriptData:
    """Each step in brief: enough to find one, and to tell which part has a territory's card."""
    steps = []
    for step in reading.map_steps:
        entry = step.receipt.entries[-1] if step.receipt else None
        brief: dict[str, object] = {
            "query": Moment.after(reading.today.cast, entry).query,
            "cards": list(step.cards),
        }
        if entry:
            brief["date"] = entry.date.isoformat()
        if entry and step.holdings:
            brief["changedOn"] = short_date(entry.date)
        steps.append(brief)
    return ScriptData({"steps": steps, "stepsInAPart": STEPS_IN_A_PART})


def _words(steps: Sequence[MapStep], request: PublishedRequest, reading: Reading) -> ScriptData:
    cast = reading.today.cast
    return ScriptData(
        [
            {
                "label": Moment.after(cast, step.receipt.entries[-1] if step.receipt else None).label,
                "receipt": rendered("encounters/public/_step_receipt.html", step=step),
                "cards": _cards(cast, step.cards),
            }
            for step in steps
        ]
    )


def _cards(cast: Cast, cards: Mapping[int, TerritoryCard]) -> dict[int, SafeString]:
    return {
        number: rendered(
            "encounters/public/_territory_card.html",
            territory=cast.territories[number],
            held=held_as(cast, cast.territories[number], card.holding),
            gained_in=card.gained_in,
            last_battle=card.last_battle,
            has_bonus=card.has_bonus,
            neighbours=[cast.territories[other] for other in sorted(cast.neighbours.get(number, ()))],
        )
        for number, card in cards.items()
    }
