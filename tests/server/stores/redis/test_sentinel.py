"""A master that Sentinels name."""

from contextlib import ExitStack

import pytest

from tests.server.calls import refused
from tests.server.sites import serving
from tests.server.stores.redis.deployments import (
    LOCKED,
    PASSWORD,
    SMALL,
    ask,
    kill_once_replicated,
    play_on,
    start_replica,
    start_sentinel,
    step_through,
    subscribers,
    tls_options,
)
from tests.server.streams import WebSocket
from tools.processes import HOST, Redis, free_port, wait_until


@pytest.mark.parametrize("failure", ["killed", pytest.param("deposed", marks=pytest.mark.full)])
def test_a_game_through_a_sentinel_failover(tmp_path, failure):
    with ExitStack() as stack:
        master = stack.enter_context(Redis(tmp_path, *LOCKED))
        replica = start_replica(stack, tmp_path, master)
        sentinel = start_sentinel(stack, tmp_path, master)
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
            wait_until(lambda: subscribers(replica, host) == 2, "both")
            assert ask(master, "ROLE")[0] == b"master", "they left only when it was demoted"
        assert step_through(host, guest, streams)["status"] == "finished"
        assert b'"turn":null' in ask(replica, "GET", f"km:room:{{{host.id}}}")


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
