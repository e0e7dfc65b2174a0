"""Running the user's own git: with no prompt, a time limit, and no password in what it says."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from campaign.refusal import Refusal

MOST_SECONDS = 120.0
# How long git has to remove its lock files, once it is told to stop.
GRACE_SECONDS = 3
MOST_CHARACTERS_TOLD = 600
SETTINGS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_LITERAL_PATHSPECS": "1",
}
# A hook that runs `publish` has these set, and they would lead git to another repository.
ELSEWHERE = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")
SIGN_IN = re.compile(r"(?<=://)\S*@")
QUERY = re.compile(r"(://[^\s?]*)\?[^\s']*")


class Answer(NamedTuple):
    status: int
    output: str
    errors: str


class Git:
    def __init__(self, folder: Path) -> None:
        program = shutil.which("git")
        if program is None:
            raise Refusal(
                "no-git", "Pushing needs git, which was not found. Install it from git-scm.com.", "push"
            )
        self._program, self._folder = program, folder

    def ask(self, *arguments: str) -> str:
        """What git prints, or nothing if it fails."""
        answer = self.run(*arguments)
        return "" if answer.status else answer.output.removesuffix("\n")

    def do(self, *arguments: str, paths: Iterable[str] = ()) -> str:
        """What git prints. Refuses, in git's own words, if it fails."""
        answer = self.run(*arguments, paths=paths)
        if answer.status:
            raise Refusal("push-failed", self.complaint(answer))
        return answer.output

    def run(self, *arguments: str, paths: Iterable[str] = ()) -> Answer:
        """`paths` go to its input, each ending in a NUL."""
        environment = {name: value for name, value in os.environ.items() if name not in ELSEWHERE} | SETTINGS
        # Files and not pipes, which a helper that git leaves running, such as a cache of sign-ins, would hold open.
        with (
            tempfile.TemporaryFile() as given,
            tempfile.TemporaryFile() as out,
            tempfile.TemporaryFile() as err,
        ):
            given.write("".join(f"{path}\0" for path in paths).encode())
            given.seek(0)
            child = subprocess.Popen(
                [self._program, *arguments],
                cwd=self._folder,
                env=environment,
                stdin=given,
                stdout=out,
                stderr=err,
                # With no terminal, ssh cannot ask for a passphrase either.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
            try:
                status = child.wait(MOST_SECONDS)
            except subprocess.TimeoutExpired:
                message = f"git had not finished after {MOST_SECONDS:g} seconds, and was stopped."
                raise Refusal("push-failed", message) from None
            finally:
                _stop(child)
            out.seek(0)
            err.seek(0)
            return Answer(status, out.read().decode(errors="replace"), err.read().decode(errors="replace"))

    def complaint(self, answer: Answer) -> str:
        """Why git failed, on one line that is safe to show."""
        said = self.without_secrets(answer.errors or answer.output)
        lines = [line for line in said.splitlines() if not line.startswith("hint:")]
        words = re.sub(r"(?<![.:])\s+(?=fatal:|error:)", ". ", " ".join(" ".join(lines).split()))
        told = "".join(filter(str.isprintable, words))[:MOST_CHARACTERS_TOLD].rstrip(".")
        return f'git says "{told}".' if told else f"git ended with status {answer.status}."

    def without_secrets(self, text: str) -> str:
        """A remote's address can hold a password or a token, and git may repeat it whole or in part."""
        text = QUERY.sub(r"\1", SIGN_IN.sub("", text))
        for sign_in in SIGN_IN.findall(self.ask("remote", "--verbose")):
            # A name that stands alone may be a token.
            secret = sign_in.removesuffix("@").split(":", 1)[-1]
            pieces = {secret, unquote(secret), *re.split(r"[@:/]", secret)}
            for piece in sorted(pieces, key=len, reverse=True):
                text = text.replace(piece, "…") if len(piece) > 3 else text
        return text


def _stop(child: subprocess.Popen[bytes]) -> None:
    """Ends git, if it is still running, and whatever it has started."""
    if child.poll() is not None:
        return
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True, check=False)
    else:
        with suppress(OSError, subprocess.TimeoutExpired):
            os.killpg(child.pid, signal.SIGTERM)
            child.wait(GRACE_SECONDS)
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
