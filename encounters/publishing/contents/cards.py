"""Which cards a published site has, and drawing them while its pages are being made."""

import hashlib
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property

from campaign import reloads
from campaign.digests import digest
from campaign.drawing import process
from campaign.refusal import Refusal
from encounters.presenters.cards.campaigns import campaign_card
from encounters.presenters.cards.card import Card
from encounters.presenters.cards.drawing import MAP_HEIGHT, as_drawing
from encounters.presenters.cards.games import game_card
from encounters.presenters.cards.masters import master_card
from encounters.presenters.cards.recaps import recap_card
from encounters.presenters.moment import Moment
from encounters.presenters.recaps import days_played, recap_of
from encounters.presenters.receipts import receipts
from encounters.presenters.standings import standings
from territories.geometry.plan_format import Plan
from territories.maps import picture, store

# Only this many games, and this many recaps, have a card. An older page's link shows the campaign's.
LATEST = 10
VERSION_LENGTH = 12


class SiteCards:
    """Each card is known by its path on the server. Call `close` when the site is closed."""

    def __init__(self, today: Moment | None = None) -> None:
        """Without a campaign to read, there are none."""
        self._cards = dict(_chosen(today)) if today else {}
        self._plan = store.plan_of(today.cast.campaign) if today else Plan()
        self._picture = picture.stored_bytes(today.cast.campaign) if today else b""
        shared = digest(reloads.PROGRAM, self._plan, hashlib.sha256(self._picture).digest())
        # A version changes only with the card, the map's shapes or the release.
        self.versions = {path: digest(shared, card)[:VERSION_LENGTH] for path, card in self._cards.items()}
        # Its one thread reads no database, and mostly waits for a child process.
        self._drawer = ThreadPoolExecutor(max_workers=1)
        self._begun: dict[str, Future[bytes]] = {}

    def begin(self, path: str) -> None:
        """Has the card drawn in the background, after those that were begun before it."""
        if path not in self._begun:
            self._begun[path] = self._drawer.submit(self._draw, self._cards[path])

    def png(self, path: str) -> bytes:
        self.begin(path)
        try:
            return self._begun.pop(path).result()
        except process.NotDrawn as reason:
            raise Refusal("not-published", f"{path} could not be made. {reason} Try again.") from reason

    def close(self) -> None:
        self._drawer.shutdown(cancel_futures=True)

    def _draw(self, card: Card) -> bytes:
        return process.draw(as_drawing(card, self._plan, self._small_picture))

    @cached_property
    def _small_picture(self) -> str:
        return picture.embedded_small(self._picture, MAP_HEIGHT) if self._picture else ""


def _chosen(today: Moment) -> Iterator[tuple[str, Card]]:
    cast, campaign = today.cast, today.cast.campaign
    yield campaign.url("campaign-png"), campaign_card(today)
    for standing in standings(today):
        yield campaign.url("master-png", standing.master.number), master_card(today, standing)
    for receipt in receipts(cast, campaign.entries.games().reverse()[:LATEST], today):
        yield campaign.url("encounter-png", receipt.entry.number), game_card(receipt)
    for day in days_played(campaign, most=LATEST):
        if recap := recap_of(campaign, day, today):
            yield campaign.url("recap-png", day.isoformat()), recap_card(recap)
