"""A Master's card: their rank, record and form, beside their realm."""

from campaign.link_previews import LinkPreview
from campaign.refusal import counted
from campaign.templatetags.campaign_tags import percent
from encounters.presenters.cards.blocks import Block, Figure, Figures, Form, Headline, Note
from encounters.presenters.cards.card import Card
from encounters.presenters.cards.wording import printed
from encounters.presenters.moment import Moment
from encounters.presenters.places import ordinal
from encounters.presenters.small_map import plain_paint
from encounters.presenters.standings import Held, Standing
from encounters.presenters.track_record import TrackRecord


def master_card(today: Moment, standing: Standing) -> Card:
    """It shows nobody else's land, so most games leave it as it was."""
    cast, board, master = today.cast, today.board, standing.master
    blocks: list[Block] = [Headline(printed(master), largest=88)]
    if master.played_by:
        blocks.append(Note(f"Played by {printed(master.played_by)}"))
    blocks.append(Figures((Figure(ordinal(standing.rank), "rank"), *figures_of(standing))))
    if standing.played:
        blocks.append(Form("".join(result.letter for result in TrackRecord(cast, master).form)))
    realm = tuple(
        plain_paint(Held(cast.territories[number], master, board.holdings[number].salted))
        for number in sorted(board.land_of(master.pk))
    )
    kicker = " · ".join(
        filter(None, ["Retired" if master.retired_on else "", _land(standing), standing.faction])
    )
    return Card(cast.campaign.name, kicker, tuple(blocks), realm)


def master_preview(today: Moment, standing: Standing) -> LinkPreview:
    campaign, master = today.cast.campaign, standing.master
    words = (
        f"{ordinal(standing.rank)} in {campaign}. {_land(standing)}, and {percent(standing.control)} control."
    )
    if standing.played:
        words += f" Won {standing.won}, drew {standing.drawn} and lost {standing.lost}."
    return LinkPreview(
        title=master.label,
        description=f"Retired. {words}" if master.retired_on else words,
        card=campaign.url("master-png", master.number),
        alt=f"{master}'s rank and results, beside their land on the map of {campaign}.",
    )


def figures_of(standing: Standing) -> tuple[Figure, ...]:
    control = Figure(percent(standing.control), "control")
    results = Figure(f"{standing.won}–{standing.drawn}–{standing.lost}", "won, drew, lost")
    return (control, results) if standing.played else (control,)


def _land(standing: Standing) -> str:
    return counted(standing.held, "territory", "territories") if standing.held else "Landless"
