"""The overlay's Job, its wait and its server, as local processes on one volume."""

import shutil
import subprocess

import pytest

from tests.deploy.containers import server_pod, variables_of
from tests.deploy.sources import container_of, image, manifest, pod_of
from tests.server.ai.test_tablebase import DRAWN, move

CLAIM, JOB, SERVERS = (
    manifest(f"overlays/tablebase/{name}.yaml") for name in ("claim", "job", "servers")
)
[WAIT] = pod_of(SERVERS)["initContainers"]


def mount_of(workload, container):
    [volume], [mount] = pod_of(workload)["volumes"], container["volumeMounts"]
    assert volume["persistentVolumeClaim"]["claimName"] == CLAIM["metadata"]["name"]
    assert mount["name"] == volume["name"]
    return mount


def test_the_servers_wait_for_the_job_and_then_play_from_its_tables(node, tables):
    builder, server = container_of(JOB), container_of(SERVERS)
    mounts = [mount_of(JOB, builder), mount_of(SERVERS, WAIT), mount_of(SERVERS, server)]
    assert [mount.get("readOnly", False) for mount in mounts] == [False, True, True]
    [volume] = {node.mount(mount["mountPath"]) for mount in mounts}
    shutil.copytree(tables, volume, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.json"))

    def start(container, *options):
        command = [node.localize(word) for word in container["command"]]
        return subprocess.Popen([*command, *options], env=node.environment({}))

    waiting = start(WAIT)
    try:
        with pytest.raises(subprocess.TimeoutExpired):
            waiting.wait(0.1)
        assert start(builder, "--pieces=4").wait(120) == 0
        with server_pod(node, **variables_of(server)) as pod:
            assert move(pod, DRAWN)["outcome"] == "draw"
        assert waiting.wait(60) == 0
    finally:
        waiting.kill()
        waiting.wait()


def test_the_job_may_write_to_the_volume():
    assert image("server").user.endswith(f":{pod_of(JOB)['securityContext']['fsGroup']}")
