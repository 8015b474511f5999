"""Every operation of a match, once, by any transport and on any store."""

import json

from bench.server.client import new_key
from kmcore import read_record
from tests.server.calls import call
from tests.server.matches import ending, new_clock, url_of, with_key
from tests.server.sites import Person
from tests.server.streams import WebSocket, open_socket

_ROUTES = {
    "lobby.list": "GET /v1/lobby",
    "lobby.match": "POST /v1/lobby/match",
    "room.create": "POST /v1/rooms",
    "room.get": "GET /v1/rooms/{id}",
    "room.record": "GET /v1/rooms/{id}/record",
}


def by_rest(site, replica, headers, method, params):
    route = _ROUTES.get(method, "POST /v1/rooms/{id}/" + method.removeprefix("room."))
    verb, path = route.format(id=params.pop("id", "")).split()
    if token := params.pop("token", None):
        headers |= {"Authorization": f"Bearer {token}"}
    fields = {"params" if verb == "GET" else "json": params}
    response = site.http.request(verb, url_of(site, replica) + path, headers=headers, **fields)
    return response.json() if response.is_success else response.json()["code"]


def by_rpc(site, replica, headers, method, params):
    url = f"{url_of(site, replica)}/rpc"
    return _outcome(site.http.post(url, json=call(method, params), headers=headers).json())


def by_websocket(site, replica, headers, method, params):
    port = site.servers[replica % len(site.servers)].port
    with open_socket(port, additional_headers=headers) as socket:
        socket.send(json.dumps(call(method, params)))
        return _outcome(json.loads(socket.recv(30)))


def _outcome(reply):
    return reply["result"] if "result" in reply else reply["error"]["data"]["code"]


class Tour:
    """Its calls take turns among the replicas, and give the result or the problem's code."""

    def __init__(self, site, game, transport=by_rest):
        self._site, self._transport, self._calls = site, transport, 0
        self._wish = game | {"clock": new_clock()}

    def run(self):
        self._cancel(self._play(*self._match()))

    def _ask(self, method, seat=None, key_name=None, **params):
        self._calls += 1
        if seat:
            params |= {"id": seat["room"]["id"], "token": seat["token"]}
        headers = with_key(key_name) if key_name else {}
        return self._transport(self._site, self._calls, headers, method, params)

    def _listed(self, status):
        query = {"game": self._wish["game"], "status": status, "limit": 100}
        ids = []
        while True:
            page = self._ask("lobby.list", **query)
            ids += [room["id"] for room in page["rooms"] if room["clock"] == self._wish["clock"]]
            if not page["next"]:
                return ids
            query["cursor"] = page["next"]

    def _match(self):
        host = self._ask("lobby.match", key_name="site", name="Gold", **self._wish)
        id, wish = host["room"]["id"], self._wish | {"name": "Coral", "key": new_key()}
        assert self._listed("waiting") == [id]
        guest, again = (self._ask("lobby.match", **wish) for _ in range(2))
        assert (guest["room"]["id"], guest["token"]) == (id, again["token"])
        assert (self._listed("waiting"), self._listed("playing")) == ([], [id])
        return sorted([host, guest], key=lambda seat: seat["seat"])

    def _play(self, first, second):
        move = first["room"]["state"]["legal"][0]
        self._ask("room.move", first, move=move)
        assert self._ask("room.pause", second) == "not_allowed"
        assert self._ask("room.claim", second) == "too_early"
        request = self._ask("room.draw", second, version=1)["request"]
        assert ending(self._ask("room.accept", first, request_id=request["id"])) == (None, "agreed")
        request = self._ask("room.rematch", second)["request"]
        self._ask("room.accept", first, request_id=request["id"])
        assert ending(self._ask("room.resign", second)) == (1, "resigned")
        for seat in (first, second):
            assert self._ask("room.get", seat)["series"] == [1, 0, 1]
        record = self._ask("room.record", first, round=1)["record"]
        assert (read_record(record).moves, '"Coral"]' in record) == ([move], True)
        assert self._ask("room.cancel", first) == "not_allowed"
        return first["room"]["id"]

    def _cancel(self, matched_id):
        made = self._ask("room.create", public=True, metadata={"a": 1}, **self._wish)
        assert (self._listed("waiting"), made["room"]["metadata"]) == (
            [made["room"]["id"]],
            {"a": 1},
        )
        for id, right in [(matched_id, {"key_name": "site"}), (made["room"]["id"], {"seat": made})]:
            with Person(self._site, self._calls, id).follow(WebSocket) as stream:
                assert self._ask("room.cancel", id=id, **right) == {"id": id}
                assert stream.ending() == ("expired", {"id": id})
            assert self._ask("room.record", id=id, round=1) == "not_found"
        assert self._listed("waiting") == self._listed("playing") == []
