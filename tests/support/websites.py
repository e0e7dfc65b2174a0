"""A small stand-in for a campaign's website, and git repositories to push it to."""

import subprocess
from contextlib import contextmanager
from functools import partial

import pytest
from django.core.management import CommandError

from encounters.publishing.contents.site import SiteFile
from encounters.publishing.writing import publish
from tests.support.club import command

PAGES = {"index.html": "Overview", "players/1/index.html": "Emrys", "players/2/index.html": "Sam"}


class Pages(dict):
    """The website's files, as text by path. Each is its own fingerprint."""

    def __init__(self):
        super().__init__(PAGES)
        self.rendered, self.dated = [], set()

    def render(self, path):
        self.rendered.append(path)
        return self[path].encode()

    @contextmanager
    def opened(self, campaign_id, **options):
        self.options = options
        yield [
            SiteFile(path, text, partial(self.render, path), path in self.dated)
            for path, text in self.items()
        ]


@pytest.fixture
def stand_in(club, monkeypatch):
    pages = Pages()
    monkeypatch.setattr(publish, "open_site", pages.opened)
    return pages


def files_in(folder):
    """Every file's bytes by its path, but for git's own."""
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in found.items() if not name.startswith(".git/")}


def website_in(folder):
    """As text, without the list of written files."""
    return {name: data.decode() for name, data in files_in(folder).items() if name != ".salted-earth.json"}


def refused(code, *arguments):
    """The message with which the command refuses."""
    with pytest.raises(CommandError, match=rf"\[{code}\]$") as refusal:
        command(*arguments)
    return str(refusal.value)


def git(folder, *arguments):
    who = ["-c", "user.name=Olive", "-c", "user.email=olive@example.org"]
    done = subprocess.run(["git", *who, *map(str, arguments)], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout
