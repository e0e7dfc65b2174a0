"""Bringing a folder up to date with a website's files.

Every changed file is first drafted whole, so a refusal or a full disk leaves the old website as it was. Then the list
is saved with both the old files and the new, and only then does any move. So wherever a run is killed, the next
knows each file for its own.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from campaign.models import Campaign
from campaign.refusal import Refusal
from encounters.publishing.contents.site import SiteFile
from encounters.publishing.writing import inventory
from encounters.publishing.writing.folder import Folder
from encounters.publishing.writing.inventory import Inventory, Written

DRAFTS = ".salted-earth-drafts"


@dataclass
class Changes:
    """What a run did, by path."""

    written: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    # No longer in the website, but not as they were written, and so perhaps someone's own by now.
    left: list[str] = field(default_factory=list)


class Update:
    """One run. Within `drafting`, call `draft` and then `apply`. Hold the folder's lock throughout."""

    def __init__(self, folder: Folder, campaign: Campaign) -> None:
        self._folder = folder
        self._before = folder.inventory_for(campaign)
        self._after = Inventory.empty(campaign)
        self._drafts: dict[str, Path] = {}
        self._changes = Changes()

    @contextmanager
    def drafting(self) -> Iterator[None]:
        self._clear_drafts()
        (self._folder.root / DRAFTS).mkdir(exist_ok=True)
        try:
            yield
        finally:
            with suppress(OSError):
                self._clear_drafts()

    def begin_slow_files(self, files: Iterable[SiteFile]) -> None:
        """Starts on those that `draft` will need and that can be made in the background."""
        for file in files:
            if file.begin and not self._is_current(file):
                file.begin()

    def draft(self, files: Iterable[SiteFile], always_redate: bool) -> None:
        """Without `always_redate`, the time of publication moves only if something else has changed."""
        dated = []
        for file in files:
            if not inventory.is_site_path(file.path):
                raise ValueError(f"{file.path!r} cannot be a file of a website.")
            if file.is_dated:
                dated.append(file)
            elif self._is_current(file):
                self._keep(file)
            else:
                self._draft(file)
        redates = always_redate or bool(self._drafts) or not all(map(self._is_current, dated))
        for file in dated:
            (self._draft if redates else self._keep)(file)

    def _is_current(self, file: SiteFile) -> bool:
        """Whether the folder is known to hold the file, without making it."""
        known, fingerprint = self._before.files.get(file.path), inventory.sealed(file.fingerprint)
        if not known or not fingerprint or known.fingerprint != fingerprint:
            return False
        return known.checksums[:1] == (self._folder.checksum(file.path),)

    def _keep(self, file: SiteFile) -> None:
        known = self._before.files[file.path]
        self._after.files[file.path] = known._replace(checksums=known.checksums[:1])
        self._changes.unchanged.append(file.path)

    def _draft(self, file: SiteFile) -> None:
        found, content = self._folder.checksum(file.path), file.render()
        checksum = inventory.checksum(content)
        if found == checksum:
            self._changes.unchanged.append(file.path)
        elif found and file.path not in self._before.files:
            raise self._folder.not_ours(file.path)
        else:
            self._drafts[file.path] = self._write_draft(len(self._drafts) + 1, content)
        self._after.files[file.path] = Written((checksum,), inventory.sealed(file.fingerprint))

    def apply(self) -> Changes:
        self._save(self._old_and_new())
        # The overview last, so that it links to nothing which is not there yet.
        for path in sorted(self._drafts, key=lambda path: path == "index.html"):
            self._folder.put(self._drafts[path], path)
            self._changes.written.append(path)
        for path in sorted(self._before.files.keys() - self._after.files.keys()):
            self._remove(path, self._before.files[path])
        self._save(self._after)
        return self._changes

    def _old_and_new(self) -> Inventory:
        files = self._before.files | self._after.files
        for path in self._drafts.keys() & self._before.files.keys():
            checksums = dict.fromkeys(files[path].checksums + self._before.files[path].checksums)
            files[path] = files[path]._replace(checksums=tuple(checksums))
        return Inventory(self._after.slug, self._after.identity, files)

    def _remove(self, path: str, known: Written) -> None:
        try:
            is_there = self._folder.has_file(path)
        except Refusal:
            return  # A link or a folder has taken its place, and is not ours to touch.
        if is_there and not _is_as_written((self._folder.root / path).read_bytes(), known):
            self._changes.left.append(path)
            # It stays on the list, so that every run warns of it.
            self._after.files[path] = known
            return
        self._folder.delete(path)
        if is_there:
            self._changes.removed.append(path)

    def _save(self, listed: Inventory) -> None:
        content = listed.as_bytes()
        if self._folder.checksum(inventory.NAME) == inventory.checksum(content):
            return
        draft = self._write_draft(0, content)
        # Only the list must outlast a power cut. By it, the next run finds any other file that did not.
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        self._folder.put(draft, inventory.NAME)

    def _write_draft(self, number: int, content: bytes) -> Path:
        draft = self._folder.root / DRAFTS / f"{number}.partial"
        with draft.open("xb") as file:
            file.write(content)
        return draft

    def _clear_drafts(self) -> None:
        """This run's, or those of one that was killed."""
        # Asking after a file inside refuses a link in the folder's place.
        self._folder.has_file(f"{DRAFTS}/0.partial")
        drafts = self._folder.root / DRAFTS
        for draft in drafts.glob("[0-9]*.partial"):
            draft.unlink()
        with suppress(OSError):
            drafts.rmdir()


def _is_as_written(content: bytes, known: Written) -> bool:
    """A checkout on Windows may have changed the line endings."""
    return any(
        inventory.checksum(each) in known.checksums for each in (content, content.replace(b"\r\n", b"\n"))
    )
