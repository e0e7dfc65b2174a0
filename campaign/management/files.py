"""The whole files that commands read and write. `-` is standard input or output."""

import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.db import connection

from campaign import limits
from campaign.refusal import Refusal

DRAFT_PREFIX, DRAFT_ENDING = ".salted-earth-", ".partial"
# A draft that nothing has written to for this long was left by a process that was killed.
ABANDONED_SECONDS = 3600
# Output up to this size needs no temporary file, whose disk may be the one that is full.
IN_MEMORY_BYTES = 64 * 1024**2


@contextmanager
def written(path: str) -> Iterator[IO[bytes]]:
    """Readable by its owner alone, and put in place only when whole: last night's copy survives a failure.

    The block may read back what it has written.
    """
    if path == "-":
        with tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES) as file:
            yield file
            file.seek(0)
            shutil.copyfileobj(file, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        return
    target = Path(path)
    _check_target(target)
    try:
        with tidy_if_stopped("Stopped. Nothing was written."), _draft_of(target) as draft:
            yield draft
    except OSError as error:
        raise Refusal(
            "cannot-write", f"{target} could not be written: {error.strerror}. Nothing there was changed."
        ) from error


def _check_target(target: Path) -> None:
    if not target.parent.is_dir():
        raise Refusal("not-found", f"There is no folder {target.parent} to write {target.name} in.")
    if target.exists() and not target.is_file():
        raise Refusal("cannot-write", f"{target} is a folder or a device. Give the name of a file to write.")
    if target.resolve() == Path(connection.settings_dict["NAME"]).resolve():
        raise Refusal("cannot-write", f"{target} is the database itself. Give the name of another file.")


@contextmanager
def _draft_of(target: Path) -> Iterator[IO[bytes]]:
    """A hidden file beside the target, which takes its place if the block ends well, and is otherwise deleted."""
    _delete_abandoned_drafts(target.parent)
    descriptor, name = tempfile.mkstemp(DRAFT_ENDING, DRAFT_PREFIX, target.parent)
    try:
        with os.fdopen(descriptor, "w+b") as draft:
            yield draft
            draft.flush()
            os.fsync(descriptor)
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)


def _delete_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{DRAFT_PREFIX}*{DRAFT_ENDING}"):
        # It may be another user's, or have just gone.
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                draft.unlink()


@contextmanager
def tidy_if_stopped(message: str) -> Iterator[None]:
    """Makes Ctrl+C or a request to stop unwind the block, and end with `message`. Only the main thread is told."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(message))
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(message)
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() if path == "-" else Path(path).open("rb") as file:
        while path == "-" and file.tell() <= limits.ARCHIVE_BYTES and (block := sys.stdin.buffer.read(2**20)):
            file.write(block)
        if file.seek(0, 2) > limits.ARCHIVE_BYTES:
            raise Refusal("limit", f"{path}: it can be at most {limits.ARCHIVE_BYTES // 1024**3} GB.")
        file.seek(0)
        yield file
