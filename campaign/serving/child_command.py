"""Running one of the commands in a child process, which takes neither the server's memory nor its interpreter."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import IO

from django.conf import settings

from campaign.refusal import Refusal

MOST_SECONDS = 3600
# The folder that holds this package. Run from there, the child imports the very code that this process did.
ROOT = Path(__file__).parents[2]
PROGRAM = [sys.executable, "-c", "from campaign.site.command import main; main()"]


def write_in_a_child(*arguments: str, out: IO[bytes] | None = None) -> None:
    """Waits for the command, which prints to `out`. If it fails, the refusal has its last words."""
    with subprocess.Popen(
        [*PROGRAM, *arguments],
        cwd=ROOT,
        env={**os.environ, "SALTED_EARTH_DATA": str(settings.DATA_FOLDER)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL if out is None else out,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        # Pages come first. Windows takes the priority as a flag, and other systems once the child has started.
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    ) as child:
        if hasattr(os, "setpriority"):
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.pid, 5)
        try:
            _, said = child.communicate(timeout=MOST_SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
            raise Refusal("not-written", "It had not finished after an hour, and was stopped.") from None
    if child.returncode:
        last_line = said.strip().rpartition("\n")[2].removeprefix("CommandError: ")
        raise Refusal("not-written", last_line or "The process that was writing it was stopped.")
