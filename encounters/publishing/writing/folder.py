"""A folder that a website may be written to: which ones may, what is in it, and one run at a time."""

import os
import stat
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks

from campaign.digests import digest
from campaign.models import Campaign
from campaign.refusal import Refusal, quoted
from encounters.publishing.writing import inventory
from encounters.publishing.writing.inventory import Inventory

MOST_WAIT_SECONDS = 900
# Windows' tag for a junction, which leads elsewhere as a link does and is not reported as one.
JUNCTION = 0xA0000003


class Folder:
    """Paths are relative, with "/". No method follows a link."""

    def __init__(self, typed: str) -> None:
        """Refuses a place where no website may go. It need not exist yet."""
        if not typed.strip() or not typed.isprintable():
            raise Refusal("bad-folder", f"{quoted(typed)} is not the name of a folder.", "path")
        try:
            given = Path(typed).expanduser()
            self.root = given.resolve()
            _check_apart_from_data(self.root)
            found = _status(given)
        except (OSError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or str(error).rstrip(".")
            raise Refusal("bad-folder", f"{typed} cannot be used: {cause}.", "path") from error
        if found and _is_link(found):
            raise Refusal("link", f"{given} is a link. Give the folder itself: {self.root}", "path")
        if found and not stat.S_ISDIR(found.st_mode):
            raise Refusal("bad-folder", f"{given} is a file. Give a folder, new or empty.", "path")

    def __str__(self) -> str:
        return str(self.root)

    def check_writable(self) -> None:
        """Asks of the folder, or else of the one in which it would be made."""
        nearest = next((each for each in (self.root, *self.root.parents) if each.exists()), self.root)
        if not os.access(nearest, os.W_OK):
            raise Refusal("cannot-write", f"Salted Earth may not write in {nearest}.", "path")

    def has_file(self, path: str) -> bool:
        """Refuses if a link or anything else stands where the file, or a folder on the way to it, should be."""
        place, steps = str(self.root), path.split("/")
        for depth, step in enumerate(steps, 1):
            place = f"{place}{os.sep}{step}"
            found = _status(place)
            if found is None:
                return False
            if _is_link(found):
                raise Refusal(
                    "link", f"{place} is a link, and nothing is written through one. Remove it.", "path"
                )
            is_right_kind = stat.S_ISREG if depth == len(steps) else stat.S_ISDIR
            if not is_right_kind(found.st_mode):
                raise self.not_ours(place)
        return True

    def checksum(self, path: str) -> str | None:
        """That of the file as it is now, or None if there is none."""
        return inventory.checksum((self.root / path).read_bytes()) if self.has_file(path) else None

    def delete(self, path: str) -> None:
        """Deletes a file, and the folders that this leaves empty."""
        if self.has_file(path):
            (self.root / path).unlink()
        with suppress(OSError):
            for parent in Path(path).parents[:-1]:
                (self.root / parent).rmdir()

    def put(self, draft: Path, path: str) -> None:
        """Gives a whole file its place, in one step."""
        if not self.has_file(path):
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        draft.replace(self.root / path)

    def inventory_for(self, campaign: Campaign) -> Inventory:
        """What has been written here. Refuses another campaign's website."""
        if not self.has_file(inventory.NAME):
            return Inventory.empty(campaign)
        path = self.root / inventory.NAME
        with path.open("rb") as file:
            found = Inventory.parse(file.read(inventory.MOST_BYTES))
        advice = "Choose another folder, or delete that file and the website beside it."
        if found is None:
            message = f"{path}, the list of written files, is damaged or from a newer release. {advice}"
            raise Refusal("unreadable", message, "path")
        if not found.is_of(campaign):
            message = f"{path} says that the folder holds another campaign, {quoted(found.slug)}. {advice}"
            raise Refusal("another-site", message, "path")
        return found

    def not_ours(self, path: str) -> Refusal:
        return Refusal(
            "not-ours",
            f"{self.root / path} was not written by Salted Earth, and the website needs its name. "
            "Move it away, or choose another folder.",
            "path",
        )

    @contextmanager
    def locked(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """Makes the folder, and waits for any other run to leave it. A run that is killed holds nothing."""
        self.root.mkdir(parents=True, exist_ok=True)
        descriptor = self._open_lock()
        try:
            if not _try_lock(descriptor):
                on_wait()
                self._wait_for(descriptor)
            yield
        finally:
            os.close(descriptor)

    def _open_lock(self) -> int:
        if os.name != "nt":
            return os.open(self.root, os.O_RDONLY)
        # Windows cannot lock a folder, and a file inside it would be published.
        name = f"salted-earth-{digest(os.path.normcase(self.root))}.lock"
        return os.open(Path(tempfile.gettempdir()) / name, os.O_RDWR | os.O_CREAT)

    def _wait_for(self, descriptor: int) -> None:
        deadline = time.monotonic() + MOST_WAIT_SECONDS
        while not _try_lock(descriptor):
            if time.monotonic() > deadline:
                raise Refusal(
                    "busy", f"Another run is still publishing to {self}. Try again when it has ended."
                )
            time.sleep(0.2)


def _try_lock(descriptor: int) -> bool:
    return locks.lock(descriptor, locks.LOCK_EX | locks.LOCK_NB)


def _status(path: str | Path) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except FileNotFoundError:
        return None


def _is_link(found: os.stat_result) -> bool:
    return stat.S_ISLNK(found.st_mode) or getattr(found, "st_reparse_tag", 0) == JUNCTION


def _check_apart_from_data(root: Path) -> None:
    data = settings.DATA_FOLDER
    if _is_within(root, data.resolve()) or _is_within(data.resolve(), root) or _is_within(data, root):
        raise Refusal(
            "data-folder",
            f"{root} is the data folder, is inside it or holds it. That one, {data}, has the site's secrets. "
            "Choose a folder apart from it.",
            "path",
        )


def _is_within(inner: Path, outer: Path) -> bool:
    """It asks the disk too, as one folder can have two spellings where case is ignored."""
    if inner.is_relative_to(outer):
        return True
    return outer.exists() and any(each.exists() and each.samefile(outer) for each in (inner, *inner.parents))
