"""Every Python name that a release offered still imports from its old path, and takes its old parameters."""

import importlib
import inspect
import re
import subprocess
import sys
import warnings
from operator import attrgetter

import pytest

from campaign.moved import MovedWarning
from tests.support.archives import RELEASED
from tests.support.process import ROOT


def released():
    """Each module, with its lines: `name`, or `name(parameter, …)`."""
    modules = {}
    for path in sorted(RELEASED.glob("names-*.txt")):
        for block in re.split(r"\n(?! )", path.read_text().strip()):
            module, *lines = block.split("\n  ")
            modules.setdefault(module, []).extend(lines)
    return modules


def spelled(parameter):
    stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}
    return stars.get(parameter.kind, "") + parameter.name


def is_optional(parameter):
    return parameter.default is not parameter.empty or spelled(parameter).startswith("*")


@pytest.mark.parametrize(("module", "lines"), released().items(), ids=released())
def test_a_released_module_keeps_its_names_and_parameters(module, lines):
    with warnings.catch_warnings(action="ignore", category=MovedWarning):
        imported = importlib.import_module(module)
        for line in lines:
            name, has_parameters, listed = line.rstrip(")").partition("(")
            found = attrgetter(name)(imported)
            if has_parameters:
                old = listed.split(", ") if listed else []
                now = list(inspect.signature(found).parameters.values())
                assert [spelled(parameter) for parameter in now[: len(old)]] == old, name
                assert all(map(is_optional, now[len(old) :])), name


def test_an_old_name_is_the_new_thing_and_warns_at_the_line_that_uses_it():
    from encounters.presenters.waiting_games import WaitingStatus

    with pytest.warns(
        MovedWarning, match="is now encounters.presenters.waiting_games.WaitingStatus"
    ) as caught:
        from encounters.reports.queue import Queued
    assert Queued is WaitingStatus
    assert {warning.filename for warning in caught} == {__file__}


def test_a_name_that_never_was_is_still_an_error():
    for module in ("encounters.reports.queue", "encounters.rules.control"):
        assert not hasattr(importlib.import_module(module), "nothing")


@pytest.mark.slow
def test_an_old_path_works_as_a_scripts_first_import():
    script = "from encounters.sheet.rules.table import *; from encounters.rules.control import Record; print(Camp, Record)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert "game_sheet.rules.table.Camp" in done.stdout
    assert "MovedWarning: encounters.rules.control.Record is now" in done.stderr
