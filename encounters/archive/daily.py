"""The daily backups that `serve` keeps in the data folder, on SQLite.

The day's is made before its games are played. So whatever changes later goes into one more file, `LATEST`.
A child process writes each one, so that it takes neither the server's memory nor its turn at the interpreter.
"""

import datetime as dt
import logging
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DatabaseError, connection
from django.utils import timezone

from campaign.models import Version
from campaign.outage import cause_of
from campaign.refusal import Refusal
from campaign.serving.child_command import write_in_a_child

KEPT = 7
FILE_NAME = "daily-%Y-%m-%d.zip"
LATEST = "latest.zip"
# The least time from one backup to the next of `LATEST`.
REFRESH_AFTER = dt.timedelta(minutes=10)
# The server answers its first pages before it starts one.
FIRST_PAUSE_SECONDS = 3
# Timers stop while a laptop sleeps, so the calendar is looked at often, and no wait is a long one.
PAUSE_SECONDS = 60
RETRY_AFTER = dt.timedelta(minutes=15)


class DailyBackup(NamedTuple):
    day: dt.date
    path: Path


class Failure(NamedTuple):
    at: dt.datetime
    cause: str


class _Written(NamedTuple):
    at: dt.datetime
    # Each campaign's key and version, as they stood just before.
    versions: list[tuple[int, int]]


class Schedule:
    """Makes each day's backup once, follows later changes, and remembers why the last try failed."""

    def __init__(self) -> None:
        # In memory, because the likeliest cause is a disk with no room to note it. A new server tries again at once.
        self.failure: Failure | None = None
        self._written: _Written | None = None

    def start(self) -> None:
        if is_offered():
            threading.Thread(target=self._run, name="daily backup", daemon=True).start()

    def _run(self) -> None:
        time.sleep(FIRST_PAUSE_SECONDS)
        while True:
            try:
                self.back_up_if_due()
            except Exception:
                logging.getLogger(__name__).exception("The daily backup failed")
                self.failure = Failure(timezone.now(), "The server's log has the cause.")
            finally:
                connection.close()
            time.sleep(PAUSE_SECONDS)

    def back_up_if_due(self) -> None:
        if self.failure and abs(timezone.now() - self.failure.at) < RETRY_AFTER:
            return
        try:
            self._back_up()
        except Refusal as refusal:
            self._fail(refusal.message)
        except DatabaseError as error:
            self._fail(cause_of(error))
        except OSError as error:
            self._fail(f"{error.filename or folder()} cannot be used: {error.strerror}.")
        else:
            self.failure = None

    def _back_up(self) -> None:
        now, written = timezone.now(), self._written
        versions = list(Version.objects.order_by("pk").values_list("pk", "pages"))
        # A site with nothing in it has nothing to lose, and its backups would push out those that do.
        if not (versions or User.objects.exists()):
            return
        todays = folder() / _today().strftime(FILE_NAME)
        if not todays.is_file():
            _write_the_days(todays)
        elif not written or (versions != written.versions and abs(now - written.at) >= REFRESH_AFTER):
            _write_in_a_child(folder() / LATEST)
        else:
            return
        self._written = _Written(now, versions)

    def _fail(self, cause: str) -> None:
        logging.getLogger(__name__).error("The daily backup failed. %s", cause)
        self.failure = Failure(timezone.now(), cause)


schedule = Schedule()


def is_offered() -> bool:
    return connection.vendor == "sqlite"


def folder() -> Path:
    return settings.DATA_FOLDER / "backups"


def kept() -> list[DailyBackup]:
    """The latest first. Any other file in the folder is left out, and so is one dated by a clock that ran ahead."""
    found = []
    with suppress(OSError):
        for path in folder().iterdir():
            with suppress(ValueError):
                found.append(DailyBackup(dt.datetime.strptime(path.name, FILE_NAME).date(), path))
    return sorted((backup for backup in found if backup.day <= _today()), reverse=True)


def _today() -> dt.date:
    return timezone.now().date()


def _write_the_days(path: Path) -> None:
    folder().mkdir(mode=0o700, exist_ok=True)
    _write_in_a_child(path)
    # It would now be older than the day's, which its name denies.
    (folder() / LATEST).unlink(missing_ok=True)
    # By count and not by age, so that a laptop which was shut for a month keeps what it had.
    for old in kept()[KEPT:]:
        old.path.unlink(missing_ok=True)


def _write_in_a_child(path: Path) -> None:
    write_in_a_child("backup", str(path))
