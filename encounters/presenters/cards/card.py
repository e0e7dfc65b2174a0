"""What is on a card."""

from typing import NamedTuple

from encounters.presenters.cards.blocks import Block
from encounters.presenters.moment import Moment
from encounters.presenters.paints import paint_of, tints_of
from territories.maps.draw import Paint


class Card(NamedTuple):
    """All that a card shows but the map's shapes. Equal cards on one map are the same picture."""

    masthead: str
    # The small line above the blocks, such as a date.
    kicker: str
    blocks: tuple[Block, ...]
    # The land that the map picks out in full colour, and the land that it shows faintly around that.
    picked: tuple[Paint, ...]
    faint: tuple[Paint, ...] = ()
    # Whether the land that is picked out bears its holder's initials, in place of its number.
    shows_holders: bool = False
    # A word across the map, such as "Void".
    stamp: str = ""
    # A title on a ribbon at the foot of the map, such as "Champion".
    ribbon: str = ""


def board_paints(moment: Moment) -> tuple[Paint, ...]:
    """Every open territory at that moment, in its holder's colour."""
    tints = tints_of(moment, "master")
    holdings = sorted(moment.board.holdings.items())
    return tuple(paint_of(moment.cast, number, holding, tints) for number, holding in holdings)


def picked_out(moment: Moment, numbers: set[int]) -> tuple[tuple[Paint, ...], tuple[Paint, ...]]:
    """The territories with these numbers, and all the others."""
    paints = board_paints(moment)
    return (
        tuple(paint for paint in paints if paint.number in numbers),
        tuple(paint for paint in paints if paint.number not in numbers),
    )
