"""Answering a signed-in reader's reload with 304, without making the page again.

A page's ETag is a hash of all that it can depend on: the campaign's version, the reader, the time and the program.
A page that depends on anything else is given no such tag, and so is made every time.
"""

import hashlib
import re
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import django
from django.apps import apps
from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.db.models import Model
from django.http import HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.utils.crypto import salted_hmac

from campaign.models import Campaign, Membership, Version
from campaign.models.core import Part
from campaign.requests import CampaignRequest

# Some pages show today's date. Every time zone's midnight falls on a quarter of an hour.
QUARTER_HOUR = 900
PROJECT_FOLDERS = ("campaign", "territories", "encounters", "templates")


def _program_digest() -> str:
    """The same in every process of one release, and different after an upgrade."""
    digest = hashlib.sha256(django.__version__.encode())
    for folder in PROJECT_FOLDERS:
        for path in sorted((Path(__file__).parents[1] / folder).rglob("*")):
            if path.suffix in (".py", ".html", ".csv") and path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()


# Read as the code is loaded: the files may be replaced while this process still runs the old ones.
PROGRAM = _program_digest()


def quarter_hour() -> int:
    return int(time.time() // QUARTER_HOUR)


def unless_unchanged(request: CampaignRequest, make_page: Callable[[], HttpResponseBase]) -> HttpResponseBase:
    """304 if the reader's browser holds this page as it stands, and otherwise the page."""
    # While debugging, templates change without a restart.
    if not request.user.is_authenticated or _has_messages(request) or settings.DEBUG:
        return make_page()
    # Read the time before the page is made: a page may then be newer than its tag, but never older.
    now = quarter_hour()
    tag = _tag(request, now)
    if tag in request.headers.get("If-None-Match", ""):
        return HttpResponseNotModified(headers={"ETag": tag})
    watch = _TableWatch()
    with connection.execute_wrapper(watch):
        response = make_page()
    if _can_be_reused(request, response) and not watch.read_unversioned:
        # Making the page may have given the browser its first CSRF cookie, so the tag is worked out again.
        response["ETag"] = _tag(request, now)
    return response


def _tag(request: CampaignRequest, now: int) -> str:
    campaign, user, access = request.campaign, request.user, request.access
    depends_on = (
        (PROGRAM, settings.PUBLIC_URL, now),
        # Not `build_absolute_uri`, which leaves each address, however long, in a cache of urllib's.
        (request.scheme, request.get_host(), request.get_full_path(), request.headers.get("HX-Request")),
        (campaign.pk, campaign.created, campaign.version.pages),
        (user.pk, user.get_username(), user.is_staff, user.is_superuser, access.role, access.player_id),
        # The sign-out form holds a token that is good only with this CSRF cookie.
        (request.session.session_key, request.META.get("CSRF_COOKIE")),
    )
    return f'W/"{salted_hmac(__name__, ascii(depends_on), algorithm="sha256").hexdigest()[:32]}"'


def _has_messages(request: CampaignRequest) -> bool:
    """Whether any are waiting or have just been shown. Counting them does not use them up."""
    return bool(messages.get_messages(request))


def _can_be_reused(request: CampaignRequest, response: HttpResponseBase) -> bool:
    return (
        response.status_code == 200
        # A stream has yet to run its queries.
        and isinstance(response, HttpResponse)
        # A view that depends on something outside the database says so with `never_cache`.
        and "Cache-Control" not in response
        # With a key that had been spent, the form could not store the same thing again.
        and not request.shows_a_key
        and not _has_messages(request)
    )


class _TableWatch:
    """A wrapper for queries, which notes whether any reads what can change while the version stands still."""

    def __init__(self) -> None:
        self.read_unversioned = False

    def __call__(self, execute: Callable[..., object], sql: str, *arguments: Any) -> object:
        if _unversioned_tables().search(sql):
            self.read_unversioned = True
        return execute(sql, *arguments)


@cache
def _unversioned_tables() -> re.Pattern[str]:
    """Matches every table but those whose each write is known to raise `Version.pages`.

    Those are the tables of `Part`s, and of the models that an app names in its `versioned_models`.
    """
    versioned: set[type[Model]] = {Campaign, Version}
    versioned.update(model for model in apps.get_models() if issubclass(model, Part))
    for app in apps.get_app_configs():
        versioned.update(map(app.get_model, getattr(app, "versioned_models", ())))
    # Deleting an account takes its memberships with it, and some pages ask about those of other campaigns.
    versioned.remove(Membership)
    tables = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    tables -= {model._meta.db_table for model in versioned}
    return re.compile("|".join(sorted(tables)))
