"""A Cluster, given by one plain seed."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from redis.crc import key_slot

from kmserver.rooms.secrets import new_secret
from tests.server.calls import refused
from tests.server.searches import metric
from tests.server.sites import serving
from tests.server.stores.redis.deployments import (
    PASSWORD,
    SMALL,
    ask,
    kill_once_replicated,
    migrate,
    owner_of,
    play_on,
    start_cluster,
    step_through,
    subscribers,
)
from tests.server.streams import WebSocket
from tools.processes import HOST, wait_until


def test_games_on_a_cluster_even_as_a_room_is_moved(tmp_path):
    with ExitStack() as stack:
        nodes = start_cluster(stack, tmp_path, 4, last_nodes_slots=())
        url = f"redis://:{PASSWORD}@{HOST}:{nodes[0].port}"
        site = stack.enter_context(serving(tmp_path, redis_url=url))
        host, guest = site.pair(**SMALL)
        streams = [stack.enter_context(person.follow(WebSocket)) for person in (host, guest)]
        key, _, source = owner_of(nodes, host)
        step_through(host, guest, streams, 2)
        for target in (nodes[(nodes.index(source) + 1) % 3], nodes[3]):  # the last has no slot yet
            finish = migrate(key, source, target)
            step_through(host, guest, streams, 2)
            finish()
            step_through(host, guest, streams, 2)
            source = target
        assert step_through(host, guest, streams)["status"] == "finished"
        for number in range(20):
            assert play_on(*site.pair(key=f"{number:22}"), steps=1)["version"] == 1
        assert all(ask(node, "DBSIZE") for node in nodes[:3])
        assert metric(host.server, "store_memory_ratio") == 0
        for node, factor in zip(nodes, (100, 2, 10), strict=False):
            ask(node, "CONFIG", "SET", "maxmemory", factor * ask(node, "INFO")["used_memory"])
        wait_until(lambda: 0.4 < metric(host.server, "store_memory_ratio") < 0.6, "the fullest")


def cluster_cli(node, command, *arguments):
    program = ["redis-cli", "-a", PASSWORD, "--cluster", command, f"{HOST}:{node.port}"]
    subprocess.run([*program, *arguments], check=True, capture_output=True, timeout=60)


def wait_for_agreement(nodes):
    wait_until(lambda: len({str(slot_owners(node)) for node in nodes}) == 1, "one slot map")


def slot_owners(node):
    return sorted(
        (first, last, owner[1]) for first, last, owner, *_ in ask(node, "CLUSTER", "SLOTS")
    )


def test_a_node_that_is_emptied_and_removed_but_still_runs(tmp_path):
    """It was the only seed, held rooms, and held a server's subscriptions."""
    with ExitStack() as stack:
        keys = [f"{number:22}" for number in range(8)]
        slots = {key_slot(new_secret("room", key).encode()) for key in keys}  # few, to move quickly
        *others, leaver = nodes = start_cluster(stack, tmp_path, 4, last_nodes_slots=slots)
        leaver_id = ask(leaver, "CLUSTER", "MYID").decode()
        url = f"redis://:{PASSWORD}@{HOST}:{leaver.port}"
        site = stack.enter_context(serving(tmp_path, redis_url=url))
        pairs = [site.pair(key=key, **SMALL) for key in keys]
        host, guest = pairs[0]
        streams = [stack.enter_context(person.follow(WebSocket)) for person in (host, guest)]
        while not subscribers(leaver, host):
            for node in others:
                ask(node, "CLIENT", "KILL", "TYPE", "pubsub")
            wait_until(lambda: sum(subscribers(node, host) for node in nodes) == 2, "both")
        assert ask(leaver, "DBSIZE") == len(keys)

        wait_for_agreement(nodes)
        cluster_cli(others[0], "rebalance", "--cluster-weight", f"{leaver_id}=0")
        wait_for_agreement(nodes)
        cluster_cli(others[0], "del-node", leaver_id)
        assert ask(leaver, "PING")

        for first, second in pairs[1:]:
            first.do("move", move="a1-b1")
            assert second.look()["version"] == 1
        wait_until(lambda: sum(subscribers(node, host) for node in others) == 2, "both to leave")
        assert step_through(host, guest, streams)["status"] == "finished"


@pytest.mark.full
def test_an_unanswered_write_holds_up_no_other_node_and_is_not_sent_again(tmp_path):
    with ExitStack() as stack:
        nodes = start_cluster(stack, tmp_path, 3)
        url = f"redis://:{PASSWORD}@{HOST}:{nodes[0].port}"
        site = stack.enter_context(serving(tmp_path, replicas=1, redis_url=url))
        hosts = [site.pair(key=f"{number:22}")[0] for number in range(12)]
        hung = owner_of(nodes, hosts[0])[2]
        healthy = next(host for host in hosts if owner_of(nodes, host)[2] is not hung)
        ask(hung, "CLIENT", "PAUSE", 60_000, "WRITE")
        threads = stack.enter_context(ThreadPoolExecutor())
        stuck = threads.submit(hosts[0].post, "move", move="a1-b1")
        wait_until(lambda: ask(hung, "INFO")["blocked_clients"], "the write to arrive")
        healthy.do("move", move="a1-b1")
        ask(hung, "CLIENT", "KILL", "TYPE", "normal")
        ask(hung, "CLIENT", "UNPAUSE")
        refused(stuck.result(), 503, "store_unavailable")
        assert hosts[0].look()["version"] == 0


@pytest.mark.full
def test_a_game_through_a_cluster_failover(tmp_path):
    with ExitStack() as stack:
        nodes = start_cluster(stack, tmp_path, 4)
        url = f"redis://:{PASSWORD}@{HOST}:{nodes[0].port}"
        site = stack.enter_context(serving(tmp_path, redis_url=url))
        pairs = (site.pair(key=f"{number:22}", **SMALL) for number in range(50))
        host, guest = next(pair for pair in pairs if owner_of(nodes, pair[0])[2] is nodes[0])
        streams = [stack.enter_context(person.follow(WebSocket)) for person in (host, guest)]
        step_through(host, guest, streams, 4)
        kill_once_replicated(nodes[0], nodes[3])
        assert step_through(host, guest, streams)["status"] == "finished"


@pytest.mark.full
@pytest.mark.parametrize("option", ["ssl_ca_certs", "ssl_ca_path"])
def test_a_cluster_with_tls(tmp_path, certificate, option):
    subprocess.run(["openssl", "rehash", certificate.parent], check=True)
    authority = certificate.parent if option == "ssl_ca_path" else certificate
    with ExitStack() as stack:
        nodes = start_cluster(stack, tmp_path, 3, certificate)
        url = f"rediss://:{PASSWORD}@{HOST}:{nodes[0].tls_port}?{option}={authority}"
        site = stack.enter_context(serving(tmp_path, redis_url=url))
        for number in range(20):
            assert play_on(*site.pair(key=f"{number:22}"), steps=2)["version"] == 2
        assert all(ask(node, "DBSIZE") for node in nodes)
