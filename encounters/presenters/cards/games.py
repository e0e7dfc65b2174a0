"""A game's card: the score and what it did, beside the map just after it with the stakes picked out."""

from campaign.dates import spoken
from campaign.link_previews import LinkPreview
from encounters.presenters.cards.blocks import Contender, Headline
from encounters.presenters.cards.card import Card, picked_out
from encounters.presenters.cards.wording import told
from encounters.presenters.moment import Moment
from encounters.presenters.paints import tints_of
from encounters.presenters.receipts import Party, Receipt
from encounters.presenters.sentence import Score


def game_card(receipt: Receipt) -> Card:
    cast, entry = receipt.cast, receipt.entry
    after = Moment.after(cast, entry)
    tints = tints_of(after, "master")
    sides = [
        Contender(tints[side.master.pk], _byline(receipt, side), side.vp, side.won and not entry.void)
        for side in receipt.winner_first
    ]
    stakes = set() if entry.void else {side.stake.number for side in receipt.sides if side.stake}
    return Card(
        cast.campaign.name,
        f"{entry} · {spoken(entry.date)}",
        (*sides, Headline(" ".join(map(told, receipt.outcomes)), largest=44)),
        *picked_out(after, stakes),
        stamp="Void" if entry.void else "",
    )


def game_preview(receipt: Receipt) -> LinkPreview:
    campaign, entry = receipt.cast.campaign, receipt.entry
    first, second = receipt.winner_first
    result = f"{first.master} {Score(first.vp, second.vp)} {second.master}"
    if entry.conceded:
        result += " (conceded)"
    if entry.void:
        result = f"Void: {result}"
    return LinkPreview(
        title=result,
        description=f"Game {entry.number}, {spoken(entry.date)}. {receipt.text()}",
        card=campaign.url("encounter-png", entry.number),
        alt=f"{result}, beside the map of {campaign}.",
    )


def _byline(receipt: Receipt, side: Party) -> str:
    """A concession comes before the name, so that it is never the part that is cut short."""
    return f"Conceded by {side.player}" if receipt.entry.conceded == side.letter else side.player.name
