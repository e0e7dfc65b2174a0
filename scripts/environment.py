"""Makes `.venv` from a requirements file, if it is missing or stale, and prints the path of its Python.

It needs only the standard library. The versions installed are those in `constraints.txt`.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = "constraints.txt"


def fingerprint(requirements: str) -> str:
    """A digest of every file that decides what is installed."""
    names = sorted({"requirements.txt", requirements, CONSTRAINTS})
    return hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in names)).hexdigest()


def has_pip() -> bool:
    if not PYTHON.exists():
        return False
    return subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode == 0


def install(requirements: str) -> None:
    print(f"Installing {requirements} into .venv. This takes a minute, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # The calling script reads this one's output as a path, so pip's goes to standard error.
    done = subprocess.run(
        [*pip, "--requirement", requirements, "--constraint", CONSTRAINTS], cwd=ROOT, stdout=sys.stderr
    )
    if done.returncode:
        sys.exit("The packages could not be installed. Check the network, then run this again.")


def prepare(requirements: str) -> None:
    stamp = VENV / f"{requirements}.sha256"
    wanted = fingerprint(requirements)
    if not has_pip():
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    if not stamp.exists() or stamp.read_text() != wanted:
        install(requirements)
        stamp.write_text(wanted)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs on whichever Python the user has
        sys.exit("Salted Earth needs Python 3.11 or later. Set PYTHON to one, like PYTHON=python3.12.")
    prepare(sys.argv[1])
    print(PYTHON)
