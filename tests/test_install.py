"""Each way to install gives a kmserver that works outside the checkout."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from kmcore import GAMES
from tools.processes import Server

pytestmark = pytest.mark.full

ROOT = Path(__file__).parent.parent
PACKAGES = {"kmclient", "kmcore", "kmserver", "kmweb"}


def run(*command, cwd=None):
    ended = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the files as they are now, with nothing built in it."""
    copy = tmp_path_factory.mktemp("repository")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Snapshot"]):
        run("git", *step, cwd=copy)
    return copy


@pytest.fixture(scope="module")
def sources(repository, tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", dist, repository)
    [wheel], [sdist] = dist.glob("*.whl"), dist.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{repository.as_uri()}"}


def test_the_wheel_holds_only_our_packages(sources):
    with zipfile.ZipFile(sources["wheel"]) as wheel:
        names = wheel.namelist()
    assert {name.split("/")[0] for name in names if ".dist-info/" not in name} == PACKAGES
    assert {f"{package}/py.typed" for package in PACKAGES} <= set(names)
    assert {"kmcore/dots/book/4x4.book", "kmweb/index.html", "kmweb/js/locales/ro.js"} <= set(names)
    assert "kmweb/js/games/dots/style.css" in names
    assert not [name for name in names if name.endswith(".c")]


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_an_installed_server_plays(sources, source, tmp_path):
    scripts = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", scripts.parent)
    run(scripts / "pip", "install", "--quiet", sources[source], cwd=tmp_path)
    with Server(tmp_path, command=[scripts / "kmserver"]) as server:
        assert "ai.move" in httpx.get(f"{server.url}/docs").text
        hint = run(scripts / "km", "hint", "a1b1 a1a2 a2b2", "--server", server.url, cwd=tmp_path)
        assert "takes a box" in hint
        for game in GAMES:
            search = {"game": game, "level": "hard", "time_ms": 50}
            choice = httpx.post(f"{server.url}/v1/ai/move", json=search).json()
            state = httpx.post(f"{server.url}/v1/state", json={"game": game}).json()
            assert choice["move"] in state["legal"]
            assert httpx.post(f"{server.url}/v1/rooms", json={"game": game}).status_code == 201
