import httpx
import pytest

from tests.server.calls import ok, refused
from tools.processes import Server

PREFLIGHT = {
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "authorization, content-type",
}


@pytest.mark.parametrize("path", ["/healthz", "/readyz"])
def test_probes(http, path):
    assert ok(http.get(path)) == {"status": "ok"}


@pytest.mark.parametrize("path", ["/nowhere", "/v1/games/", "/v1/%00%ff%0a"])
def test_an_unknown_route_is_a_problem(http, path):
    refused(http.get(path), 404, "not_found")


@pytest.mark.parametrize("path", ["/v1/state", "/rpc"])
def test_a_wrong_method_is_told_the_right_one(http, path):
    response = http.get(path)
    refused(response, 405, "method_not_allowed")
    assert response.headers["allow"] == "POST"


def test_cors_is_open_by_default_even_for_errors(http):
    origin = {"Origin": "https://game.example"}
    preflight = http.options("/v1/state", headers=origin | PREFLIGHT)
    assert preflight.status_code == 200
    assert "authorization" in preflight.headers["access-control-allow-headers"]
    failure = http.post("/v1/state", headers=origin)
    assert failure.headers["access-control-allow-origin"] == "*"
    assert failure.headers["access-control-expose-headers"] == "Retry-After, X-Request-Id"


def test_cors_can_be_narrowed(tmp_path):
    with Server(tmp_path, cors_origins="https://a.example, https://b.example/") as server:

        def allowed(origin):
            response = httpx.get(f"{server.url}/v1/games", headers={"Origin": origin})
            return response.headers.get("access-control-allow-origin")

        assert allowed("https://b.example") == "https://b.example"
        assert allowed("https://c.example") is None
