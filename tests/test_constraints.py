"""constraints.txt pins all that pyproject.toml asks for, within its bounds."""

import re
import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parent.parent
LINES = [line for line in (ROOT / "constraints.txt").read_text().splitlines() if line[:1] != "#"]


def pins():
    pairs = (line.split("==") for line in LINES)
    return {canonicalize_name(name): version for name, version in pairs}


def declared():
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project = pyproject["project"]
    lists = [pyproject["build-system"]["requires"], project["dependencies"]]
    lists += project["optional-dependencies"].values()
    requirements = [Requirement(line) for lines in lists for line in lines]
    return [each for each in requirements if each.name != project["name"]]


def dependencies_of(requirement):
    for line in requires(requirement.name) or []:
        needed = Requirement(line)
        extras = ["", *requirement.extras]
        if not needed.marker or any(needed.marker.evaluate({"extra": each}) for each in extras):
            yield needed


def test_each_line_is_a_name_and_a_version():
    assert [line for line in LINES if not re.fullmatch(r"[\w.-]+==[\w.]+", line)] == []


def test_every_dependency_direct_or_not_has_a_pin_that_it_allows():
    pinned, waiting, seen = pins(), declared(), set()
    while waiting:
        requirement = waiting.pop()
        version = pinned.get(canonicalize_name(requirement.name))
        assert version, f"{requirement} has no pin"
        assert requirement.specifier.contains(version, prereleases=True), requirement
        seen.add(requirement)
        waiting += [each for each in dependencies_of(requirement) if each not in seen]


@pytest.mark.parametrize("name", ["httpx", "uvicorn"])
def test_no_later_series_is_allowed_even_as_a_preview(name):
    [allowed] = [each.specifier for each in declared() if each.name == name]
    major, minor = map(int, pins()[name].split(".")[:2])
    later = [f"{major}.{minor + 1}.dev1", f"{major}.{minor + 1}", f"{major + 1}.0.dev1"]
    assert list(allowed.filter(later, prereleases=True)) == []
