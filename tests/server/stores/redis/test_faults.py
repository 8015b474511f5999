"""Redis down, slow, full, or behind a bad link."""

import signal

import pytest

from bench.server.client import new_key
from tests.server.calls import ok, refused
from tests.server.searches import metric
from tests.server.sites import connected, play, serving
from tests.server.streams import Sse, WebSocket
from tools.processes import DURABLE, HOST, Redis, wait_until
from tools.proxy import Proxy


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    with (
        Redis(folder, *DURABLE) as redis,
        Proxy(redis.port) as proxy,
        serving(folder, redis, redis_url=f"redis://{HOST}:{proxy.port}") as site,
    ):
        site.proxy = proxy
        yield site


def assert_only_rooms_are_down(site, host):
    for response in (host.post("move", move="a1-b1", key=host.key), host.elsewhere().get()):
        refused(response, 503, "store_unavailable")
    url = host.server.url
    ok(site.http.post(f"{url}/v1/ai/move", json={"game": "dots"}))
    ok(site.http.get(f"{url}/readyz"))
    assert "kmcore_store_memory_ratio" in site.http.get(f"{url}/metrics").text


def recovered(*people):
    for person in people:
        wait_until(lambda person=person: person.get().status_code == 200, "recovery")


def test_a_room_is_one_key_with_a_ttl_and_a_move_is_one_command(site):
    site.redis.ask("FLUSHALL")
    host, guest = site.pair()
    host.do("move", move="a1-b1")
    site.redis.ask("CONFIG", "RESETSTAT")
    guest.elsewhere().do("move", move="a1-a2")
    with site.redis.client() as client:
        calls = {name: each["calls"] for name, each in client.info("commandstats").items()}
        [key] = client.keys()
        assert 604_000 < client.ttl(key) <= 604_800
    # The one GET is the script's own.
    assert [calls[f"cmdstat_{name}"] for name in ("evalsha", "get", "set", "publish")] == [1] * 4


def test_a_reply_lost_after_the_write_does_not_apply_a_move_twice(site):
    host, guest = site.pair()
    play(host, guest, ["d4-e4", "a1-b1", "a1-a2", "a2-b2"])
    move = {"move": "b1-b2", "key": new_key()}  # it closes a box, so the host moves again
    with guest.follow(WebSocket) as stream:
        site.proxy.lose_reply_to(b"a2-b2 b1-b2")
        host.cannot("move", "store_unavailable", 503, **move)
        assert b"b1-b2" in site.stored(host.id)
        assert stream.until(lambda room: room["version"] == 5)["state"]["scores"] == [1, 0]
    for person in (host, host.elsewhere()):
        assert person.do("move", **move)["version"] == 5


def test_when_redis_dies_and_returns_streams_catch_up(site):
    host, guest = site.pair()
    host.key = new_key()
    with guest.follow(WebSocket) as seat, guest.spectator().follow(Sse) as spectator:
        site.redis.kill()
        assert_only_rooms_are_down(site, host)
        refused(site.post_room(), 503, "store_unavailable")
        with host.open(Sse) as refused_stream:
            assert refused_stream.next() == ("refused", "store_unavailable")
        # The guest's replica sleeps through the return, so that it misses the move's message.
        guest.server.send_signal(signal.SIGSTOP)
        site.redis.start()
        recovered(host)
        host.do("move", move="a1-b1", key=host.key)
        guest.server.send_signal(signal.SIGCONT)
        for stream in (seat, spectator):
            assert connected(stream.until(lambda room: room["version"] == 1)) == [True, True]
        assert site.redis.ask("PUBSUB", "CHANNELS", f"*{host.id}*"), "it only fell back on reading"
        host.do("pause")
        seat.until(lambda room: room["status"] == "paused")


def test_when_redis_hangs_calls_give_up_and_a_retry_acts_once(site):
    host, guest = site.pair()
    host.key = new_key()
    site.redis.send_signal(signal.SIGSTOP)
    try:
        assert_only_rooms_are_down(site, host)
    finally:
        site.redis.send_signal(signal.SIGCONT)
    recovered(host, guest)
    assert host.do("move", move="a1-b1", key=host.key)["version"] == 1


def test_near_its_memory_limit_redis_takes_moves_but_no_new_rooms(site):
    key = new_key()
    host, guest = site.pair(key=key)
    with site.redis.client() as client:
        client.setrange("ballast", 10_000_000, b"x")
        used = client.info("memory")["used_memory"]
        try:
            client.config_set("maxmemory", int(used * 1.1))
            refused(site.post_room(), 503, "store_unavailable")
            wait_until(lambda: 0.85 < metric(host.server, "store_memory_ratio") < 1, "the metric")
            assert site.create(key=key).id == host.id
            host.do("move", move="a1-b1")
            client.config_set("maxmemory", used // 2)
            guest.cannot("move", "store_unavailable", 503, move="a1-a2")
            assert guest.spectator().look()["version"] == 1
        finally:
            client.config_set("maxmemory", 0)
            client.delete("ballast")
    guest.do("move", move="a1-a2")


def test_a_room_of_the_same_id_in_another_database_is_not_heard(site, tmp_path):
    key = new_key()
    host = site.create(key=key)
    with (
        serving(tmp_path, replicas=1, redis_url=f"{site.redis.url}/1") as neighbour,
        host.follow(Sse) as stream,
    ):
        twin = neighbour.create(key=key)
        for _ in range(3):
            twin.do("rematch")
        host.spectator().do("join", invite=host.invite)
        _, room = stream.next()
    assert (twin.id, room["status"], room["round"]) == (host.id, "playing", 1)


def test_a_key_of_another_type_is_an_unreadable_room(site):
    host = site.create()
    key = f"km:room:{{{host.id}}}"
    site.redis.ask("DEL", key)
    site.redis.ask("LPUSH", key, "item")
    for person in (host, host.elsewhere()):
        person.cannot("rematch", "room_unreadable", 500)


def test_a_server_starts_without_redis_and_finds_it_later(tmp_path):
    redis = Redis(tmp_path)
    with serving(tmp_path, redis, replicas=1) as site:
        refused(site.post_room(), 503, "store_unavailable")
        wait_until(lambda: "the room store failed" in site.servers[0].log, "the log to be written")
        with redis:
            site.create()
