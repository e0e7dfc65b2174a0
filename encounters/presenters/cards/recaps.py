"""A recap's card: its headline and results, beside the map with that day's changes picked out."""

from campaign.dates import spoken
from campaign.link_previews import LinkPreview
from campaign.refusal import counted
from encounters.presenters.cards.blocks import Block, Headline, Note, Results, Scoreline
from encounters.presenters.cards.card import Card, picked_out
from encounters.presenters.cards.wording import told
from encounters.presenters.moment import Moment
from encounters.presenters.recaps import Recap
from encounters.presenters.receipts import Receipt
from encounters.presenters.sentence import Score
from encounters.presenters.small_map import plain_tint

MOST_RESULTS = 4


def recap_card(recap: Recap) -> Card:
    cast, games = recap.events.cast, recap.games
    listed = games if len(games) <= MOST_RESULTS else games[: MOST_RESULTS - 1]
    blocks: list[Block] = [
        Headline(told(recap.headline), largest=80),
        Results(tuple(map(_scoreline, listed))),
    ]
    if unlisted := len(games) - len(listed):
        blocks.append(Note(f"And {counted(unlisted, 'more game')}", largest=28))
    changed = {change.territory.number for change in recap.land}
    return Card(
        cast.campaign.name,
        f"{recap.day:%A} {spoken(recap.day)}",
        tuple(blocks),
        *picked_out(Moment.as_of(cast, recap.day), changed),
    )


def recap_preview(recap: Recap) -> LinkPreview:
    campaign = recap.events.cast.campaign
    results = "; ".join(str(_scoreline(game)) for game in recap.results)
    return LinkPreview(
        title=str(recap.headline),
        description=f"{spoken(recap.day)}: {recap.summary}. {results}.",
        card=campaign.url("recap-png", recap.day.isoformat()),
        alt=f"{recap.headline}: the day's results, beside the map of {campaign}.",
    )


def _scoreline(game: Receipt) -> Scoreline:
    """The winner comes first. A conceded game has no score, since that may favour the loser."""
    first, second = game.winner_first
    score = "beat" if game.entry.conceded else str(Score(first.vp, second.vp))
    return Scoreline(plain_tint(first.master), score, plain_tint(second.master))
