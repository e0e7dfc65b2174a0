"""A campaign's card: who leads, or who won, beside the whole map."""

from collections.abc import Sequence

from campaign.dates import spoken
from campaign.link_previews import LinkPreview
from campaign.refusal import counted, listed
from campaign.templatetags.campaign_tags import percent
from encounters.ledger import state
from encounters.presenters.cards.blocks import Block, Headline, Note, Ranked, Table
from encounters.presenters.cards.card import Card, board_paints
from encounters.presenters.moment import Moment
from encounters.presenters.paints import tints_of
from encounters.presenters.standings import Standing, standings

LEADERS = 4


def campaign_card(moment: Moment) -> Card:
    campaign, rows = moment.cast.campaign, standings(moment)
    tints = tints_of(moment, "master")
    leaders = tuple(Ranked(row.rank, tints[row.master.pk], percent(row.control)) for row in rows[:LEADERS])
    blocks: tuple[Block, ...] = (Headline(_headline(moment, rows)),)
    if any(row.held for row in rows):
        blocks += (Table(leaders),)
    else:
        blocks += (Note(_size(moment), height=76),)
    return Card(campaign.name, _kicker(moment, rows), blocks, board_paints(moment), shows_holders=True)


def campaign_preview(today: Moment, rows: Sequence[Standing]) -> LinkPreview:
    """`rows` are today's standings."""
    campaign = today.cast.campaign
    headline = _headline(today, rows)
    return LinkPreview(
        title=campaign.name,
        description=f"{headline}. {campaign.description or _size(today)}",
        card=campaign.url("campaign-png"),
        alt=f"{headline}: the map of {campaign}, and the top of its standings.",
    )


def _games(rows: Sequence[Standing]) -> int:
    return sum(row.played for row in rows) // 2


def _headline(moment: Moment, rows: Sequence[Standing]) -> str:
    if not _games(rows):
        return "The lines are drawn" if any(row.held for row in rows) else "The land lies unclaimed"
    first = [row.master.name for row in rows if row.rank == 1]
    if len(first) == 1:
        return f"{first[0]} {'led' if moment.is_past else 'leads'}"
    who = listed(first) if len(first) == 2 else f"{len(first)} Masters"
    return f"{who} {'shared' if moment.is_past else 'share'} the lead"


def _kicker(moment: Moment, rows: Sequence[Standing]) -> str:
    last = moment.so_far(state.games(moment.cast.campaign)).last()
    if not last:
        return "A Malifaux campaign"
    return f"{counted(_games(rows), 'game')} · {spoken(last.date)}"


def _size(moment: Moment) -> str:
    masters, land = len(moment.cast.masters), len(moment.board.holdings)
    if not masters or not land:
        return "The map and the standings are to come."
    return f"{counted(masters, 'Master')}, and {counted(land, 'territory', 'territories')} to fight over."
