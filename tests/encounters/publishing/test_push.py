"""`--push`, against a bare repository on disk."""

import os
import shutil

import pytest

from encounters.publishing.writing import git as git_module
from encounters.publishing.writing.inventory import NAME
from tests.support.club import command
from tests.support.websites import files_in, git, refused, website_in

pytestmark = [pytest.mark.slow, pytest.mark.one_database, pytest.mark.usefixtures("stand_in")]


@pytest.fixture
def remote(tmp_path, monkeypatch, missing):
    if not shutil.which("git"):
        missing("git was not found")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    git(tmp_path, "init", "--bare", "--initial-branch=main", "remote.git")
    return tmp_path / "remote.git"


@pytest.fixture
def site(remote, tmp_path):
    git(tmp_path, "clone", remote, "site")
    return tmp_path / "site"


def pushed(remote):
    paths = git(remote, "ls-tree", "-r", "--name-only", "main").split()
    return {path: git(remote, "show", f"main:{path}") for path in paths if path != NAME}


def hook(folder, name, script):
    path = folder / "hooks" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


def test_it_pushes_its_own_files_and_leaves_other_work_as_it_was(stand_in, site, remote):
    for name in ("staged.txt", "untracked.txt"):
        (site / name).write_text("Mine")
    (site / ".gitignore").write_text("*.html\n")
    git(site, "add", "staged.txt")
    assert "Pushed to main on origin." in command("publish", "war", site, "--push")
    assert pushed(remote) == stand_in
    stand_in["index.html"] = "News"
    del stand_in["players/1/index.html"]
    command("publish", "war", site, "--push")
    assert pushed(remote) == stand_in
    assert git(site, "status", "--short").splitlines() == [
        "A  staged.txt",
        "?? .gitignore",
        "?? untracked.txt",
    ]
    command("publish", "war", site, "--push")
    assert git(remote, "rev-list", "--count", "main") == "2\n"


def test_what_a_run_without_push_removed_is_removed_by_the_next_push(stand_in, site, remote):
    command("publish", "war", site, "--push")
    del stand_in["players/1/index.html"]
    command("publish", "war", site)
    command("publish", "war", site, "--push")
    assert pushed(remote) == stand_in


@pytest.mark.parametrize("fails", ["pre-receive", "pre-commit"])
def test_what_could_not_be_sent_goes_next_time(stand_in, site, remote, fails):
    refusing = hook(remote if fails == "pre-receive" else site / ".git", fails, "echo Not today >&2; exit 1")
    assert "Not today" in refused("push-failed", "publish", "war", site, "--push")
    assert website_in(site) == stand_in
    refusing.unlink()
    if fails == "pre-commit":
        del stand_in["players/1/index.html"]
    command("publish", "war", site, "--push")
    assert pushed(remote) == stand_in
    assert git(site, "status", "--short") == ""


def test_it_never_forces_even_where_git_is_set_to(stand_in, site, remote, tmp_path):
    command("publish", "war", site, "--push")
    git(tmp_path, "clone", remote, "theirs")
    git(tmp_path / "theirs", "commit", "--allow-empty", "-m", "Theirs")
    git(tmp_path / "theirs", "push")
    git(site, "config", "remote.origin.push", "+refs/heads/*:refs/heads/*")
    stand_in["index.html"] = "News"
    assert "git pull" in refused("push-failed", "publish", "war", site, "--push")
    assert git(remote, "log", "-1", "--format=%s", "main") == "Theirs\n"


def test_it_signs_nothing_as_that_could_ask_for_a_passphrase(stand_in, site, remote):
    for setting in ("commit.gpgSign", "push.gpgSign"):
        git(site, "config", setting, "true")
    git(site, "config", "gpg.program", "false")
    command("publish", "war", site, "--push")
    assert pushed(remote) == stand_in


def test_a_push_that_hangs_is_stopped(site, monkeypatch):
    hook(site / ".git", "pre-push", "sleep 600")
    run = git_module.Git.run

    def impatient(self, *arguments, **options):
        monkeypatch.setattr(git_module, "MOST_SECONDS", 0.3 if arguments[0] == "push" else 120)
        return run(self, *arguments, **options)

    monkeypatch.setattr(git_module.Git, "run", impatient)
    assert "was stopped" in refused("push-failed", "publish", "war", site, "--push")


def test_git_cannot_ask_for_a_password(site, tmp_path, monkeypatch):
    asked = tmp_path / "asked"
    monkeypatch.setenv("GIT_ASKPASS", str(hook(tmp_path, "ask", f"touch '{asked}'; echo typed")))
    hook(site / ".git", "pre-push", "printf 'protocol=https\\nhost=example.org\\n' | git credential fill")
    assert "terminal prompts disabled" in refused("push-failed", "publish", "war", site, "--push")
    assert not asked.exists()


def test_no_password_is_repeated(site):
    address = "https://olive:unlock@sesame@example.org/war.git?token=magic"
    git(site, "remote", "add", "never-contacted", address)
    hook(site / ".git", "pre-push", f"echo 'Cannot reach {address} or host sesame@example.org' >&2; exit 1")
    message = refused("push-failed", "publish", "war", site, "--push")
    assert "Cannot reach https://example.org/war.git" in message
    assert not any(secret in message for secret in ("unlock", "sesame", "magic"))


def test_a_folder_that_cannot_be_pushed_is_refused_before_anything_is_written(site, tmp_path, monkeypatch):
    for folder in (tmp_path / "plain", site / "inner"):
        assert "not the root" in refused("not-a-checkout", "publish", "war", folder, "--push")
        assert not folder.exists()
    git(site, "commit", "--allow-empty", "-m", "First")
    git(site, "remote", "remove", "origin")
    assert "no remote" in refused("not-a-checkout", "publish", "war", site, "--push")
    git(site, "checkout", "--detach")
    assert "no branch" in refused("not-a-checkout", "publish", "war", site, "--push")
    monkeypatch.setenv("PATH", str(tmp_path))
    refused("no-git", "publish", "war", site, "--push")
    assert files_in(site) == {}
