"""Makes `.venv` from a requirements file, if it is missing or stale. Needs only the standard library."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def ready(requirements: str) -> None:
    lists = b"".join((ROOT / name).read_bytes() for name in sorted({"requirements.txt", requirements}))
    wanted = hashlib.sha256(lists).hexdigest()
    stamp = VENV / f"{requirements}.sha256"
    if not PYTHON.exists() or subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode:
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    elif stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing {requirements} into .venv. This takes a minute, once.", file=sys.stderr)
    install = [
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-r",
        str(ROOT / requirements),
    ]
    if subprocess.run([PYTHON, *install]).returncode:
        sys.exit("The packages could not be installed. Check the network, then run this again.")
    stamp.write_text(wanted)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs on whichever Python the user has
        sys.exit("Salted Earth needs Python 3.11 or later. Set PYTHON to one, like PYTHON=python3.12.")
    ready(sys.argv[1])
    print(PYTHON)
