from contextlib import closing

import pytest

from bench.load.calls import FailedError
from bench.load.link import Link
from bench.load.streams import EventStream, SocketStream


def test_connections_and_streams_outlive_a_restart(server):
    with closing(Link(server.url, 30)) as link:
        host = link.post("/v1/rooms", {"game": "dots", "require_presence": False})
        path = f"/v1/rooms/{host['room']['id']}"
        guest = link.post(f"{path}/join", {"invite": host["invite"]})
        with (
            closing(EventStream(server.url, host)) as events,
            closing(SocketStream(server.url, guest)) as socket,
        ):
            assert [stream.reach(0)["you"] for stream in (events, socket)] == [1, 2]
            server.stop()
            server.start()
            link.post(f"{path}/move", {"move": "a1-b1"}, host["token"])
            for stream in (events, socket):
                assert stream.reach(1)["state"]["moves"] == ["a1-b1"]

        for kind in (EventStream, SocketStream):
            stranger = kind(server.url, host | {"token": "x" * 22})
            with closing(stranger), pytest.raises(FailedError, match="401 bad_token"):
                stranger.reach(0)
