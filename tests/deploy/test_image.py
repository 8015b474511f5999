"""What the Dockerfile says, tried without building it."""

import tomllib

import httpx
import pytest

from tests.deploy.containers import Container
from tests.deploy.rooms import moves, start_game
from tests.deploy.sources import ROOT, dockerfile, image
from tools.processes import Server


def test_a_plain_build_serves_rooms_from_its_volume_and_reports_its_health(node):
    default = image(list(dockerfile())[-1])
    volume = node.mount("/data")
    with Container(node, default.entrypoint, default.variables, default.port) as server:
        assert moves(server, start_game(server)) == ["a1-b1"]
        assert server.execute(*default.healthcheck).returncode == 0
    assert "ConnectionRefusedError" in server.execute(*default.healthcheck).stderr
    assert (volume / "rooms.sqlite3").exists()


def test_it_listens_on_ipv4_and_ipv6(tmp_path):
    with Server(tmp_path, host=image("server").variables["KM_HOST"]) as server:
        for host in ("127.0.0.1", "[::1]"):
            assert httpx.get(f"http://{host}:{server.port}/healthz").is_success


@pytest.mark.parametrize("stage", ["server", "locust"])
def test_the_user_is_one_that_kubernetes_can_tell_from_root(stage):
    assert int(image(stage).user.partition(":")[0]) > 0


def test_all_that_is_copied_is_in_the_context_and_no_package_is_left_out():
    copied = {
        word
        for _, instructions in dockerfile().values()
        for instruction, rest in instructions
        if instruction == "COPY" and "--from" not in rest
        for word in rest.split()[:-1]
        if not word.startswith("--")
    }
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    assert copied == {line[1:] for line in lines if line.startswith("!")}
    assert [name for name in copied if not (ROOT / name).exists()] == []
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    folders = project["tool"]["setuptools"]["packages"]["find"]["where"]
    assert {*folders, "kmcore", project["project"]["readme"]} - {"."} <= copied
