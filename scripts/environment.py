"""Makes `.venv` from a requirements file, if it is missing or stale, and prints the path of its Python.

It needs only the standard library. The versions installed are those in `constraints.txt`.
"""

# So that an older Python gets as far as being told that it is too old.
from __future__ import annotations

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
# Only PostgreSQL needs this, and some computers have no wheel of it.
OPTIONAL = "psycopg[binary]"


def fingerprint(requirements: str) -> str:
    """A digest of every file that decides what is installed."""
    names = sorted({"requirements.txt", requirements, CONSTRAINTS})
    return hashlib.sha256(b"".join((ROOT / name).read_bytes() for name in names)).hexdigest()


def has_pip() -> bool:
    if not PYTHON.exists():
        return False
    return subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode == 0


def listed_in(requirements: str) -> list[str]:
    """Each requirement in a file, and in the files that it includes."""
    found = []
    for line in (ROOT / requirements).read_text(encoding="utf-8").splitlines():
        if line.startswith("-r "):
            found += listed_in(line.removeprefix("-r "))
        elif line and not line.startswith("#"):
            found.append(line)
    return found


def pip_install(packages: list[str], quietly: bool = False) -> bool:
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # The calling script reads this one's output as a path, so pip's goes to standard error.
    output = subprocess.DEVNULL if quietly else sys.stderr
    command = [*pip, "--constraint", CONSTRAINTS, *packages]
    return subprocess.run(command, cwd=ROOT, stdout=output, stderr=output).returncode == 0


def install(requirements: str) -> None:
    print(f"Installing {requirements} into .venv. This takes a minute, once.", file=sys.stderr)
    packages = listed_in(requirements)
    optional = [package for package in packages if package.startswith(OPTIONAL)]
    if not pip_install([package for package in packages if package not in optional]):
        sys.exit("The packages could not be installed. Check the network, then run this again.")
    if not pip_install(optional, quietly=True):
        print("psycopg-binary could not be installed here. Only PostgreSQL needs it.", file=sys.stderr)


def prepare(requirements: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs on whichever Python the user has
        how = (
            "Run it with one, like py -3.12"
            if os.name == "nt"
            else "Set PYTHON to one, like PYTHON=python3.12"
        )
        sys.exit(f"Salted Earth needs Python 3.11 or later. {how}.")
    stamp = VENV / f"{requirements}.sha256"
    wanted = fingerprint(requirements)
    if not has_pip():
        venv.create(VENV, with_pip=True, clear=True, symlinks=os.name != "nt")
    if not stamp.exists() or stamp.read_text() != wanted:
        install(requirements)
        stamp.write_text(wanted)


if __name__ == "__main__":
    prepare(sys.argv[1])
    print(PYTHON)
