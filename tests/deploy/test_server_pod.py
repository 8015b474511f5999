"""The real kmserver, started, probed and stopped as its Deployment says."""

import signal

import httpx

from kmserver.network.server import LONGEST_CALL_SECONDS
from tests.deploy.containers import redis_pod, server_pod
from tests.deploy.rooms import look, moves, start_game
from tests.deploy.sources import manifest, pod_of, pod_settings
from tests.server.calls import refused
from tools.processes import HOST, wait_until

DEPLOYMENT = manifest("base/pool/deployment.yaml")
SECONDS_FOR_RUNNING_CALLS = LONGEST_CALL_SECONDS + 5  # and for the computer's replies


def test_rooms_outlive_both_pods_and_the_probes_ignore_redis(node):
    with redis_pod(node), server_pod(node) as server:
        id = start_game(server)
    with server_pod(node) as server:
        refused(look(server, id), 503, "store_unavailable")
        assert all(server.passes(probe) for probe in ("startup", "liveness", "readiness"))
        with redis_pod(node):
            wait_until(lambda: look(server, id).is_success, "Redis to be found")
            assert moves(server, id) == ["a1-b1"]


def test_a_pod_that_is_going_turns_unready_and_still_serves(node):
    with redis_pod(node), server_pod(node, KM_DRAIN_SECONDS="600") as server:
        id = start_game(server)
        server.send_signal(signal.SIGTERM)
        wait_until(lambda: not server.passes("readiness"), "the pod to turn unready")
        assert server.passes("liveness")
        assert moves(server, id) == ["a1-b1"]


def test_the_grace_period_covers_the_whole_shutdown():
    grace = pod_of(DEPLOYMENT)["terminationGracePeriodSeconds"]
    assert 0 < float(pod_settings()["KM_DRAIN_SECONDS"]) < grace - SECONDS_FOR_RUNNING_CALLS


def test_prometheus_finds_metrics_where_the_pod_says(node):
    annotations = DEPLOYMENT["spec"]["template"]["metadata"]["annotations"]
    port, path = annotations["prometheus.io/port"], annotations["prometheus.io/path"]
    with server_pod(node):
        assert "# TYPE " in httpx.get(f"http://{HOST}:{node.port(port)}{path}").text
