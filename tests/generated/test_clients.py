"""Clients that the usual generators make from /openapi.json, checked for types and then run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tools.processes import Server

pytestmark = pytest.mark.full

HERE = Path(__file__).parent
NPM_PACKAGES = [
    "@types/node@20.19.43",
    "openapi-fetch@0.17.0",
    "openapi-typescript@7.13.0",
    "typescript@5.9.3",
]
PYTHON_GENERATOR = "openapi-python-client==0.29.1"  # in a venv: it needs another ruff than ours
PLAYED = "12 all_boxes 31 game_over 1\n"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        (tmp_path / "openapi.json").write_bytes(httpx.get(f"{server.url}/openapi.json").content)
        yield server


@pytest.fixture
def run(tmp_path):
    def run(*command, **variables):
        ended = subprocess.run(
            command, cwd=tmp_path, env=os.environ | variables, capture_output=True, text=True
        )
        assert ended.returncode == 0, ended.stdout + ended.stderr
        return ended.stdout

    return run


def test_typescript(server, run, tmp_path):
    run(HERE.parents[1] / "scripts/install-programs", "npm")
    run("npm", "install", "--prefix=.", "--no-audit", "--no-fund", *NPM_PACKAGES)
    run("node_modules/.bin/openapi-typescript", "openapi.json", "--output", "api.d.ts")
    shutil.copy(HERE / "play.mts", tmp_path)
    run(
        "node_modules/.bin/tsc",
        "--strict",
        "--module",
        "nodenext",
        "--target",
        "es2022",
        "play.mts",
    )
    assert run("node", "play.mjs", server.url) == PLAYED


def test_python(server, run, tmp_path):
    run(sys.executable, "-m", "venv", "venv")
    run("venv/bin/pip", "install", "--quiet", PYTHON_GENERATOR)
    (tmp_path / "config.yaml").write_text("literal_enums: true\npost_hooks: []\n")
    generate = ["generate", "--path=openapi.json", "--config=config.yaml", "--meta=none"]
    run("venv/bin/openapi-python-client", *generate, "--fail-on-warning")
    shutil.copy(HERE / "play.py.txt", tmp_path / "play.py")
    checks = ["--strict", "--follow-imports=silent", "--python-executable=venv/bin/python"]
    run(sys.executable, "-m", "mypy", *checks, "play.py")
    assert run("venv/bin/python", "play.py", server.url) == PLAYED
