import html
import json
import os
import re
import subprocess

import pytest

from kmserver.operations import OPERATIONS
from tests.server.calls import ok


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


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_curl_example_runs(server, page, name):
    command = example(page, name, "curl") + " --silent --fail-with-body"
    environment = os.environ | {"KM": server.url}
    ended = subprocess.run(["bash", "-c", command], env=environment, capture_output=True)
    assert ended.returncode == 0, ended.stdout
    assert json.loads(ended.stdout)


@pytest.mark.parametrize("name", OPERATIONS)
def test_the_rpc_example_runs(http, page, name):
    assert "result" in ok(http.post("/rpc", content=example(page, name, "rpc")))
