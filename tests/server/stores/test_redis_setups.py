"""Games on Redis with a password and TLS, on a Cluster, and through Sentinel."""

import subprocess
from contextlib import ExitStack

import pytest

from bench.server.client import new_key
from tests.server.calls import refused
from tests.server.sites import serving
from tests.server.streams import WebSocket
from tools.processes import HOST, Redis, free_port, wait_until

PASSWORD = "open-sesame"
LOCKED = [f"requirepass {PASSWORD}", f"masterauth {PASSWORD}", "repl-diskless-sync-delay 0"]
SMALL = {"options": {"rows": 2, "cols": 2}}


def ask(redis, *command):
    return redis.ask(*command, password=PASSWORD)


def play_on(host, guest, steps=99):
    """Play, retrying as a client should, and see each move arrive on the other replica."""
    with host.follow(WebSocket) as first, guest.follow(WebSocket) as second:
        return step_through(host, guest, [first, second], steps)


def step_through(host, guest, streams, steps=99):
    room = streams[0].room
    while steps and room["state"]["turn"]:
        mover, version = (host, guest)[room["state"]["turn"] - 1], room["version"]
        move = {"move": room["state"]["legal"][0], "version": version, "key": new_key()}
        wait_until(lambda m=mover, f=move: m.post("move", **f).status_code == 200, "a move", 40)
        for stream in streams:
            room = stream.until(lambda room, version=version: room["version"] > version)
        assert room["version"] == version + 1
        steps -= 1
    return room


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "redis.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    names = ["-subj", "/CN=redis", "-addext", f"subjectAltName=IP:{HOST}"]
    files = ["-keyout", path.with_suffix(".key"), "-out", path]
    subprocess.run([*command.split(), *names, *files], check=True, capture_output=True)
    return path


def tls_options(certificate, port):
    return [
        f"tls-port {port}",
        f"tls-cert-file {certificate}",
        f"tls-key-file {certificate.with_suffix('.key')}",
        f"tls-ca-cert-file {certificate}",
        "tls-auth-clients no",
    ]


def test_a_password_a_database_and_tls(tmp_path, certificate):
    port = free_port()
    url = f"rediss://:{PASSWORD}@{HOST}:{port}/3"
    with Redis(tmp_path, *LOCKED, *tls_options(certificate, port)) as redis:
        with serving(tmp_path, redis_url=f"{url}?ssl_ca_certs={certificate}") as site:
            assert play_on(*site.pair(**SMALL))["status"] == "finished"
        assert redis.ask("DBSIZE", password=PASSWORD, db=3) == 1
        wrong_password = f"{url.replace(PASSWORD, 'wrong-guess')}?ssl_ca_certs={certificate}"
        for bad_url, cause in [(url, "certificate verify failed"), (wrong_password, "password")]:
            with serving(tmp_path, replicas=1, redis_url=bad_url) as site:
                refused(site.post_room(), 503, "store_unavailable")
                site.servers[0].stop()
                log = site.servers[0].log
                assert cause in log
                assert PASSWORD not in log
                assert "wrong-guess" not in log


def test_a_unix_socket(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unix")
    with (
        Redis(folder, f"unixsocket {folder}/socket"),
        serving(folder, replicas=1, redis_url=f"unix://{folder}/socket") as site,
    ):
        site.create()


def start_cluster(stack, folder, size, certificate=None):
    """The first three nodes are masters, and any others their replicas."""
    nodes, buses = [], [free_port() for _ in range(size)]
    for bus in buses:
        options = ["cluster-enabled yes", f"cluster-port {bus}", "cluster-node-timeout 1000"]
        tls_port = free_port()
        if certificate:
            options += [*tls_options(certificate, tls_port), "tls-cluster yes"]
        nodes.append(stack.enter_context(Redis(folder, *LOCKED, *options)))
        nodes[-1].tls_port = tls_port
    for node, slots in zip(nodes, [(0, 5460), (5461, 10922), (10923, 16383)], strict=False):
        ask(node, "CLUSTER", "ADDSLOTSRANGE", *slots)
    for node in nodes[1:]:
        ask(node, "CLUSTER", "MEET", HOST, nodes[0].port, buses[0])
    for node in nodes:
        wait_until(lambda n=node: b"cluster_state:ok" in ask(n, "CLUSTER", "INFO"), "the cluster")
    for master, replica in zip(nodes, nodes[3:], strict=False):
        ask(replica, "CLUSTER", "REPLICATE", ask(master, "CLUSTER", "MYID"))
        wait_until(lambda r=replica: is_in_step(r), "replication")
    return nodes


def is_in_step(replica):
    return ask(replica, "INFO").get("master_link_status") == "up"


def owner_of(nodes, room):
    key = f"km:room:{{{room.id}}}"
    slot = ask(nodes[0], "CLUSTER", "KEYSLOT", key)
    [owner] = [node for node in nodes[:3] if ask(node, "CLUSTER", "COUNTKEYSINSLOT", slot)]
    return key, slot, owner


def test_games_on_a_three_node_cluster_even_as_a_room_is_moved(tmp_path):
    with ExitStack() as stack:
        nodes = start_cluster(stack, tmp_path, 3)
        url = f"redis://:{PASSWORD}@{HOST}:{nodes[0].port}"
        site = stack.enter_context(serving(tmp_path, redis_url=url))
        host, guest = site.pair(**SMALL)
        streams = [stack.enter_context(person.follow(WebSocket)) for person in (host, guest)]
        key, slot, source = owner_of(nodes, host)
        target = nodes[nodes.index(source) - 1]
        source_id, target_id = (ask(node, "CLUSTER", "MYID") for node in (source, target))
        step_through(host, guest, streams, 3)
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        ask(source, "MIGRATE", HOST, target.port, key, 0, 5000, "AUTH", PASSWORD)
        step_through(host, guest, streams, 3)
        for node in (target, source):
            ask(node, "CLUSTER", "SETSLOT", slot, "NODE", target_id)
        assert step_through(host, guest, streams)["status"] == "finished"
        for number in range(20):
            assert play_on(*site.pair(key=f"{number:22}"), steps=1)["version"] == 1
        assert all(ask(node, "DBSIZE") for node in nodes)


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


def kill_once_replicated(master, replica):
    offset = ask(master, "INFO")["master_repl_offset"]
    wait_until(lambda: ask(replica, "INFO")["slave_repl_offset"] >= offset, "replication")
    master.kill()


@pytest.mark.parametrize("failure", ["killed", pytest.param("deposed", marks=pytest.mark.full)])
def test_a_game_through_a_sentinel_failover(tmp_path, failure):
    with ExitStack() as stack:
        master = stack.enter_context(Redis(tmp_path, *LOCKED))
        replica = stack.enter_context(Redis(tmp_path, *LOCKED, f"replicaof {HOST} {master.port}"))
        wait_until(lambda: is_in_step(replica), "replication")
        watch = [
            "requirepass watchword",
            f"sentinel monitor main {HOST} {master.port} 1",
            f"sentinel auth-pass main {PASSWORD}",
            "sentinel down-after-milliseconds main 1000",
            "sentinel failover-timeout main 3000",
        ]
        sentinel = stack.enter_context(Redis(tmp_path, *watch, sentinel=True))
        hosts = f"{HOST}:{free_port()},{HOST}:{sentinel.port}"  # the first is down
        url = f"redis+sentinel://:{PASSWORD}@{hosts}/main?sentinel_password=watchword"
        site = stack.enter_context(serving(tmp_path, redis_url=url))
        host, guest = site.pair(**SMALL)
        streams = [stack.enter_context(person.follow(WebSocket)) for person in (host, guest)]
        step_through(host, guest, streams, 5)
        if failure == "killed":
            kill_once_replicated(master, replica)
        else:
            sentinel.ask("SENTINEL", "FAILOVER", "main", password="watchword")
            wait_until(lambda: len(ask(replica, "CLIENT LIST", "TYPE", "pubsub")) == 3, "both")
        assert step_through(host, guest, streams)["status"] == "finished"
        assert b'"turn":null' in ask(replica, "GET", f"km:room:{{{host.id}}}")


@pytest.mark.full
def test_a_cluster_with_tls(tmp_path, certificate):
    with ExitStack() as stack:
        nodes = start_cluster(stack, tmp_path, 3, certificate)
        url = f"rediss://:{PASSWORD}@{HOST}:{nodes[0].tls_port}?ssl_ca_certs={certificate}"
        site = stack.enter_context(serving(tmp_path, redis_url=url))
        for number in range(20):
            assert play_on(*site.pair(key=f"{number:22}"), steps=2)["version"] == 2
        assert all(ask(node, "DBSIZE") for node in nodes)


@pytest.mark.full
def test_sentinel_with_tls_and_no_password_in_the_log(tmp_path, certificate):
    master_port, sentinel_port = free_port(), free_port()
    watch = [
        *tls_options(certificate, sentinel_port),
        "tls-replication yes",
        "requirepass watchword",
        f"sentinel monitor main {HOST} {master_port} 1",
        f"sentinel auth-pass main {PASSWORD}",
    ]
    query = f"ssl_ca_certs={certificate}&sentinel_password=watchword"
    url = f"rediss+sentinel://:{PASSWORD}@{HOST}:{sentinel_port}/main?{query}"
    with (
        Redis(tmp_path, *LOCKED, *tls_options(certificate, master_port)),
        serving(tmp_path, redis_url=url) as site,
    ):
        refused(site.post_room(), 503, "store_unavailable")
        with Redis(tmp_path, *watch, sentinel=True):
            assert play_on(*site.pair(**SMALL))["status"] == "finished"
        log = site.servers[0].log
    assert "No master found" in log
    assert PASSWORD not in log
    assert "watchword" not in log
