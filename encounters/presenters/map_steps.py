"""Every step of the timeline at once, for a site that cannot work each out when it is asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from encounters.ledger import state
from encounters.models import Entry
from encounters.presenters.moment import Moment
from encounters.presenters.proclamations import joined_in_turn
from encounters.presenters.receipts import Receipt, all_receipts
from encounters.rules.values import Holding


class TerritoryCard(NamedTuple):
    """What the map tells of an open territory when it is tapped."""

    holding: Holding
    gained_in: Entry | None = None
    last_battle: Receipt | None = None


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
        yield MapStep(
            receipt, holdings, {number: cards[number] for number in sorted({*holdings, *fought_over})}
        )
