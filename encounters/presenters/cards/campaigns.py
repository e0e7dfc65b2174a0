"""A campaign's card: who leads, or who won, beside the whole map."""

from collections.abc import Sequence

from campaign.dates import spoken
from campaign.link_previews import LinkPreview
from campaign.refusal import counted, listed
from campaign.templatetags.campaign_tags import percent
from encounters.ledger import state
from encounters.presenters.cards.blocks import Block, Figures, Headline, Note, Ranked, Table
from encounters.presenters.cards.card import Card, board_paints, picked_out
from encounters.presenters.cards.masters import figures_of
from encounters.presenters.ending import Ending
from encounters.presenters.moment import Moment
from encounters.presenters.paints import tints_of
from encounters.presenters.standings import Standing, standings
from territories.maps.inks import INK, OXBLOOD

LEADERS = 4


def campaign_card(moment: Moment) -> Card:
    campaign, rows = moment.cast.campaign, standings(moment)
    ending = Ending(moment, rows)
    if _has_champion(ending):
        return _champions_card(ending, _kicker(moment, rows))
    tints = tints_of(moment, "master")
    leaders = tuple(Ranked(row.rank, tints[row.master.pk], percent(row.control)) for row in rows[:LEADERS])
    under = Table(leaders) if any(row.held for row in rows) else Note(_size(moment), height=76)
    blocks = (Headline(_headline(ending, rows)), under)
    return Card(campaign.name, _kicker(moment, rows), blocks, board_paints(moment), shows_holders=True)


def campaign_preview(today: Moment, rows: list[Standing], ending: Ending | None = None) -> LinkPreview:
    """`rows` are today's standings. Giving the `ending` saves working it out again."""
    campaign, ending = today.cast.campaign, ending or Ending(today, rows)
    headline = _headline(ending, rows)
    more = ending.verdict if _has_champion(ending) else campaign.description or _size(today)
    return LinkPreview(
        title=campaign.name,
        description=f"{headline}. {more}",
        card=campaign.url("campaign-png"),
        alt=f"{headline}, beside the map of {campaign}.",
    )


def _is_over(ending: Ending) -> bool:
    return not ending.today.is_past and ending.is_over


def _has_champion(ending: Ending) -> bool:
    return _is_over(ending) and bool(ending.champions)


def _champions_card(ending: Ending, kicker: str) -> Card:
    """Their land is picked out on the last map."""
    masters = [champion.standing.master for champion in ending.champions]
    blocks: list[Block] = [Headline(listed([master.name for master in masters]), largest=96, fill=OXBLOOD)]
    if players := list(dict.fromkeys(each.player.name for each in ending.champions if each.player)):
        blocks.append(Note(f"Played by {listed(players)}", fill=INK))
    if len(masters) == 1:
        blocks.append(Figures(figures_of(ending.champions[0].standing)))
    blocks.append(Note(str(ending.verdict), height=74))
    realm = {number for master in masters for number in ending.today.board.land_of(master.pk)}
    picked, faint = picked_out(ending.today, realm)
    return Card(ending.campaign.name, kicker, tuple(blocks), picked, faint, ribbon=ending.title)


def _games(rows: Sequence[Standing]) -> int:
    return sum(row.played for row in rows) // 2


def _headline(ending: Ending, rows: Sequence[Standing]) -> str:
    moment = ending.today
    if _has_champion(ending):
        names = [
            f"{each.standing.master} ({each.player})" if each.player else each.standing.master.name
            for each in ending.champions
        ]
        return f"{ending.title}: {listed(names)}"
    if _is_over(ending):
        return "It ended with no champion"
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
