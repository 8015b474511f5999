from contextlib import closing

import pytest

from bench.load.client.http import HttpClient
from bench.load.client.streams import EventStream, SocketStream
from bench.load.outcomes import FailedError


def test_connections_and_streams_outlive_a_restart(server):
    with closing(HttpClient(server.url, 30)) as client:
        host = client.post("/v1/rooms", {"game": "dots", "require_presence": False})
        path = f"/v1/rooms/{host['room']['id']}"
        guest = client.post(f"{path}/join", {"invite": host["invite"]})
        with (
            closing(EventStream(server.url, host)) as events,
            closing(SocketStream(server.url, guest)) as socket,
        ):
            assert [stream.wait_for_version(0)["you"] for stream in (events, socket)] == [1, 2]
            server.stop()
            server.start()
            client.post(f"{path}/move", {"move": "a1-b1"}, host["token"])
            for stream in (events, socket):
                assert stream.wait_for_version(1)["state"]["moves"] == ["a1-b1"]

        for kind in (EventStream, SocketStream):
            stranger = kind(server.url, host | {"token": "x" * 22})
            with closing(stranger), pytest.raises(FailedError, match="401 bad_token"):
                stranger.wait_for_version(0)
