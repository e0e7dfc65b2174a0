"""The lists of dependencies agree with each other."""

import shutil
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from scripts import environment
from tests.support.process import ROOT

LISTS = ("requirements.txt", "requirements-dev.txt", "constraints.txt")


def requirements_in(name):
    lines = (ROOT / name).read_text().splitlines()
    return [Requirement(line) for line in lines if line and not line.startswith(("#", "-r "))]


def test_the_wheel_needs_what_the_requirements_list():
    listed = (ROOT / "requirements.txt").read_text().split("\n\n")[0].splitlines()
    assert tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"] == listed


def test_the_wheel_is_built_by_the_backend_that_the_tests_use():
    for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]:
        assert Requirement(line) in requirements_in("requirements-dev.txt")


def test_every_requirement_is_pinned_within_its_bounds():
    pins = {}
    for constraint in requirements_in("constraints.txt"):
        (pin,) = constraint.specifier
        assert pin.operator == "==", constraint
        # A package may have one pin for each range of Python versions.
        pins.setdefault(canonicalize_name(constraint.name), []).append(pin.version)
    for wanted in requirements_in("requirements.txt") + requirements_in("requirements-dev.txt"):
        versions = pins.get(canonicalize_name(wanted.name))
        advice = f"{wanted} is pinned at {versions}. Refresh constraints.txt: see CONTRIBUTING.md."
        assert versions, advice
        assert all(version in wanted.specifier for version in versions), advice


def test_the_constraints_name_no_index():
    assert "://" not in (ROOT / "constraints.txt").read_text()


def test_a_change_to_any_list_makes_the_environment_stale(tmp_path, monkeypatch):
    for name in LISTS:
        shutil.copy(ROOT / name, tmp_path)
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    for name in LISTS:
        before = environment.fingerprint("requirements-dev.txt")
        with (tmp_path / name).open("a") as file:
            file.write("six==1.16.0\n")
        assert environment.fingerprint("requirements-dev.txt") != before
