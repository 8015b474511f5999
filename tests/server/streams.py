"""The two kinds of stream behind one interface. `next` gives (event, data), or None at the end."""

import json
import time
from contextlib import ExitStack
from http.client import HTTPConnection, IncompleteRead
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.server.calls import call
from tools.processes import HOST

PATIENCE = 15


class Stream:
    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def start(self):
        kind, data = self.next()
        assert kind == "subscribed", (kind, data)
        self.room, self.connection = data["room"], data["connection"]
        return self

    def until(self, condition):
        """The first Room from here on that meets the condition."""
        while not condition(self.room):
            kind, room = self.next()
            assert kind == "room"
            assert room["seq"] > self.room["seq"]
            self.room = room
        return self.room

    def ending(self):
        """The next event that is no Room."""
        while (event := self.next()) and event[0] == "room":
            pass
        return event


class Sse(Stream):
    def __init__(self, port, id, token=None, resume=None):
        self._connection = HTTPConnection(HOST, port, timeout=PATIENCE)
        query = "?" + urlencode({"resume": resume}) if resume else ""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self._connection.request("GET", f"/v1/rooms/{id}/events{query}", headers=headers)
        self.socket = self._connection.sock
        self.response = self._connection.getresponse()

    def next(self):
        if self.response.status != 200:
            return "refused", json.load(self.response)["code"]
        fields, deadline = {}, time.monotonic() + PATIENCE
        try:
            for line in self.response:
                assert time.monotonic() < deadline, "only heartbeats came"
                if line == b"\n" and "event" in fields:
                    return fields["event"], json.loads(fields["data"])
                name, _, value = line.decode().rstrip("\n").partition(": ")
                fields[name] = value
        except (IncompleteRead, ConnectionError):
            pass
        return None

    def close(self):
        self.response.close()
        self._connection.close()


class WebSocket(Stream):
    def __init__(self, port, id, token=None, resume=None):
        self._stack = ExitStack()
        self.client = self._stack.enter_context(open_socket(port, close_timeout=0.2))
        self.socket = self.client.socket
        self._id = id
        params = {"id": id, "token": token, "resume": resume}
        self.client.send(json.dumps(call("room.subscribe", params)))

    def next(self):
        try:
            message = json.loads(self.client.recv(PATIENCE))
        except ConnectionClosed:
            return None
        if "result" in message:
            return "subscribed", message["result"]
        if "error" in message:
            code = message["error"]["data"]["code"]
            return ("replaced", {"id": self._id}) if code == "replaced" else ("refused", code)
        kinds = {"room.updated": "room", "room.replaced": "replaced", "room.expired": "expired"}
        assert "id" not in message
        return kinds[message["method"]], message["params"]

    def close(self):
        self._stack.close()


def open_socket(port, **options):
    return connect(f"ws://{HOST}:{port}/ws", proxy=None, max_size=None, **options)
