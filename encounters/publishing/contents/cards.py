"""Which cards a published site has, and the version of each."""

import hashlib
from collections.abc import Iterator

from campaign import reloads
from campaign.digests import digest
from encounters.presenters.cards.campaigns import campaign_card
from encounters.presenters.cards.card import Card
from encounters.presenters.cards.games import game_card
from encounters.presenters.cards.masters import master_card
from encounters.presenters.moment import Moment
from encounters.presenters.receipts import receipts
from encounters.presenters.standings import standings
from territories.maps import picture, store

# Only this many games, and this many recaps, have a card. An older page's link shows the campaign's.
LATEST = 10
VERSION_LENGTH = 12


def card_versions(today: Moment) -> dict[str, str]:
    """By each card's path on the server. A version changes only with the card, the map or the release."""
    campaign = today.cast.campaign
    background = hashlib.sha256(picture.stored_bytes(campaign)).hexdigest()
    shared = digest(reloads.PROGRAM, store.plan_of(campaign), background)
    return {path: digest(shared, card)[:VERSION_LENGTH] for path, card in _cards(today)}


def _cards(today: Moment) -> Iterator[tuple[str, Card]]:
    cast, campaign = today.cast, today.cast.campaign
    yield campaign.url("campaign-card"), campaign_card(today)
    for standing in standings(today):
        yield campaign.url("master-card", standing.master.number), master_card(today, standing)
    for receipt in receipts(cast, campaign.entries.games().reverse()[:LATEST], today):
        yield campaign.url("encounter-card", receipt.entry.number), game_card(receipt)
