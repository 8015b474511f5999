"""The lobby, matchmaking, the archive and cancelling on each set-up, as the manual's user."""

from collections import Counter
from contextlib import ExitStack
from functools import partial

import pytest

from bench.server.client import new_key
from tests.server.calls import refused
from tests.server.matches import (
    API_KEYS,
    GAMES,
    agree,
    ending,
    get_lobby,
    listed_ids,
    match,
    new_clock,
    under_way,
)
from tests.server.rooms.test_races import race
from tests.server.sites import serving
from tests.server.stores.redis.deployments import (
    LOCKED,
    PASSWORD,
    ask,
    start_cluster,
    start_replica,
    start_sentinel,
)
from tests.server.stores.redis.test_access_lists import assert_nothing_was_denied, manual_rules
from tests.server.streams import WebSocket
from tests.server.tour import Tour
from tools.processes import HOST, Redis

USER = "kmserver:listed"


def single(stack, folder, replicas):
    master = stack.enter_context(Redis(folder, *LOCKED))
    if replicas:
        start_replica(stack, folder, master)
    return [master], f"redis://{USER}@{HOST}:{master.port}"


def sentinel(stack, folder, replicas):
    masters, _ = single(stack, folder, replicas)
    port = start_sentinel(stack, folder, masters[0]).port
    return masters, f"redis+sentinel://{USER}@{HOST}:{port}/main?sentinel_password=watchword"


def cluster(stack, folder, replicas):
    nodes = start_cluster(stack, folder, 3 + 3 * replicas)
    return nodes[:3], f"redis://{USER}@{HOST}:{nodes[0].port}"


SET_UPS = [
    (cluster, 0),
    (sentinel, 1),
    *(
        pytest.param(each, marks=pytest.mark.full)
        for each in [(single, 0), (single, 1), (sentinel, 0), (cluster, 1)]
    ),
]


@pytest.fixture(scope="module", params=SET_UPS, ids=lambda each: f"{each[0].__name__}-{each[1]}")
def site(request, tmp_path_factory):
    (start, replicas), folder = request.param, tmp_path_factory.mktemp("matches")
    with ExitStack() as stack:
        masters, url = start(stack, folder, replicas)
        for master in masters:
            ask(master, *manual_rules("kmserver"))
        settings = {"redis_url": url, "redis_wait_replicas": replicas, "api_keys": API_KEYS}
        site = stack.enter_context(serving(folder, **settings))
        site.masters = masters
        yield site
        assert_nothing_was_denied(*masters)  # the list allows no SCAN or KEYS


@pytest.fixture
def wish():
    return {"game": "dots", "clock": new_clock()}


def lifetimes(site, pattern="*"):
    found = {}
    for master in site.masters:
        with master.client(password=PASSWORD) as client:
            found |= {key.decode(): client.pttl(key) for key in client.scan_iter(pattern)}
    return found


@pytest.mark.parametrize("game", GAMES)
def test_every_operation(site, game):
    Tour(site, GAMES[game]).run()


def test_callers_who_come_together_end_up_in_pairs(site, wish):
    people = race(partial(match, site, wish))
    assert list(Counter(person.id for person in people).values()) == [2] * 8
    assert len(listed_ids(site, wish["clock"], status="playing")) == 8


def test_a_flag_reaches_a_stream_on_the_other_replica(site):
    host = site.create(clock={"initial_s": 1})
    with host.elsewhere().follow(WebSocket) as stream:
        host.spectator().do("join", invite=host.invite)
        assert ending(stream.until(ending)) == (None, "aborted")


def test_every_key_has_a_ttl_and_only_a_call_with_a_key_leaves_a_ticket(site, wish):
    tickets = set(lifetimes(site, "*ticket*"))
    host, guest = match(site, wish), match(site, wish, key=new_key())
    agree(host, guest, "rematch")
    found = lifetimes(site)
    assert -1 not in found.values()
    room, lobby = f"km:room:{{{host.id}}}", "km:room:{lobby}"
    assert {room, f"{room}:rounds", f"{lobby}:entries", f"{lobby}:expiries"} <= found.keys()
    assert len(lifetimes(site, "*ticket*").keys() - tickets) == 1


def test_games_go_on_while_the_index_is_unusable_and_a_sign_of_presence_mends_it(site, wish):
    key = "km:room:{lobby}:expiries"
    site.create(public=True, **wish)
    [node] = [master for master in site.masters if ask(master, "KEYS", key)]
    ask(node, "SET", key, "of the wrong type", "EX", 60)
    under_way(site, public=True)
    host = site.create(public=True, **wish)
    refused(get_lobby(site), 503, "store_unavailable")
    ask(node, "DEL", key, "km:room:{lobby}:entries")
    assert listed_ids(site, wish["clock"]) == []
    host.look()
    assert listed_ids(site, wish["clock"]) == [host.id]
