"""The real Locust master and worker, started as the overlay says, load the server's pod."""

import httpx
import pytest

from tests.deploy.containers import LOCUST_KEY, Container, redis_pod, server_pod, variables_of
from tests.deploy.sources import ROOT, container_of, image, manifest, ports_of
from tools.processes import HOST, wait_until

pytestmark = pytest.mark.full

MASTER = container_of(manifest("overlays/locust/master.yaml"))
WORKER = container_of(manifest("overlays/locust/workers.yaml"))
SERVICE = manifest("overlays/locust/service.yaml")


def test_a_run_started_from_the_masters_page_plays_without_failures(node):
    node.add_service(SERVICE, MASTER)
    node.resolve_flag("--master-host", SERVICE["metadata"]["name"])
    for folder in ("bench", "tools"):
        (node.folder / folder).symlink_to(ROOT / folder)
    keys = {"KM_API_KEYS": f"locust:{LOCUST_KEY}:0", "KM_REQUIRE_API_KEY": "true"}
    locust, ports = image("locust"), ports_of(MASTER)

    def pod(spec, port):
        command = locust.entrypoint + spec["args"]
        hosts = [node.localize(word) for word in command if "host=" in word]
        assert all(HOST in host for host in hosts), "a host is none of the overlay's Services"
        return Container(node, command, locust.variables | variables_of(spec), port, spec=spec)

    # A worker listens nowhere, so it counts as started by the port that it calls.
    with (
        redis_pod(node),
        server_pod(node, **keys),
        pod(MASTER, ports["web"]) as master,
        pod(WORKER, ports["workers"]),
    ):

        def report():
            return httpx.get(f"{master.url}/stats/requests", timeout=30).json()

        assert master.passes("readiness")
        assert LOCUST_KEY not in httpx.get(master.url, timeout=30).text
        wait_until(lambda: report()["worker_count"] == 1, "the worker", 120)
        run = {"user_count": 4, "spawn_rate": 4, "user_classes": ["TwoPlayerRooms"]}
        assert httpx.post(f"{master.url}/swarm", data=run, timeout=30).json()["success"]
        wait_until(lambda: report()["stats"][-1]["num_requests"] >= 10, "some play", 120)
        assert report()["errors"] == []
