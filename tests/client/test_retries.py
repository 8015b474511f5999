import json

import pytest

from kmclient import ApiError, BadReplyError, Client, Spec, UnreachableError
from tests.client.stand_in import LOSE, PASS, stand_in


def busy(status, code, seconds):
    return status, json.dumps({"code": code, "detail": "busy"}), {"Retry-After": str(seconds)}


def test_a_write_whose_answer_is_lost_acts_once(server):
    with stand_in(server, *[LOSE, PASS] * 3) as proxy, Client(proxy.url) as client:
        host = client.create_room("dots")
        guest = client.join(host.room.id, host.invite)
        room = host.move("a1-b1", version=0)
    assert (guest.player, room.state.moves, room.version) == (2, ["a1-b1"], 1)
    bodies = [body for _, _, body in proxy.calls]
    assert bodies[0::2] == bodies[1::2]
    assert len({json.loads(body)["key"] for body in bodies}) == 3


@pytest.mark.parametrize("answer", [busy(503, "overloaded", 1), (429, "", {"Retry-After": "1"})])
def test_retry_after_is_waited_for(server, answer):
    with stand_in(server, answer) as proxy, Client(proxy.url) as client:
        assert client.games()
    (first, *_), (second, *_) = proxy.calls
    assert second - first >= 1


def test_too_long_a_wait_is_left_to_the_caller(server):
    with (
        stand_in(server, busy(429, "rate_limited", 60)) as proxy,
        Client(proxy.url) as client,
        pytest.raises(ApiError) as refusal,
    ):
        client.games()
    assert (refusal.value.retry_after, len(proxy.calls)) == (60, 1)


def test_a_refusal_is_not_repeated(server):
    with stand_in(server) as proxy, Client(proxy.url) as client, pytest.raises(ApiError):
        client.state(Spec("dots", moves="nonsense"))
    assert len(proxy.calls) == 1


def test_retries_come_to_an_end(server):
    with (
        stand_in(server, *[(502, "<html>", {})] * 50) as proxy,
        Client(proxy.url, retry_seconds=0.4) as client,
        pytest.raises(UnreachableError, match="502"),
    ):
        client.games()
    assert 1 < len(proxy.calls) < 6


@pytest.mark.parametrize("answer", [(200, "<html>", {}), (200, "{}", {}), (404, "no", {})])
def test_another_kind_of_server(server, answer):
    with stand_in(server, answer, answer) as proxy, Client(proxy.url) as client:
        with pytest.raises(BadReplyError):
            client.games()
        with pytest.raises(BadReplyError):
            next(client.watch("room"))


def test_unknown_fields_are_passed_over(server):
    answer = 200, '{"games": [], "new": 1}', {}
    with stand_in(server, answer) as proxy, Client(proxy.url) as client:
        assert client.games() == []
