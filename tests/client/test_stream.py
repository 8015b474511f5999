from contextlib import closing

import pytest

from kmclient import ApiError, Client, UnreachableError
from tools.processes import Server


def test_a_stream_outlives_a_restart_and_never_steals_its_seat_back(tmp_path):
    with Server(tmp_path) as server, Client(server.url) as client:
        host = client.create_room("dots", require_presence=False)
        client.join(host.room.id, host.invite)
        losses = []
        rooms = host.watch(on_lost=losses.append)
        assert next(rooms).you == 1
        server.kill()
        server.start()
        host.move("a1-b1")
        assert next(rooms).state.moves == ["a1-b1"]
        assert [type(loss) for loss in losses] == [UnreachableError]

        server.kill()
        server.start()
        with closing(host.watch()) as newer:
            next(newer)
            with pytest.raises(ApiError) as ending:
                next(rooms)
            assert ending.value.code == "replaced"
            assert client.room(host.room.id).seats[0].connected

        rooms = client.watch(host.room.id, reconnect_seconds=0.2)
        assert next(rooms).you is None
        server.kill()
        with pytest.raises(UnreachableError):
            list(rooms)


def test_a_stream_ends_when_its_room_expires(tmp_path):
    with Server(tmp_path, room_ttl=4) as server, Client(server.url) as client:
        rooms = client.watch(client.create_room("dots").room.id)
        next(rooms)
        with pytest.raises(ApiError, match="expired") as ending:
            list(rooms)
    assert ending.value.code == "not_found"
