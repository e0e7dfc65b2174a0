"""Answering a visitor from memory, for as long as the campaign has not changed.

Each request reads the campaign's version from the database, so a write by any process is seen at
once. Only what an anonymous visitor was shown is kept, and only such visitors are shown it. Making a
campaign private moves its version on, like any other change.
"""

import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified

IN_A_CAMPAIGN = re.compile(r"/c/([-\w]{1,50})/", re.ASCII)
MOST_BYTES = 24 * 1024**2
# Some pages show today's date. Every time zone's midnight falls on a quarter of an hour.
QUARTER_HOUR = 900
# Plain SQL: building this query through the ORM would cost more than all the rest of a cached answer.
STAMP = (
    "SELECT c.id, c.created, v.pages FROM campaign_campaign c JOIN campaign_version "
    "v ON v.campaign_id = c.id WHERE c.slug = %s"
)


class Kept(NamedTuple):
    stamp: Any
    headers: dict[str, str]
    body: bytes
    size: int


class PageCache:
    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        self.get_response = get_response
        self.pages: OrderedDict[Any, Kept] = OrderedDict()
        self.size = 0
        self.lock = threading.Lock()

    def __call__(self, request: HttpRequest) -> Any:
        meta = request.META
        found = IN_A_CAMPAIGN.match(request.path) if request.method == "GET" else None
        personal = any(
            f"{name}=" in meta.get("HTTP_COOKIE", "")
            for name in (settings.SESSION_COOKIE_NAME, CookieStorage.cookie_name)
        )
        # Read before the page is made: a page may then be newer than its stamp, but never older.
        if not found or personal or not (stamp := _stamp(found[1])):
            return self.get_response(request)
        key = (
            request.scheme,
            meta.get("HTTP_HOST"),
            request.path,
            meta.get("QUERY_STRING"),
            "gzip" in meta.get("HTTP_ACCEPT_ENCODING", ""),
        )
        with self.lock:
            if kept := self.pages.get(key):
                self.pages.move_to_end(key)
        if kept and kept.stamp == stamp:
            if kept.headers["ETag"] in meta.get("HTTP_IF_NONE_MATCH", ""):
                return HttpResponseNotModified(
                    headers={name: kept.headers[name] for name in ("ETag", "Cache-Control", "Vary")}
                )
            return HttpResponse(kept.body, headers=kept.headers)
        response = self.get_response(request)
        if (
            response.status_code == 200
            and getattr(response, "same_for_every_visitor", False)
            and not response.cookies
            and "ETag" in response
        ):
            self.keep(
                key,
                Kept(
                    stamp,
                    dict(response.headers),
                    response.content,
                    len(response.content) + len(repr(key)) + 2000,
                ),
            )
        return response

    def keep(self, key: Any, page: Kept) -> None:
        if page.size > MOST_BYTES / 4:
            return
        with self.lock:
            replaced = self.pages.pop(key, None)
            self.pages[key] = page
            self.size += page.size - (replaced.size if replaced else 0)
            while self.size > MOST_BYTES:
                self.size -= self.pages.popitem(last=False)[1].size


def _stamp(slug: str) -> Any:
    try:
        with connection.cursor() as cursor:
            cursor.execute(STAMP, [slug])
            row = cursor.fetchone()
    except DatabaseError:
        return None  # The view meets the same fault, and it is told from there.
    return row and (row, time.time() // QUARTER_HOUR)
