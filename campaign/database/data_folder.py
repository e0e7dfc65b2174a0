"""The data folder's files, which hold password hashes and keys, and so are for their owner alone.

The settings use this module, so it cannot use them.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path

from django.core.files import locks

DATABASE = "salted-earth.sqlite3"
SECRET_KEY = "secret-key"
LOCK = "upgrade.lock"
DAMAGE_MARK = "damage-found"
OWN_FILES = (f"{DATABASE}*", f"{SECRET_KEY}*", "before-upgrade-*.sqlite3*", LOCK, DAMAGE_MARK)
# A name too common to tell whose it is. It is closed only by closing the folder that it is in.
BACKUPS = "backups"
# What `useradd --create-home` puts in a service's home.
SKELETON = {".bashrc", ".bash_logout", ".bash_profile", ".profile"}
# SQLite's smallest page. No database is shorter.
LEAST_DATABASE_BYTES = 512


def owner_only(path: str | Path, flags: int) -> int:
    """An `opener` for `open`. A file that it makes is private from its first moment."""
    return os.open(path, flags, 0o600)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Lets one process at a time make or upgrade the folder's files."""
    with open(folder / LOCK, "a", opener=owner_only) as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """An empty private file, which becomes `target` once it is whole and on the disk. Hold `locked` meanwhile."""
    draft = target.with_name(f"{target.name}.part")
    try:
        open(draft, "wb", opener=owner_only).close()
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        # Windows cannot rename a file that is open.
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def make_private(folder: Path) -> None:
    """Takes other users' access from Salted Earth's files, and from the folder if it is used for nothing else."""
    with suppress(OSError):
        entries = list(folder.iterdir())
        own = [path for path in entries if any(fnmatch(path.name, pattern) for pattern in OWN_FILES)]
        for path in own:
            # What a link leads to was put there by someone who chose its permissions.
            if not path.is_symlink():
                _close_to_others(path)
        if _is_dedicated(folder, {path.name for path in entries if path not in own} - {BACKUPS}):
            _close_to_others(folder)


def _is_dedicated(folder: Path, other_names: set[str]) -> bool:
    """A checkout, a person's home and a shared folder like /tmp are not, even when empty."""
    if folder.stat().st_mode & stat.S_ISVTX:
        return False
    if folder.name == "salted-earth":
        return other_names <= SKELETON
    # `Path.home` raises for a user who has none.
    return not other_names and folder.resolve() != Path(os.path.expanduser("~")).resolve()  # noqa: PTH111


def _close_to_others(path: Path) -> None:
    # It may be another user's, or on a disk that is read-only or keeps no permissions.
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        if mode & 0o077:
            path.chmod(mode & ~0o077)
