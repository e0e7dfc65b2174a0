"""Re-encoding an upload in a child process, where a hostile file can take neither the server's memory nor its time."""

import json
import logging
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from campaign import limits
from campaign.photos.formats import NOT_WHOLE, check_format
from campaign.source import Source

CHILD = Path(__file__).with_name("child.py")
MOST_SECONDS = 60.0
# Each upload that waits for its turn holds a thread, and half of those for writers are left for recording games.
MOST_WAITING = 4

_places = threading.BoundedSemaphore(MOST_WAITING)
# One at a time, since the largest picture takes some hundreds of megabytes.
_turn = threading.Lock()


class Jpeg(NamedTuple):
    """A picture as it is stored: upright, and with no metadata."""

    data: bytes
    width: int
    height: int
    # If so, this is the upload's first frame.
    was_animated: bool = False


def reencode(source: Source, *, longest_side: int, quality: int, background: str) -> Jpeg:
    """The picture, made smaller if need be, or a refusal that names it. It is slow, so call it before the lock.

    `background` is the colour that shows where the picture is transparent.
    """
    check_format(source)
    options = {
        "longest_side": longest_side,
        "most_pixels": limits.PIXELS,
        "quality": quality,
        "background": background,
    }
    with _in_its_turn(source):
        line, _, data = _run_child(source, json.dumps(options)).partition(b"\n")
    answer = json.loads(line)
    if answer.get("fault") == "too-large":
        raise source.refusal(
            f"a picture can have at most {limits.PIXELS // 10**6} megapixels. Upload a smaller copy.", "limit"
        )
    if answer.get("fault"):
        raise source.refusal(f"{NOT_WHOLE} It is damaged or cut short, so save or download it again.")
    return Jpeg(data, **answer)


@contextmanager
def _in_its_turn(source: Source) -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise source.refusal("other pictures are being read just now. Send it again in a minute.", "busy")
    try:
        with _turn:
            yield
    finally:
        _places.release()


def _run_child(source: Source, options: str) -> bytes:
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", str(CHILD), str(MOST_SECONDS + 5), options]
    try:
        done = subprocess.run(command, input=source.data, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise source.refusal(
            f"reading it took over {MOST_SECONDS:g} seconds, and was stopped. Upload a smaller copy.", "limit"
        ) from None
    except OSError as error:
        logging.getLogger(__name__).exception("The program that reads pictures could not be started")
        raise source.refusal(
            "the server could not start the program that reads pictures. Try again, and tell the site admin "
            "if it keeps happening.",
            "unavailable",
        ) from error
    if done.returncode:
        logging.getLogger(__name__).error(
            "The program that reads pictures ended with status %s. %s",
            done.returncode,
            done.stderr.decode(errors="replace"),
        )
        raise source.refusal(
            "it could not be read. It may be damaged, or too large for the server. Upload a smaller copy."
        )
    return done.stdout
