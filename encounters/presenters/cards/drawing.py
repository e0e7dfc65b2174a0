"""Laying a card out: a column of words beside the map. Lengths are in pixels."""

from campaign import limits
from campaign.drawing.process import Drawing
from encounters.presenters.cards.blocks import COLUMN, FOOT, SMALLEST, Block, Headline
from encounters.presenters.cards.card import Card
from encounters.presenters.cards.typesetting import fitted, one_line, text, width
from encounters.presenters.cards.wording import printed
from territories.geometry.lettering import FONT
from territories.geometry.plan_format import Plan
from territories.maps.inks import FONT_FAMILY, INK, OXBLOOD, PAPER
from territories.maps.png import BEYOND_THE_FONT
from territories.maps.vignette import Vignette

WIDTH, HEIGHT = limits.CARD_SIZE
LEFT = 48
# The blocks lie between these.
TOP, BOTTOM = 172, 596
GAP = 14
MAP_LEFT, MAP_TOP, MAP_WIDTH, MAP_HEIGHT = 612, 34, 554, 562
RIBBON_ROOM = 84


def as_drawing(card: Card, plan: Plan, picture: str = "") -> Drawing:
    """`picture` is the club's own map as a `data:` address, if the plan is drawn on one."""
    # With no map beside them, the words stand in the middle.
    left = LEFT if plan else (WIDTH - COLUMN) // 2
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'font-family="{FONT_FAMILY}" font-weight="600">'
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="{PAPER}"/>'
        f'<g transform="translate({left})">{_heading(card)}{_column(card.blocks)}</g>'
        f"{_map(card, plan, picture) if plan else _frame(34, MAP_TOP - 14, WIDTH - 68, MAP_HEIGHT + 28)}</svg>"
    )
    return Drawing(svg, WIDTH, (FONT,), bool(BEYOND_THE_FONT.search(svg)), most_bytes=limits.CARD_BYTES)


def _heading(card: Card) -> str:
    masthead = fitted(printed(card.masthead), COLUMN, height=62, largest=44, smallest=SMALLEST)
    kicker, size = one_line(card.kicker.upper(), COLUMN * 0.92, SMALLEST, SMALLEST - 4)
    return (
        f"{masthead.drawn(top=96 - masthead.height)}"
        f'<path d="M0 105h{COLUMN}" stroke="{INK}" stroke-width="4"/>'
        f'<path d="M0 112h{COLUMN}" stroke="{INK}" stroke-width="2"/>'
        f'<g letter-spacing="1.2">{text(kicker, 0, 152, size, OXBLOOD)}</g>'
    )


def _column(blocks: tuple[Block, ...]) -> str:
    """A card has one headline, which takes as much as it needs of the room that the other blocks leave."""
    room = BOTTOM - TOP - GAP * (len(blocks) - 1)
    left_over = room - sum(block.drawn().height for block in blocks if not isinstance(block, Headline))
    sections = [block.drawn(left_over) if isinstance(block, Headline) else block.drawn() for block in blocks]
    spare = room - sum(section.height for section in sections)
    top, parts = TOP, []
    for block, (markup, height) in zip(blocks, sections, strict=True):
        if isinstance(block, FOOT):
            top, spare = top + spare, 0
        parts.append(f'<g transform="translate(0 {top})">{markup}</g>')
        top += height + GAP
    return "".join(parts)


def _map(card: Card, plan: Plan, picture: str) -> str:
    vignette = Vignette(plan, MAP_WIDTH, MAP_HEIGHT, picture, foot=RIBBON_ROOM if card.ribbon else 0)
    return (
        f'<g transform="translate({MAP_LEFT} {MAP_TOP})">'
        f"{vignette.drawn(card.picked, card.faint, card.shows_holders)}"
        f"{_stamp(card.stamp)}{_ribbon(card.ribbon)}</g>"
        f"{_frame(MAP_LEFT, MAP_TOP, MAP_WIDTH, MAP_HEIGHT)}"
    )


def _frame(left: int, top: int, across: int, down: int) -> str:
    return (
        f'<g fill="none" stroke="{INK}">'
        f'<rect x="{left}" y="{top}" width="{across}" height="{down}" stroke-width="2"/>'
        f'<rect x="{left - 7}" y="{top - 7}" width="{across + 14}" height="{down + 14}" stroke-width="4"/></g>'
    )


def _stamp(word: str) -> str:
    if not word:
        return ""
    across = width(word.upper(), 110) + 60
    return (
        f'<g transform="translate({MAP_WIDTH // 2} {MAP_HEIGHT // 2}) rotate(-12)">'
        f'<rect x="{-across / 2:.0f}" y="-70" width="{across:.0f}" height="140" rx="8" '
        f'fill="{PAPER}" stroke="{OXBLOOD}" stroke-width="9"/>'
        f"{text(word.upper(), 0, 38, 110, OXBLOOD, 'middle')}</g>"
    )


def _ribbon(title: str) -> str:
    """A band with a notch in each end."""
    if not title:
        return ""
    words, size = one_line(title.upper(), MAP_WIDTH - 190, largest=54, smallest=SMALLEST)
    half = round(width(words, size) / 2 + len(words) + 50)
    return (
        f'<g transform="translate({MAP_WIDTH // 2} {MAP_HEIGHT - 56})" letter-spacing="2">'
        f'<path d="M{-half} -38H{half}l-26 38 26 38H{-half}l26-38z" fill="{OXBLOOD}" stroke="{PAPER}" stroke-width="3"/>'
        f"{text(words, 0, size * 0.34, size, PAPER, 'middle')}</g>"
    )
