"""Answering a visitor from memory, for as long as the campaign has not changed.

Each request reads the campaign's version from the database, so a write by any process is seen at
once. Only what an anonymous visitor was shown is kept, and only such visitors are shown it. Making a
campaign private moves its version on, like any other change.
"""

import datetime as dt
import re
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotModified

from campaign.reloads import quarter_hour

IN_A_CAMPAIGN = re.compile(r"/c/([-\w]{1,50})/", re.ASCII)
MOST_BYTES = 24 * 1024**2
# About what a kept page's headers and bookkeeping add to its size.
OVERHEAD_BYTES = 2000
# Plain SQL: building this query through the ORM would cost more than all the rest of a cached answer.
STAMP_QUERY = (
    "SELECT c.id, c.created, v.pages FROM campaign_campaign c "
    "JOIN campaign_version v ON v.campaign_id = c.id WHERE c.slug = %s"
)


class Stamp(NamedTuple):
    """All that a campaign's pages depend on. A kept page is good for as long as its stamp is current."""

    # With `created`, this tells a campaign from a deleted one that had the same slug and id.
    campaign_id: int
    created: dt.datetime
    pages_version: int
    quarter_hour: int


class PageKey(NamedTuple):
    """All in a request that an anonymous visitor's page depends on."""

    scheme: str | None
    host: str | None
    path: str
    query: str | None
    accepts_gzip: bool

    @classmethod
    def of(cls, request: HttpRequest) -> "PageKey":
        meta = request.META
        accepts_gzip = "gzip" in meta.get("HTTP_ACCEPT_ENCODING", "")
        return cls(
            request.scheme, meta.get("HTTP_HOST"), request.path, meta.get("QUERY_STRING"), accepts_gzip
        )


class KeptPage(NamedTuple):
    stamp: Stamp
    headers: dict[str, str]
    body: bytes
    size: int

    def response_to(self, request: HttpRequest) -> HttpResponse:
        if self.headers["ETag"] in request.META.get("HTTP_IF_NONE_MATCH", ""):
            headers = {name: self.headers[name] for name in ("ETag", "Cache-Control", "Vary")}
            return HttpResponseNotModified(headers=headers)
        return HttpResponse(self.body, headers=self.headers)


class PageCache:
    """Middleware that keeps the most recently used pages, up to `MOST_BYTES` in all."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.pages: OrderedDict[PageKey, KeptPage] = OrderedDict()
        self.size = 0
        self.lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        slug = _cacheable_campaign(request)
        # Read the stamp before the page is made: a page may then be newer than its stamp, but never older.
        stamp = _current_stamp(slug) if slug else None
        if not stamp:
            return self.get_response(request)
        key = PageKey.of(request)
        kept = self.find(key)
        if kept and kept.stamp == stamp:
            return kept.response_to(request)
        response = self.get_response(request)
        if isinstance(response, HttpResponse) and _can_be_shared(response):
            size = len(response.content) + len(repr(key)) + OVERHEAD_BYTES
            self.keep(key, KeptPage(stamp, dict(response.headers), response.content, size))
        return response

    def find(self, key: PageKey) -> KeptPage | None:
        with self.lock:
            if page := self.pages.get(key):
                self.pages.move_to_end(key)
        return page

    def keep(self, key: PageKey, page: KeptPage) -> None:
        if page.size > MOST_BYTES / 4:
            return
        with self.lock:
            if replaced := self.pages.pop(key, None):
                self.size -= replaced.size
            self.pages[key] = page
            self.size += page.size
            while self.size > MOST_BYTES:
                _, oldest = self.pages.popitem(last=False)
                self.size -= oldest.size


def _cacheable_campaign(request: HttpRequest) -> str | None:
    """The campaign's slug, if this is a GET of one of its pages by someone with no session or messages."""
    cookies = request.META.get("HTTP_COOKIE", "")
    is_personal = any(
        f"{name}=" in cookies for name in (settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name)
    )
    if request.method != "GET" or is_personal:
        return None
    found = IN_A_CAMPAIGN.match(request.path)
    return found[1] if found else None


def _can_be_shared(response: HttpResponse) -> bool:
    return (
        response.status_code == 200
        and getattr(response, "same_for_every_visitor", False)
        and not response.cookies
        and "ETag" in response
        # An uploaded picture is quickly read again, and a few dozen of them would push out every page.
        and response.get("Content-Type") != "image/jpeg"
    )


def _current_stamp(slug: str) -> Stamp | None:
    try:
        with connection.cursor() as cursor:
            cursor.execute(STAMP_QUERY, [slug])
            row = cursor.fetchone()
    except DatabaseError:
        return None  # The view will meet the same fault, and report it.
    if not row:
        return None
    campaign_id, created, pages_version = row
    return Stamp(campaign_id, created, pages_version, quarter_hour())
