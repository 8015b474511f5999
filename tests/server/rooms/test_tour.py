import json

import pytest

from tests.server.calls import call, ok
from tests.server.schema.test_schemas import fits
from tests.server.tour import Tour, by_rest, by_rpc, by_websocket


@pytest.mark.parametrize("transport", [by_rest, by_rpc, by_websocket])
def test_a_match_by_each_transport(site, game, transport):
    Tour(site, game, transport).run()


def test_both_schemas_describe_every_answer(site, game):
    url = site.servers[0].url
    openapi = ok(site.http.get(f"{url}/openapi.json"))
    openrpc = ok(site.http.post(f"{url}/rpc", json=call("rpc.discover")))["result"]
    routes = {
        each["operationId"]: each for path in openapi["paths"].values() for each in path.values()
    }
    methods = {each["name"]: each for each in openrpc["methods"]}

    def checked(site, replica, headers, method, params):
        answer = by_rpc(site, replica, headers, method, params)
        responses = routes[method]["responses"]
        if isinstance(answer, str):
            assert f'"{answer}"' in json.dumps(responses), method
        else:
            content = (responses.get("200") or responses["201"])["content"]["application/json"]
            assert fits(openapi, content["schema"], answer), method
            assert fits(openrpc, methods[method]["result"]["schema"], answer), method
        return answer

    Tour(site, game, checked).run()
