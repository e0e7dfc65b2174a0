"""Every step of the timeline at once, for a site that cannot work each out when it is asked for."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from encounters.ledger import state
from encounters.models import Entry
from encounters.presenters.bonuses import districts_with_bonuses
from encounters.presenters.moment import Moment
from encounters.presenters.proclamations import joined_in_turn
from encounters.presenters.receipts import Receipt, all_receipts
from encounters.rules.districts import holder_of_whole
from encounters.rules.values import Holding


class TerritoryCard(NamedTuple):
    """What the map tells of an open territory when it is tapped."""

    holding: Holding
    gained_in: Entry | None = None
    last_battle: Receipt | None = None
    # Whether its holder has the bonus of its district.
    has_bonus: bool = False


class MapStep(NamedTuple):
    """The opening position, which has no receipt, or what one entry did. Both mappings are by territory number."""

    receipt: Receipt | None
    # Those that changed.
    holdings: dict[int, Holding]
    # Those that read otherwise than at the step before.
    cards: dict[int, TerritoryCard]


def map_steps(today: Moment) -> Iterator[MapStep]:
    cast = today.cast
    opening = dict(sorted(state.board_before(cast, state.START).holdings.items()))
    cards = {number: TerritoryCard(holding) for number, holding in opening.items()}
    districts = districts_with_bonuses(cast)
    _mark_bonuses(cards, districts.values())
    yield MapStep(None, opening, dict(cards))
    for receipt in joined_in_turn(cast, all_receipts(cast, cast.campaign.entries.live())):
        holdings = {}
        decrees = {cast.numbers[entry.territory_id]: entry for entry in receipt.entries}
        for change in receipt.effects.changes:
            holdings[change.territory] = change.after
            card = cards.get(change.territory, TerritoryCard(change.after))._replace(holding=change.after)
            if not change.before or change.before.holder != change.after.holder:
                card = card._replace(gained_in=decrees.get(change.territory, receipt.entry))
            cards[change.territory] = card
        fought_over = [
            side.stake.number for side in receipt.sides if side.stake and side.stake.number in cards
        ]
        for number in fought_over:
            cards[number] = cards[number]._replace(last_battle=receipt)
        affected = {cast.territories[number].district for number in holdings}
        marked = _mark_bonuses(cards, [numbers for each, numbers in districts.items() if each in affected])
        yield MapStep(
            receipt,
            holdings,
            {number: cards[number] for number in sorted({*holdings, *fought_over, *marked})},
        )


def _mark_bonuses(cards: dict[int, TerritoryCard], districts: Iterable[list[int]]) -> list[int]:
    """Brings `has_bonus` up to date in these districts' cards. Returns the numbers of those that it changed."""
    changed = []
    for numbers in districts:
        holdings = {number: cards[number].holding for number in numbers if number in cards}
        has_bonus = holder_of_whole(holdings, numbers) is not None
        for number in holdings:
            if cards[number].has_bonus != has_bonus:
                cards[number] = cards[number]._replace(has_bonus=has_bonus)
                changed.append(number)
    return changed
