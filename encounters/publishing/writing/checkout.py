"""Committing and pushing a website whose folder is the root of a git checkout."""

from collections.abc import Iterable
from pathlib import Path

from campaign.refusal import Refusal
from encounters.publishing.writing import inventory
from encounters.publishing.writing.folder import Folder
from encounters.publishing.writing.git import Git
from encounters.publishing.writing.inventory import Inventory

# Who commits, on a computer where git has been told no name.
NAMELESS = ("-c", "user.name=Salted Earth", "-c", "user.email=salted-earth@localhost")


class Checkout:
    def __init__(self, folder: Folder) -> None:
        """Refuses a folder that could not be pushed, so that this is known before anything is written."""
        self._folder, self._git = folder, Git(folder.root)
        self._check_root()
        branch = self._git.ask("symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")
        if not branch or self._git.ask("rev-parse", "--quiet", "--verify", "MERGE_HEAD"):
            raise self._unfit("is on no branch, or is in the middle of a merge. See git status there.")
        self._remote, self._target = self._upstream_of(branch)

    def _check_root(self) -> None:
        if not (self._folder.root / ".git").exists():
            raise self._unfit(
                "is not the root of a git checkout. Clone the website's repository there first."
            )
        answer = self._git.run("rev-parse", "--show-toplevel")
        if answer.status:
            raise self._unfit(f"cannot be pushed. {self._git.complaint(answer)}")
        if not Path(answer.output.removesuffix("\n")).samefile(self._folder.root):
            raise self._unfit("is not the root of its git checkout.")

    def _upstream_of(self, branch: str) -> tuple[str, str]:
        """The remote and the ref that the branch follows. Failing that, its own name on origin or the only remote."""
        remotes = self._git.ask("remote").splitlines()
        remote = self._git.ask("config", f"branch.{branch}.remote")
        target = self._git.ask("config", f"branch.{branch}.merge")
        if remote in remotes and target.startswith("refs/heads/"):
            return remote, target
        if "origin" not in remotes and len(remotes) != 1:
            raise self._unfit("has no remote to push to. Run git remote add origin ADDRESS there.")
        return "origin" if "origin" in remotes else remotes[0], f"refs/heads/{branch}"

    def _unfit(self, reason: str) -> Refusal:
        return Refusal("not-a-checkout", f"{self._folder} {reason}", "push")

    def commit_and_push(self, present: Iterable[str], removed: Iterable[str], message: str) -> str:
        """Says where it went. It pushes even with nothing to commit, as an earlier push may have failed."""
        try:
            self._commit({inventory.NAME, *present, *removed, *self._removed_earlier()}, message)
            # Naming both ends overrides any setting that would force, or push more than this branch.
            alone = ("--no-follow-tags", "--recurse-submodules=no")
            self._git.do("push", "--quiet", "--no-signed", *alone, "--", self._remote, f"HEAD:{self._target}")
        except Refusal as refusal:
            raise Refusal(
                refusal.code,
                f"The website is written, but was not pushed. {refusal.message} "
                f"In {self._folder}, get git pull and git push to work without asking anything. "
                "The next run then sends it.",
            ) from refusal
        return f"Pushed to {self._target.removeprefix('refs/heads/')} on {self._remote}."

    def _removed_earlier(self) -> set[str]:
        """Files that git still has, from a list that it has, and that a run which did not commit has deleted."""
        listed: set[str] = set()
        for version in ("HEAD", ""):
            if found := Inventory.parse(
                self._git.ask("cat-file", "blob", f"{version}:{inventory.NAME}").encode()
            ):
                listed.update(found.files)
        return listed.intersection(self._git.do("ls-files", "--deleted", "-z").split("\0"))

    def _commit(self, own: set[str], message: str) -> None:
        # Unlike add, this takes a file that an ignore rule covers, without which the website would have holes.
        self._git.do("update-index", "--add", "--remove", "-z", "--stdin", paths=sorted(own))
        staged = self._git.do("diff", "--cached", "--name-only", "--no-renames", "-z").split("\0")
        if changed := sorted(own.intersection(staged)):
            who = () if self._git.ask("var", "GIT_COMMITTER_IDENT") else NAMELESS
            # --only leaves whatever else is staged as it is. Signing could ask for a passphrase.
            only = ("--only", "--pathspec-from-file=-", "--pathspec-file-nul")
            self._git.do(*who, "commit", "--quiet", "--no-gpg-sign", *only, "-m", message, paths=changed)
