"""Drawing one picture in a child process. resvg holds the GIL, so in a thread it would stop every page."""

import json
import math
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

CHILD = Path(__file__).with_name("child.py")
LONGEST_SIDE = 4096
# The child needs about 11 bytes for each pixel.
MOST_PIXELS = 5_000_000
MOST_SECONDS = 120.0
VIEW_BOX = re.compile(r'<svg [^>]*?viewBox="0 0 ([\d.]+) ([\d.]+)"')


class NotDrawn(Exception):
    """There is no picture. Its text says why, in words that a visitor may be shown."""


class Drawing(NamedTuple):
    """A picture to draw. The SVG must open with a `viewBox` that starts at 0 0."""

    svg: str
    # In pixels. A picture that would pass `LONGEST_SIDE` or `MOST_PIXELS` is made smaller.
    width: int
    font_files: tuple[str, ...] = ()
    system_fonts: bool = False
    # A larger PNG is given fewer colours until it fits. 0 is no limit.
    most_bytes: int = 0


def draw(drawing: Drawing) -> bytes:
    """The drawing as a PNG, or `NotDrawn`. Each call starts a process: pages use `campaign.drawing.pictures`."""
    options = {
        **_size(drawing),
        "font_files": drawing.font_files,
        "skip_system_fonts": not drawing.system_fonts,
        "most_bytes": drawing.most_bytes,
    }
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", str(CHILD), str(MOST_SECONDS + 5), json.dumps(options)]
    try:
        done = subprocess.run(command, input=drawing.svg.encode(), capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise NotDrawn(f"Drawing the picture took over {MOST_SECONDS:g} seconds, and was stopped.") from None
    except OSError as error:
        raise NotDrawn("The server could not start the program that draws pictures.") from error
    if done.returncode:
        failure = NotDrawn(
            "The program that draws pictures stopped early. The server may be short of memory."
        )
        failure.add_note(f"It ended with status {done.returncode}. {done.stderr.decode(errors='replace')}")
        raise failure
    return done.stdout


def _size(drawing: Drawing) -> dict[str, int]:
    """One side's length in pixels, from which resvg works out the other."""
    box = VIEW_BOX.match(drawing.svg)
    if not box:
        raise ValueError("The SVG must open with a viewBox that starts at 0 0.")
    width, height = float(box[1]), float(box[2])
    largest_scale = min(LONGEST_SIDE / max(width, height), math.sqrt(MOST_PIXELS / (width * height)))
    if drawing.width < width * largest_scale:
        return {"width": drawing.width}
    # resvg rounds the other side up, so it is the longer one that must be given.
    return {"height" if height > width else "width": int(max(width, height) * largest_scale)}
