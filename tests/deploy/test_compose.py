"""compose.yaml is valid, and its commands and variables run the real programs."""

import json
import re
import shlex
import subprocess

import pytest
import yaml

from tests.deploy.containers import Container
from tests.deploy.rooms import look, moves, start_game
from tests.deploy.sources import ROOT, image
from tools.processes import HOST, wait_until

REDIS_PORT = 6379


def services():
    """As they are when no variable is set."""
    text = re.sub(r"\$\{\w+:-([^}]*)\}", r"\1", (ROOT / "compose.yaml").read_text())
    return yaml.safe_load(text)["services"]


def test_a_room_survives_a_crash_of_redis(node):
    redis, server, built = services()["redis"], services()["server"], image("server")
    node.resolve("redis", REDIS_PORT, REDIS_PORT)
    node.redirect_redis_cli()
    command = [*redis["entrypoint"], *shlex.split(redis["command"])]
    command += ["--bind", HOST, "--port", str(REDIS_PORT)]
    store = Container(node, command, {}, REDIS_PORT, node.mount("/data"))
    variables = {name: str(value or "") for name, value in server["environment"].items()}
    [published] = server["ports"]
    port = published.rpartition(":")[2]
    with store, Container(node, built.entrypoint, built.variables | variables, port) as game:
        check = redis["healthcheck"]["test"][1:]
        wait_until(lambda: store.execute(*check).returncode == 0, "Redis to be healthy")
        id = start_game(game)
        store.kill()
        store.start()
        wait_until(lambda: look(game, id).is_success, "Redis to be found")
        assert moves(game, id) == ["a1-b1"]
        assert store.execute("redis-cli", "dbsize").stdout == "1\n"


@pytest.mark.full
def test_compose_reads_it_and_publishes_only_the_server(tools, tmp_path):
    given = {"KM_RATE_LIMIT": "0", "KM_API_KEYS": f"a:{'s' * 22}", "KM_REQUIRE_API_KEY": "true"}
    (tmp_path / "env").write_text("".join(f"{name}={value}\n" for name, value in given.items()))
    command = [tools / "docker-compose", "--env-file", tmp_path / "env", "config", "--format=json"]
    environment = {"HOME": str(tmp_path)}
    ended = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
    config = json.loads(ended.stdout)
    server, redis = config["services"]["server"], config["services"]["redis"]
    assert given.items() <= server["environment"].items()
    assert [(port["host_ip"], port["published"]) for port in server["ports"]] == [(HOST, "8000")]
    assert redis["command"] == shlex.split(services()["redis"]["command"])
    assert "ports" not in redis
    [network] = redis["networks"]
    assert config["networks"][network]["internal"]
    assert network in server["networks"]
