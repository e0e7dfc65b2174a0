"""Telling a page of the published site, which is a file, from a page that the server sends."""

import datetime as dt
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, QueryDict

if TYPE_CHECKING:
    from campaign.access import Access
    from campaign.models import Campaign


class PublishedRequest(HttpRequest):
    """What a view is handed when its page is to become a file. Its reader is always signed out.

    Only `encounters.publishing` makes one, and calls the view itself. So nothing that arrives over HTTP
    can be one, and no middleware sees it: the page cache neither answers it nor keeps its answer.
    """

    campaign: "Campaign"
    access: "Access"

    def __init__(self, address: str, site_url: str, locate: Callable[[str], str], at: dt.datetime) -> None:
        """`locate` turns an address on the server into its file's, which is whole if there is a `site_url`."""
        super().__init__()
        parts = urlsplit(address)
        self.method = "GET"
        self.path = self.path_info = parts.path
        self.GET = QueryDict(parts.query)
        self.user = AnonymousUser()
        self.shows_a_key = False
        self.site_url = site_url
        self.locate = locate
        # The version of each card that the site has, by its path on the server.
        self.cards: Mapping[str, str] = {}
        # Only the overview may show it. Any other page would then change at every publication.
        self.published_at = at
        self._address = address

    @property
    def public_address(self) -> str:
        return self.locate(self._address)


def is_published(request: HttpRequest) -> bool:
    """Whether the page is for the published site. Templates see this as `published`."""
    return isinstance(request, PublishedRequest)
