"""The real Redis, started and probed as its StatefulSet says, and backed up as the manual says."""

import subprocess
from pathlib import Path

import psutil
import pytest
import redis

from tests.deploy.containers import PASSWORD, redis_pod, server_pod
from tests.deploy.rooms import look, moves, start_game
from tests.deploy.sources import manual_blocks
from tests.server.calls import refused
from tools.processes import HOST, wait_until

AT_ONCE = "repl-diskless-sync-delay 0"  # a snapshot would wait 5 s for other takers

# Runs what kubectl exec is given in the pod's folder. The test itself restarts the pod.
KUBECTL = """
kubectl() {
  [ "$3" = exec ] || return 0
  while [ "$1" != -- ]; do shift; done
  (cd "$POD_FOLDER" && "${@:2}")
}
"""


def client(pod, password=PASSWORD):
    return redis.Redis(HOST, pod.port, password=password, decode_responses=True, retry=None)


def wait_for(pod):
    wait_until(lambda: pod.passes("readiness"), "Redis to be ready")


def follow_the_manual(heading, pod, folder):
    [script] = manual_blocks("sh", heading)
    environment = pod.environment | {"POD_FOLDER": str(pod.folder)}
    command = ["bash", "-euc", KUBECTL + script]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_it_is_durable_and_has_room_to_fork(node):
    with redis_pod(node) as pod, client(pod) as store:
        wait_for(pod)
        config = store.config_get("*")
    assert (config["appendonly"], config["appendfsync"]) == ("yes", "always")
    assert config["maxmemory-policy"] == "noeviction"
    assert Path(config["dir"]) == pod.folder.resolve()
    limit = int(pod.spec["resources"]["limits"]["memory"].removesuffix("Mi")) << 20
    assert 0 < int(config["maxmemory"]) < limit / 2


def test_the_password_is_needed_and_shown_nowhere(node):
    # Redis would otherwise write over its arguments, hiding whatever they were.
    with redis_pod(node, "set-proc-title no") as pod, client(pod, None) as stranger:
        with pytest.raises(redis.AuthenticationError):
            stranger.ping()
        arguments = psutil.Process(pod.pid).cmdline()
    assert arguments[0] == "redis-server"  # and no shell, which would keep SIGTERM from it
    assert PASSWORD not in " ".join(arguments) + pod.log


def test_while_loading_it_is_alive_and_not_ready(node):
    slowly = "key-load-delay 20000", "loading-process-events-interval-bytes 1024"
    with redis_pod(node) as pod, client(pod) as store:
        wait_for(pod)
        store.config_set("rdbcompression", "no")
        store.mset({f"key{number}": "x" * 1024 for number in range(5000)})
        store.bgrewriteaof()
        wait_until(lambda: store.info()["aof_base_size"], "the rewrite")
        wait_until(lambda: not store.info()["aof_rewrite_in_progress"], "the rewrite")
    with redis_pod(node, *slowly) as pod, client(pod) as store:
        assert (pod.passes("liveness"), pod.passes("readiness")) == (True, False)
        assert store.info()["loading"]
        store.config_set("key-load-delay", 0)
        wait_for(pod)
        assert store.dbsize() == 5000
    assert not pod.passes("liveness")


def test_a_backup_takes_the_rooms_back_to_when_it_was_made(node, tmp_path):
    with redis_pod(node, AT_ONCE) as pod, server_pod(node) as server:
        earlier = start_game(server)
        assert follow_the_manual("Backup", pod, tmp_path).returncode == 0
        later = start_game(server)
        assert follow_the_manual("Restore", pod, tmp_path).returncode == 0
        pod.stop()
        pod.start()
        wait_until(lambda: look(server, earlier).is_success, "the restored room")
        assert moves(server, earlier) == ["a1-b1"]
        refused(look(server, later), 404, "not_found")

        newest = start_game(server)
        pod.kill()
        pod.start()
        wait_until(lambda: look(server, newest).is_success, "the room made after the restore")
        assert moves(server, earlier) == ["a1-b1"]


def test_a_damaged_backup_replaces_nothing(node, tmp_path):
    with redis_pod(node, AT_ONCE) as pod, client(pod) as store:
        wait_for(pod)
        assert follow_the_manual("Backup", pod, tmp_path).returncode == 0
        store.set("later", "kept")
        [backup] = tmp_path.glob("*.rdb")
        backup.write_bytes(backup.read_bytes()[:-20])
        assert follow_the_manual("Restore", pod, tmp_path).returncode != 0
    with redis_pod(node) as pod, client(pod) as store:
        wait_for(pod)
        assert store.get("later") == "kept"
