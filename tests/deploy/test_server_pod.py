"""The real kmserver, started, probed and stopped as its Deployment says."""

import signal

import httpx
import pytest

from kmserver.network.server import LONGEST_CALL_SECONDS
from tests.deploy.containers import SECRETS, redis_pod, server_pod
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


def test_keys_come_from_their_secret_and_can_be_required(node):
    secret = "s" * 22
    secrets = SECRETS | {"api-keys": {"KM_API_KEYS": f"mysite:{secret}"}}
    assert pod_settings()["KM_REQUIRE_API_KEY"] == "false"
    with server_pod(node, secrets, KM_REQUIRE_API_KEY="true") as server:
        url, fields = f"{server.url}/v1/ai/move", {"game": "dots", "level": "easy"}
        refused(httpx.post(url, json=fields), 401, "bad_api_key")
        assert httpx.post(url, json=fields, headers={"X-API-Key": secret}).is_success


@pytest.mark.parametrize(
    ("folder", "chains"),
    [
        ("base", ["10.1.2.3", "fd00:10:244::5"]),
        ("overlays/gke", ["198.51.100.1, 35.191.9.9", "198.51.100.1, 130.211.3.9"]),
    ],
)
def test_the_client_is_found_behind_the_proxies(node, folder, chains):
    """The test is the last proxy, so the one that would call the pod is in the header too."""
    trusted = pod_settings(folder)["KM_TRUSTED_PROXIES"]
    trusted = trusted.replace("LOAD_BALANCER_ADDRESS", "198.51.100.1")
    with server_pod(node, KM_TRUSTED_PROXIES=f"{trusted},{HOST}") as server:
        for chain in chains:
            headers = {"X-Forwarded-For": f"192.0.2.1, 203.0.113.7, {chain}"}
            assert httpx.get(f"{server.url}/v1/games", headers=headers).is_success
        wait_until(lambda: server.log.count('"client":"203.0.113.7"') == len(chains), "the log")


def test_on_gke_a_server_does_not_start_without_the_load_balancers_address(node):
    with pytest.raises(RuntimeError, match="LOAD_BALANCER_ADDRESS"):
        server_pod(node, **pod_settings("overlays/gke")).start()
