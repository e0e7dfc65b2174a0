"""The whole files that commands read and write. `-` is standard input or output."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from campaign import limits
from campaign.refusal import Refusal


@contextmanager
def written(path: str) -> Iterator[IO[bytes]]:
    """Readable by its owner alone, and put in place only when whole: last night's copy survives a failure."""
    if path == "-":
        with tempfile.TemporaryFile() as file:
            yield file
            file.seek(0)
            shutil.copyfileobj(file, sys.stdout.buffer)
        return
    target = Path(path)
    if not target.parent.is_dir():
        raise Refusal("not-found", f"There is no folder {target.parent} to write {target.name} in.")
    with tempfile.NamedTemporaryFile(dir=target.parent, prefix=f".{target.name}.", delete=False) as draft:
        try:
            yield draft.file
            draft.close()
            Path(draft.name).replace(target)
        finally:
            Path(draft.name).unlink(missing_ok=True)


@contextmanager
def opened(path: str) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() if path == "-" else Path(path).open("rb") as file:
        while path == "-" and file.tell() <= limits.ARCHIVE_BYTES and (block := sys.stdin.buffer.read(2**20)):
            file.write(block)
        if file.seek(0, 2) > limits.ARCHIVE_BYTES:
            raise Refusal("limit", f"{path}: it can be at most {limits.ARCHIVE_BYTES // 1024**3} GB.")
        file.seek(0)
        yield file
