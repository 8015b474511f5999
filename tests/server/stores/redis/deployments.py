"""Redis with passwords, TLS, replicas, Sentinels or a Cluster, and games to play on it."""

from contextlib import suppress

from redis.crc import key_slot
from redis.exceptions import ConnectionError

from bench.server.client import new_key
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


def tls_options(certificate, port):
    return [
        f"tls-port {port}",
        f"tls-cert-file {certificate}",
        f"tls-key-file {certificate.with_suffix('.key')}",
        f"tls-ca-cert-file {certificate}",
        "tls-auth-clients no",
    ]


def start_cluster(stack, folder, size, certificate=None, last_nodes_slots=None):
    """The first three nodes are masters, and any others their replicas, unless given slots."""
    nodes, buses = [], [free_port() for _ in range(size)]
    for bus in buses:
        options = ["cluster-enabled yes", f"cluster-port {bus}", "cluster-node-timeout 2000"]
        tls_port = free_port()
        if certificate:
            options += [*tls_options(certificate, tls_port), "tls-cluster yes"]
        nodes.append(stack.enter_context(Redis(folder, *LOCKED, *options)))
        nodes[-1].tls_port = tls_port
    for node, slots in zip(nodes, [(0, 5461), (5461, 10923), (10923, 16384)], strict=False):
        ask(node, "CLUSTER", "ADDSLOTS", *set(range(*slots)) - set(last_nodes_slots or ()))
    if last_nodes_slots:
        ask(nodes[-1], "CLUSTER", "ADDSLOTS", *last_nodes_slots)
    for node in nodes[1:]:
        ask(node, "CLUSTER", "MEET", HOST, nodes[0].port, buses[0])
    for node in nodes:
        wait_until(lambda n=node: b"cluster_state:ok" in ask(n, "CLUSTER", "INFO"), "the cluster")
    for master, replica in zip(nodes, nodes[3:] if last_nodes_slots is None else [], strict=False):
        ask(replica, "CLUSTER", "REPLICATE", ask(master, "CLUSTER", "MYID"))
        wait_until(lambda r=replica: is_in_step(r), "replication")
        wait_for_acknowledgement(master)
    return nodes


def is_in_step(replica):
    return ask(replica, "INFO").get("master_link_status") == "up"


def owner_of(nodes, room):
    key = f"km:room:{{{room.id}}}"
    slot = ask(nodes[0], "CLUSTER", "KEYSLOT", key)
    [owner] = [node for node in nodes[:3] if ask(node, "CLUSTER", "COUNTKEYSINSLOT", slot)]
    return key, slot, owner


def wait_until_replicated(master, replica):
    offset = ask(master, "INFO")["master_repl_offset"]
    wait_until(lambda: ask(replica, "INFO")["slave_repl_offset"] >= offset, "replication")


def kill_once_replicated(master, replica):
    wait_until_replicated(master, replica)
    master.kill()


def start_replica(stack, folder, master):
    replica = stack.enter_context(Redis(folder, *LOCKED, f"replicaof {HOST} {master.port}"))
    wait_until(lambda: is_in_step(replica), "replication")
    wait_for_acknowledgement(master)
    return replica


def wait_for_acknowledgement(master):
    """A replica that has just synchronized gets no writes until its first periodic report."""
    with master.client(password=PASSWORD) as client:
        client.flushall()
        assert client.wait(client.info()["connected_slaves"], 4000)


def start_sentinel(stack, folder, master):
    watch = [
        "requirepass watchword",
        f"sentinel monitor main {HOST} {master.port} 1",
        f"sentinel auth-pass main {PASSWORD}",
        "sentinel down-after-milliseconds main 2000",
        "sentinel failover-timeout main 3000",
    ]
    return stack.enter_context(Redis(folder, *watch, sentinel=True))


def subscribers(redis, room):
    """How many servers watch the room at this node."""
    with suppress(ConnectionError):  # a Sentinel drops the clients of a node that it promotes
        return ask(redis, "PUBSUB", "NUMSUB", f"km:room:{{{room.id}}}:0")[1]


def migrate(key, source, target):
    """Move all that is in a key's slot, and leave the slot half moved. Returns what finishes it."""
    slot = key_slot(key.encode())
    source_id, target_id = (ask(node, "CLUSTER", "MYID") for node in (source, target))
    ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
    ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
    keys = ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 100)
    ask(source, "MIGRATE", HOST, target.port, "", 0, 5000, "AUTH", PASSWORD, "KEYS", *keys)
    return lambda: [ask(n, "CLUSTER", "SETSLOT", slot, "NODE", target_id) for n in (target, source)]
