"""What one publication knows about its campaign."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.template.loader import render_to_string

from campaign.access import Access
from campaign.models import Campaign
from campaign.published import PublishedRequest
from encounters.presenters.map_steps import MapStep, map_steps
from encounters.presenters.moment import Moment
from encounters.publishing.contents.cards import SiteCards
from encounters.publishing.contents.fingerprints import Fingerprints
from encounters.publishing.contents.unconfirmed import unconfirmed_players


class PageRequest(PublishedRequest):
    # The same for every page of a publication, so that the roster and the map are read once.
    today: Moment


@dataclass
class Reading:
    """A campaign as it stood at one instant. Each part is read once, when first asked for."""

    campaign: Campaign
    # The site's public address, ending in "/". Empty if it is not known.
    url: str
    at: dt.datetime

    @cached_property
    def today(self) -> Moment:
        """Its cast has only the players whom the site may name."""
        today = Moment.today(self.campaign)
        for pk in unconfirmed_players(self.campaign):
            del today.cast.players[pk]
        return today

    @cached_property
    def map_steps(self) -> list[MapStep]:
        return list(map_steps(self.today))

    @cached_property
    def cards(self) -> SiteCards:
        """A site that does not know its address has no link to preview, and so has none."""
        return SiteCards(self.today if self.url else None)

    @cached_property
    def fingerprints(self) -> Fingerprints:
        # An empty page is drawn, so that whatever the header and footer depend on is covered without being listed.
        request = self.request(self.campaign.url("rules"), str, self.at)
        return Fingerprints(self.today, frame=(self.url, render_to_string("base.html", request=request)))

    def request(self, address: str, locate: Callable[[str], str], at: dt.datetime) -> PageRequest:
        """A signed-out visitor's, for one of the campaign's addresses. `at` is given as the time of publication."""
        request = PageRequest(address, self.url, locate, at)
        request.campaign, request.access, request.today = self.campaign, Access(), self.today
        request.cards = self.cards.versions
        return request
