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
from encounters.presenters.cards.wording import printed, told
from encounters.presenters.ending import Ending
from encounters.presenters.moment import Moment
from encounters.presenters.paints import tints_of
from encounters.presenters.sentence import Sentence
from encounters.presenters.standings import Standing, standings
from territories.maps.inks import INK, OXBLOOD

LEADERS = 4


def campaign_card(moment: Moment) -> Card:
    campaign, rows = moment.cast.campaign, standings(moment)
    ending = Ending(moment, rows)
    if _has_champion(ending):
        return _champions_card(ending)
    tints = tints_of(moment, "master")
    leaders = tuple(Ranked(row.rank, tints[row.master.pk], percent(row.control)) for row in rows[:LEADERS])
    under = Table(leaders) if any(row.held for row in rows) else Note(_size(moment), height=80)
    blocks = (Headline(told(_headline(ending, rows))), under)
    return Card(
        campaign.name, _kicker(moment, ending.games), blocks, board_paints(moment), shows_holders=True
    )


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


def _champions_card(ending: Ending) -> Card:
    """Their land is picked out on the last map."""
    masters = [champion.standing.master for champion in ending.champions]
    blocks: list[Block] = [
        Headline(
            printed(masters[0]) if len(masters) == 1 else told(Sentence.listing(masters)),
            largest=96,
            fill=OXBLOOD,
        )
    ]
    if players := list(dict.fromkeys(printed(each.player) for each in ending.champions if each.player)):
        blocks.append(Note(f"Played by {listed(players)}", fill=INK))
    if len(masters) == 1:
        blocks.append(Figures(figures_of(ending.champions[0].standing)))
    blocks.append(Note(told(ending.verdict), height=64, largest=28))
    realm = {number for master in masters for number in ending.today.board.land_of(master.pk)}
    kicker = f"{ending.title} after {counted(ending.games, 'game')}" if ending.games else ending.title
    picked, faint = picked_out(ending.today, realm)
    return Card(ending.campaign.name, kicker, tuple(blocks), picked, faint, ribbon=ending.title)


def _headline(ending: Ending, rows: Sequence[Standing]) -> Sentence:
    if _has_champion(ending):
        champions = [
            Sentence("{} ({})" if each.player else "{}", each.standing.master, each.player)
            for each in ending.champions
        ]
        return Sentence("{}: {}", ending.title, Sentence.listing(champions))
    if _is_over(ending):
        return Sentence("It ended with no champion")
    if not ending.games:
        return Sentence("The lines are drawn" if any(row.held for row in rows) else "The land lies unclaimed")
    first, is_past = [row.master for row in rows if row.rank == 1], ending.today.is_past
    if len(first) == 1:
        return Sentence("{} led" if is_past else "{} leads", *first)
    who = Sentence.listing(first) if len(first) == 2 else f"{len(first)} Masters"
    return Sentence("{} shared the lead" if is_past else "{} share the lead", who)


def _kicker(moment: Moment, games: int) -> str:
    last = moment.so_far(state.games(moment.cast.campaign)).last()
    if not last:
        return "A Malifaux campaign"
    return f"{counted(games, 'game')} · {spoken(last.date)}"


def _size(moment: Moment) -> str:
    masters, land = len(moment.cast.masters), len(moment.board.holdings)
    if not masters or not land:
        return "The map and the standings are to come."
    return f"{counted(masters, 'Master')}, and {counted(land, 'territory', 'territories')} to fight over."
