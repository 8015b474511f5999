import html
import json
import os
import re
import subprocess
from string import Template

import httpx
import jsonschema_rs
import pytest

from kmserver.operations import OPERATIONS
from tests.server.calls import call, ok
from tests.server.streams import open_socket
from tools.examples import PRESENCE_SECONDS, prepare
from tools.processes import Server


@pytest.fixture(scope="module")
def page(http):
    response = http.get("/docs")
    assert response.headers["content-type"].startswith("text/html")
    return response.text


def example(page, name, kind):
    found = re.search(rf'<section id="{name}">.*?<pre class="{kind}">(.*?)</pre>', page, re.DOTALL)
    return html.unescape(found[1])


def test_the_page_needs_nothing_from_outside(page):
    assert "<script" not in page
    links = set(re.findall(r'(?:href|src)="([^"#][^"]*)"', page))
    assert links == {"data:,", "openapi.json"}


def test_every_link_within_the_page_leads_somewhere(page):
    assert set(re.findall(r'href="#([^"]*)"', page)) <= set(re.findall(r'id="([^"]*)"', page))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("docs"), presence_ttl=PRESENCE_SECONDS) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, timeout=30) as client:
        yield client


@pytest.fixture
def variables(server, http, name):
    """What the example's variables stand for, in a room where its call makes sense."""
    return {"KM": server.url, **prepare(http, name)}


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_curl_example_runs(page, name, variables):
    command = f"exec {example(page, name, 'curl')} --silent --write-out ' %{{http_code}}'"
    environment = os.environ | variables
    with subprocess.Popen(["bash", "-c", command], env=environment, stdout=subprocess.PIPE) as curl:
        line = curl.stdout.readline().decode()
        curl.kill()
    operation = OPERATIONS[name]
    assert line.endswith("event: subscribed\n" if operation.streams else f"}} {operation.status}")


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_rpc_example_runs_and_gives_what_the_schema_says(server, http, page, name, variables):
    document = ok(http.post("/rpc", json=call("rpc.discover")))["result"]
    [method] = [method for method in document["methods"] if method["name"] == name]
    with open_socket(server.port) as socket:
        socket.send(Template(example(page, name, "rpc")).substitute(variables))
        result = json.loads(socket.recv(15))["result"]
    shown = method["examples"][0]["result"]["value"]
    for each in (result, shown):
        jsonschema_rs.validate(
            method["result"]["schema"] | {"components": document["components"]}, each
        )


def test_the_page_lists_every_code(page):
    for name in ("double_deal", "takes_junction", "no_progress", "timeout", "several_games"):
        assert f"<code>{name}</code>" in page
