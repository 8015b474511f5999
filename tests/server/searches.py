"""Searches that last, and a server's metrics, by which a test knows what it is doing."""

from contextlib import closing
from http.client import HTTPConnection
from json import dumps

import httpx
from prometheus_client.parser import text_string_to_metric_families

from tools.processes import HOST, wait_until

UNSOLVABLE = {"game": "dots", "options": {"rows": 5, "cols": 5}, "level": "hard"}
LONG = UNSOLVABLE | {"time_ms": 10_000}


def samples(server):
    text = httpx.get(f"{server.url}/metrics").text
    return [each for family in text_string_to_metric_families(text) for each in family.samples]


def metric(server, name, **labels):
    return sum(
        sample.value
        for sample in samples(server)
        if sample.name == f"kmcore_{name}" and labels.items() <= sample.labels.items()
    )


def until_searches(server, count):
    def under_way():
        return metric(server, "searches_running") + metric(server, "search_queue_depth")

    # Sooner than a LONG search ends by itself.
    wait_until(lambda: under_way() == count, f"{count} searches", seconds=8)


def begin_searches(server, path="/v1/ai/move", body=LONG, count=1):
    """They go on until the connection is closed."""
    until_searches(server, 0)
    connection = HTTPConnection(HOST, server.port)
    connection.request("POST", path, dumps(body))
    until_searches(server, count)
    return closing(connection)
