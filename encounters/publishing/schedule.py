"""When `serve` republishes.

It watches each campaign's version, so it sees a change by any process and adds nothing to a writer's work.
A child process does the publishing.
"""

import datetime as dt
import logging
import threading
import time
from typing import NamedTuple

from django.db import close_old_connections
from django.utils import timezone

from campaign.models import KeptFolder
from campaign.refusal import Refusal
from campaign.serving.child_command import write_in_a_child
from encounters.publishing.republish import kept_folders, note

# Between looks. Changes that come closer together than this are published as one.
PAUSE_SECONDS = 3
# They are not held longer than this, however often they come.
LONGEST_HOLD = dt.timedelta(minutes=1)
RETRY_AFTER = dt.timedelta(minutes=5)


class _Held(NamedTuple):
    edition: str
    since: dt.datetime


class Schedule:
    def __init__(self) -> None:
        self._held: dict[int, _Held] = {}
        # Each is published once by a new server, which may be a new release with other pages.
        self._begun: set[int] = set()

    def start(self) -> None:
        threading.Thread(target=self._run, name="republishing", daemon=True).start()

    def _run(self) -> None:
        while True:
            time.sleep(PAUSE_SECONDS)
            try:
                close_old_connections()
                self.republish_what_is_due()
            except Exception:
                # The database may be restarting, or too full to note a failure.
                logging.getLogger(__name__).exception("Republishing failed")
                time.sleep(20 * PAUSE_SECONDS)

    def republish_what_is_due(self) -> None:
        for kept in kept_folders():
            edition = KeptFolder.edition_of(kept.campaign)
            if self._is_due(kept, edition):
                self._begun.add(kept.pk)
                self._held.pop(kept.pk, None)
                _republish_in_a_child(kept, edition)

    def _is_due(self, kept: KeptFolder, edition: str) -> bool:
        now = timezone.now()
        if kept.pk not in self._begun:
            return True
        if edition == kept.tried:
            return bool(kept.failed_at and abs(now - kept.failed_at) >= RETRY_AFTER)
        held = self._held.get(kept.pk, _Held("", now))
        self._held[kept.pk] = held._replace(edition=edition)
        return edition == held.edition or abs(now - held.since) >= LONGEST_HOLD


def _republish_in_a_child(kept: KeptFolder, edition: str) -> None:
    started = timezone.now()
    try:
        write_in_a_child("republish", "--", kept.campaign.slug)
    except Refusal as refusal:
        logging.getLogger(__name__).error("%s was not republished. %s", kept.campaign.slug, refusal.message)
        # A child that was killed, or met a fault, has noted nothing.
        if kept_folders().filter(pk=kept.pk).exclude(failed_at__gte=started).exists():
            note(kept, edition, refusal)
