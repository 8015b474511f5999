"""scripts/load and scripts/setup, in a checkout whose Python only says how it was called."""

import shutil
import subprocess

import pytest

from bench.load.plan import ROOT


@pytest.fixture
def script(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    sources = ["constraints.txt", "pyproject.toml", "setup.py", "kmcore/board.pyx"]
    for name in (*sources, ".venv/bin/python"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text('#!/bin/sh\necho "in $(basename "$(pwd)"): $*"\n')
        (tmp_path / name).chmod(0o755)

    def run(name, *arguments):
        command = [tmp_path / "scripts" / name, *arguments]
        return subprocess.check_output(command, cwd=tmp_path / "kmcore", text=True)

    return run


def test_load_installs_its_tools_once_and_runs_in_the_callers_folder(script):
    assert "--editable .[load]" in script("load")
    assert "--editable" not in script("setup")
    assert script("load", "--soak", "1").endswith("in kmcore: -P -m bench.load --soak 1\n")


def test_more_tools_are_added_without_compiling_again(script):
    script("setup")
    for option in ("--load", "--dev"):
        calls = script("setup", option)
        assert "--requirement" in calls
        assert "--editable" not in calls
    assert "install" not in script("setup", "--dev")


def test_the_development_tools_include_those_for_load(script):
    assert "--editable .[dev]" in script("setup", "--dev")
    assert "install" not in script("load")


def test_every_install_is_pinned_and_new_pins_are_installed(script, tmp_path):
    installs = [line for line in (script("setup") + script("load")).splitlines() if "pip" in line]
    assert len(installs) == 3
    assert all("--constraint constraints.txt" in line for line in installs)
    (tmp_path / "constraints.txt").write_text("httpx==0.28.1\n")
    assert "--editable .[load]" in script("load")
