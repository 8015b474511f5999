"""Every series and label that the alerts and the dashboard name is on a real server."""

import re
from collections import defaultdict

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bench.server.plain_http import CONTINUATION, TEXT, frame
from kmserver.network.websocket import MAX_FRAGMENTS
from kmserver.problems import CODES
from tests.deploy.monitoring import ALERTS, QUERIES
from tests.server.calls import ok
from tests.server.network.peers import websocket
from tools.processes import Redis, Server, wait_until

SECRET = "the-secret-of-the-key-for-a-site"
EXPRESSIONS = [rule["expr"] for rule in ALERTS.values()] + QUERIES
SERIES = re.compile(r"\b((?:kmcore|process)_\w+)(?:\{(.*?)\})?")
TARGET_LABELS = {"instance", "job", "namespace"}  # Prometheus adds these


def scrape(server):
    """Each series' labels, with their values."""
    series = defaultdict(lambda: defaultdict(set))
    for family in text_string_to_metric_families(httpx.get(f"{server.url}/metrics").text):
        for sample in family.samples:
            labels = series[sample.name]
            for label, value in sample.labels.items():
                labels[label].add(value)
    return dict(series)


@pytest.fixture(scope="module")
def exposed(tmp_path_factory):
    """After a game and a cut connection, since a labelled series appears only once it is used."""
    folder = tmp_path_factory.mktemp("series")
    with (
        Redis(folder, "maxmemory 64mb") as redis,
        Server(folder, redis_url=redis.url, api_keys=f"site:{SECRET}") as server,
        httpx.Client(base_url=f"{server.url}/v1", headers={"X-API-Key": SECRET}) as http,
    ):
        ok(http.post("/ai/move", json={"game": "morris", "level": "hard", "nodes": 100}))
        seat = ok(http.post("/rooms", json={"game": "dots", "mode": "computer"}), 201)
        token = {"Authorization": f"Bearer {seat['token']}"}
        ok(http.post(f"/rooms/{seat['room']['id']}/resign", headers=token))
        with websocket(server) as connection:
            fragments = frame(CONTINUATION, last=False) * MAX_FRAGMENTS
            connection.sendall(frame(TEXT, b"[", last=False) + fragments)
            wait_until(lambda: "kmcore_connections_cut_total" in scrape(server), "the cut")
        wait_until(lambda: "kmcore_store_memory_ratio" in scrape(server), "Redis's memory")
        return scrape(server)


def test_every_series_and_label_exists(exposed):
    for expression in EXPRESSIONS:
        selectors = SERIES.findall(expression)
        assert selectors or "up{" in expression
        grouping = set(re.findall(r"\w+", " ".join(re.findall(r"by \((.*?)\)", expression))))
        for name, matchers in selectors:
            assert name in exposed, expression
            labels = grouping | set(re.findall(r'(\w+)[=!~]+"', matchers))
            assert labels - TARGET_LABELS <= set(exposed[name]), expression


def test_every_value_that_is_matched_is_one_that_the_server_gives(exposed):
    known = {
        "code": {"ok", *CODES},
        "kind": exposed["kmcore_latency_seconds_bucket"]["kind"],
        "outcome": exposed["kmcore_searches_total"]["outcome"],
    }
    for label, values in re.findall(r'(\w+)[=!~]+"(.*?)"', " ".join(EXPRESSIONS)):
        assert label in TARGET_LABELS or set(values.split("|")) <= known[label]
