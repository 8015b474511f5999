"""The manual's access lists, and one that lacks the channels."""

import re
from contextlib import ExitStack
from importlib.resources import files
from pathlib import Path

import pytest
from redis.exceptions import NoPermissionError

from tests.server.calls import refused
from tests.server.sites import serving
from tests.server.stores.redis.deployments import (
    LOCKED,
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


def manual_rules(user):
    manual = (Path(__file__).parents[4] / "docs" / "storage.md").read_text()
    [line] = re.findall(rf"^ACL SETUSER {user} .*", manual, re.MULTILINE)
    return line.replace(">PASSWORD", ">listed").split()


def assert_nothing_was_denied(*nodes):
    for node in nodes:
        assert ask(node, "ACL", "LOG") == []


def test_the_manuals_user_on_one_server(tmp_path):
    with Redis(tmp_path, *LOCKED) as redis:
        ask(redis, *manual_rules("kmserver"))
        url = f"redis://kmserver:listed@{HOST}:{redis.port}/2?client_name=kmcore"
        with serving(tmp_path, replicas=1, redis_url=url) as site:
            assert play_on(*site.pair(**SMALL))["status"] == "finished"
            wait_until(lambda: not ask(redis, "PUBSUB", "CHANNELS"), "the room to be unwatched")
        assert_nothing_was_denied(redis)


def test_the_manuals_user_can_wait_for_replicas(tmp_path):
    with ExitStack() as stack:
        master = stack.enter_context(Redis(tmp_path, *LOCKED))
        start_replica(stack, tmp_path, master)
        ask(master, *manual_rules("kmserver"))
        url = f"redis://kmserver:listed@{HOST}:{master.port}"
        settings = {"redis_url": url, "redis_wait_replicas": 1}
        site = stack.enter_context(serving(tmp_path, replicas=1, **settings))
        assert play_on(*site.pair(**SMALL), steps=2)["version"] == 2
        assert_nothing_was_denied(master)


def test_the_manuals_user_in_a_cluster(tmp_path):
    with ExitStack() as stack:
        nodes = start_cluster(stack, tmp_path, 3)
        for node in nodes:
            ask(node, *manual_rules("kmserver"))
        url = f"redis://kmserver:listed@{HOST}:{nodes[0].port}"
        site = stack.enter_context(serving(tmp_path, replicas=1, redis_url=url))
        host, guest = site.pair(**SMALL)
        key, _, source = owner_of(nodes, host)
        migrate(key, source, nodes[nodes.index(source) - 1])
        assert play_on(host, guest)["status"] == "finished"
        assert_nothing_was_denied(*nodes)


def test_the_manuals_users_with_sentinel(tmp_path):
    with ExitStack() as stack:
        master = stack.enter_context(Redis(tmp_path, *LOCKED))
        sentinel = start_sentinel(stack, tmp_path, master)
        ask(master, *manual_rules("kmserver"))
        sentinel.ask(*manual_rules("kmserver-sentinel"), password="watchword")
        query = "sentinel_username=kmserver-sentinel&sentinel_password=listed"
        url = f"redis+sentinel://kmserver:listed@{HOST}:{sentinel.port}/main?{query}"
        site = stack.enter_context(serving(tmp_path, replicas=1, redis_url=url))
        assert play_on(*site.pair(**SMALL))["status"] == "finished"
        assert_nothing_was_denied(master)
        assert sentinel.ask("ACL", "LOG", password="watchword") == []


def test_without_the_channels_nothing_is_stored_until_they_are_allowed(tmp_path):
    with Redis(tmp_path) as redis:
        redis.ask("ACL", "SETUSER", "mute", "on", ">listed", "~*", "+@all", "resetchannels")
        url = f"redis://mute:listed@{HOST}:{redis.port}"
        with serving(tmp_path, replicas=1, redis_url=url) as site:
            refused(site.post_room(), 503, "store_unavailable")
            assert redis.ask("DBSIZE") == 0
            wait_until(lambda: "channels km:room:*" in site.servers[0].log, "the cause in the log")
            redis.ask("ACL", "SETUSER", "mute", "&km:room:*")
            host, guest = site.pair(**SMALL)
            redis.ask("ACL", "SETUSER", "mute", "resetchannels")
            with host.spectator().open(WebSocket) as stream:
                assert stream.next() == ("refused", "store_unavailable")
            redis.ask("ACL", "SETUSER", "mute", "&km:room:*")
            assert play_on(host, guest)["status"] == "finished"


def test_the_channels_are_checked_on_redis_6_too(tmp_path):
    script = (files("kmserver.stores.redis") / "compare_and_set.lua").read_text()
    as_redis_6 = "local redis = setmetatable({acl_check_cmd = false}, {__index = redis})\n"
    write = "EVAL", as_redis_6 + script, 1, "key", "", "new", 60_000, "channel"
    with Redis(tmp_path) as redis:
        redis.ask("ACL", "SETUSER", "default", "resetchannels")
        with pytest.raises(NoPermissionError):
            redis.ask(*write)
        assert redis.ask("DBSIZE") == 0
        redis.ask("ACL", "SETUSER", "default", "allchannels")
        assert redis.ask(*write) == 1
