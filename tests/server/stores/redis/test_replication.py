"""Waiting for replicas."""

import asyncio
import signal
from contextlib import ExitStack, contextmanager

import pytest
from redis.crc import key_slot

from bench.server import failover
from bench.server.client import new_key
from kmserver.rooms.secrets import new_secret
from kmserver.settings import read_settings
from tests.server.calls import refused
from tests.server.sites import serving
from tests.server.stores.redis.deployments import (
    LOCKED,
    PASSWORD,
    SMALL,
    ask,
    migrate,
    owner_of,
    play_on,
    start_cluster,
    start_replica,
    start_sentinel,
)
from tests.server.streams import WebSocket
from tools.processes import HOST, Redis, wait_until


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def test_nobody_is_told_of_a_move_until_a_replica_has_it(tmp_path):
    with ExitStack() as stack:
        master = stack.enter_context(Redis(tmp_path, *LOCKED))
        replica = start_replica(stack, tmp_path, master)
        url = f"redis://:{PASSWORD}@{HOST}:{master.port}"
        site = stack.enter_context(serving(tmp_path, redis_url=url, redis_wait_replicas=1))
        host, guest = site.pair()
        key, move = f"km:room:{{{host.id}}}", {"move": "a1-b1", "key": new_key()}
        stream = stack.enter_context(guest.spectator().follow(WebSocket))
        host.look()  # so that its server's copy is current, and it writes without reading first
        with frozen(replica):
            host.cannot("move", "store_unavailable", 503, **move)
            assert b"a1-b1" in ask(master, "GET", key)
            for person in (host, host.elsewhere()):
                ask(master, "CLIENT", "KILL", "TYPE", "normal")  # WAIT remembers by connection
                person.cannot("move", "store_unavailable", 503, **move)
            refused(guest.get(), 503, "store_unavailable")
            with pytest.raises(TimeoutError):
                stream.client.recv(0)
            assert "0 of 1 Redis replicas acknowledged" in host.server.log
        stream.until(lambda room: room["version"] == 1)
        assert host.do("move", **move)["version"] == 1
        assert b"a1-b1" in ask(replica, "GET", key)
        assert 604_000 < ask(master, "TTL", key) <= 604_800


@pytest.mark.full
def test_in_a_cluster_the_replica_must_be_that_of_the_node_that_wrote(tmp_path):
    with ExitStack() as stack:
        nodes = start_cluster(stack, tmp_path, 5)  # the third master has no replica
        url = f"redis://:{PASSWORD}@{HOST}:{nodes[0].port}"
        site = stack.enter_context(serving(tmp_path, redis_url=url, redis_wait_replicas=1))
        keys = (f"{number:22}" for number in range(50))
        key = next(key for key in keys if key_slot(new_secret("room", key).encode()) <= 5460)
        host, guest = site.pair(key=key, **SMALL)
        room_key, _, source = owner_of(nodes, host)
        finish = migrate(room_key, source, nodes[1])
        assert play_on(host, guest, 2)["version"] == 2
        finish()
        assert play_on(host, guest, 2)["version"] == 4
        finish = migrate(room_key, nodes[1], nodes[2])
        host.cannot("resign", "store_unavailable", 503)
        finish()
        assert b"resign" in ask(nodes[2], "GET", room_key)
        refused(guest.get(), 503, "store_unavailable")


@pytest.mark.full
def test_a_hung_sentinel_is_passed_over_but_one_must_answer(tmp_path):
    with ExitStack() as stack:
        master = stack.enter_context(Redis(tmp_path, *LOCKED))
        start_replica(stack, tmp_path, master)
        first, second = (start_sentinel(stack, tmp_path, master) for _ in range(2))
        hosts = f"{HOST}:{first.port},{HOST}:{second.port}"
        url = f"redis+sentinel://:{PASSWORD}@{hosts}/main?sentinel_password=watchword"
        settings = {"redis_url": url, "redis_wait_replicas": 1}
        site = stack.enter_context(serving(tmp_path, replicas=1, **settings))
        host, guest = site.pair(**SMALL)
        with frozen(second):
            assert play_on(host, guest, 2)["version"] == 2
            first.kill()
            refused(host.get(), 503, "store_unavailable")
        wait_until(lambda: host.get().status_code == 200, "the second Sentinel to count again")


@pytest.mark.full
def test_planned_failovers_lose_no_confirmed_move(tmp_path):
    tally = asyncio.run(failover.run(tmp_path, failovers=2, wait_replicas=1))
    assert tally.confirmed >= failover.ROOMS * len(failover.MOVES)
    assert tally.lost == 0


def test_the_setting_needs_redis(capsys):
    with pytest.raises(SystemExit):
        read_settings([], {"KM_REDIS_WAIT_REPLICAS": "1"})
    assert "needs KM_REDIS_URL" in capsys.readouterr().err
