"""One Redis at one address."""

import re
import socket
from contextlib import ExitStack, suppress

import pytest

from tests.server.calls import refused
from tests.server.sites import serving
from tests.server.stores.redis.deployments import (
    LOCKED,
    PASSWORD,
    SMALL,
    ask,
    play_on,
    start_replica,
    step_through,
    subscribers,
    tls_options,
    wait_until_replicated,
)
from tests.server.streams import WebSocket
from tools.processes import HOST, Redis, free_port, wait_until
from tools.proxy import Proxy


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


class Rewriter(Proxy):
    """Stands for another kind of server, by replacing a pattern in all that passes."""

    def __init__(self, target_port, pattern, replacement):
        super().__init__(target_port)
        self._pattern, self._replacement = re.compile(pattern), replacement
        self.rewrites = 0

    def point_at(self, redis):
        """As when an address moves: the connections that are open stay where they are."""
        self._target = HOST, redis.port

    def _copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                data, count = self._pattern.subn(self._replacement, data)
                self.rewrites += count
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


READONLY_REPLIES = {  # to a script that writes, as each version words it
    "6.2": b"-ERR Error running script (call to f_HASH): @user_script:30: @user_script: 30: "
    b"-READONLY You can't write against a read only replica.\r\n",
    "7.0": b"-READONLY You can't write against a read only replica. script: HASH, "
    b"on @user_script:30.\r\n",
}


@pytest.mark.parametrize("version", ["6.2", pytest.param("7.0", marks=pytest.mark.full)])
def test_a_failover_behind_one_address(tmp_path, version):
    with ExitStack() as stack:
        master = stack.enter_context(Redis(tmp_path, *LOCKED))
        replica = start_replica(stack, tmp_path, master)
        address = Rewriter(master.port, rb"-[^\r\n]*READONLY.*\r\n", READONLY_REPLIES[version])
        url = f"redis://:{PASSWORD}@{HOST}:{stack.enter_context(address).port}"
        site = stack.enter_context(serving(tmp_path, redis_url=url))
        host, guest = site.pair(**SMALL)
        streams = [stack.enter_context(person.follow(WebSocket)) for person in (host, guest)]
        step_through(host, guest, streams, 4)
        wait_until_replicated(master, replica)
        ask(replica, "REPLICAOF", "NO", "ONE")
        ask(master, "REPLICAOF", HOST, replica.port)
        address.point_at(replica)
        assert step_through(host, guest, streams)["status"] == "finished"
        assert address.rewrites
        wait_until(lambda: subscribers(replica, host) == 2, "the subscriptions to follow")


def test_a_proxy_that_speaks_only_resp2(tmp_path):
    with (
        Redis(tmp_path, *LOCKED) as redis,
        Rewriter(redis.port, rb"(HELL|CLIEN|CLUSTE|COMMAN)[OTRD]\r\n", rb"\1X\r\n") as proxy,
        serving(tmp_path, redis_url=f"redis://:{PASSWORD}@{HOST}:{proxy.port}") as site,
    ):
        assert play_on(*site.pair(**SMALL))["status"] == "finished"
        assert "warning" not in site.servers[0].log


def test_options_that_are_honoured_or_ignored(tmp_path):
    query = "client_name=kmcore&socket_timeout=0.000001&protocol=3&decode_responses=False"
    with (
        Redis(tmp_path) as redis,
        serving(tmp_path, replicas=1, redis_url=f"{redis.url}?{query}") as site,
    ):
        assert play_on(*site.pair(**SMALL), steps=2)["version"] == 2
        assert "kmcore" in [client["name"] for client in redis.ask("CLIENT LIST")]
