import socket
from contextlib import ExitStack

import httpx
import pytest

from kmserver.heartbeat import Heartbeat
from kmserver.network.sockets import listen
from tools.processes import HOST, Server, wait_until


def families_of(host):
    with ExitStack() as stack:
        listeners = [stack.enter_context(each) for each in listen(host, 0, Heartbeat(1, 1))]
        assert len({each.getsockname()[1] for each in listeners}) == 1
        return {each.family for each in listeners}


def test_every_address_means_both_families_where_the_system_has_them():
    both = {socket.AF_INET, socket.AF_INET6}
    assert families_of("::") == (both if socket.has_dualstack_ipv6() else {socket.AF_INET})
    assert families_of(HOST) == {socket.AF_INET}


def test_an_address_of_another_machine_is_an_error():
    with pytest.raises(OSError, match="assign"):
        families_of("192.0.2.1")


def test_an_ipv4_proxy_is_known_by_its_plain_address(tmp_path):
    with Server(tmp_path, host="::", trusted_proxies=HOST) as server:
        httpx.get(f"{server.url}/v1/games", headers={"X-Forwarded-For": "192.0.2.7"})
        wait_until(lambda: '"client":"192.0.2.7"' in server.log, "the log")
