import json
import traceback
from contextlib import closing

import pytest

from kmclient import ApiError, BadReplyError, Client
from tests.client.matches import API_KEY
from tests.client.stand_in import stand_in


def test_the_key_goes_with_calls_and_streams(keyed):
    with Client(keyed.url, api_key=API_KEY) as site, Client(keyed.url, api_key="x" * 22) as wrong:
        seat = site.create_room("dots")
        with closing(seat.watch()) as rooms:
            assert next(rooms).you == 1
        assert API_KEY not in repr([site, vars(site), seat, vars(seat)])
        for call in (wrong.games, lambda: next(wrong.watch(seat.room.id))):
            with pytest.raises(ApiError, match="does not accept this API key") as refusal:
                call()
            assert (refusal.value.status, refusal.value.code) == (401, "bad_api_key")


@pytest.mark.parametrize("api_key", [None, ""])
def test_no_key_where_one_is_needed(keyed, api_key):
    with Client(keyed.url, api_key=api_key) as client:
        assert client.games()
        assert client.needs_api_key()
        with pytest.raises(ApiError, match="needs an API key"):
            client.create_room("dots")


def test_an_older_server_is_taken_to_need_no_key(server):
    with stand_in(server, (200, '{"games": []}', {})) as proxy, Client(proxy.url) as client:
        assert client.needs_api_key() is False


@pytest.mark.parametrize("form", ["{}\n", " {}", "{}\r\nHost: x", "{}é", "{}\0", "{}\udcff"])
def test_a_key_that_no_header_can_hold(form):
    with pytest.raises(ValueError, match="printable ASCII") as refusal:
        Client(api_key=form.format(API_KEY))
    assert API_KEY not in "".join(traceback.format_exception(refusal.value))


def test_a_redirect_does_not_take_the_key_elsewhere(server):
    with (
        stand_in(server) as other,
        stand_in(server, (307, "", {"Location": f"{other.url}/v1/games"})) as proxy,
        Client(proxy.url, api_key=API_KEY) as client,
        pytest.raises(BadReplyError, match="307"),
    ):
        client.games()
    assert (proxy.api_keys, other.api_keys) == ([API_KEY], [])


def test_a_refusal_that_quotes_the_key_is_not_passed_on(server):
    answer = 401, json.dumps({"code": "bad_api_key", "detail": f"unknown: {API_KEY}"}), {}
    with (
        stand_in(server, answer) as proxy,
        Client(proxy.url, api_key=API_KEY) as client,
        pytest.raises(ApiError) as refusal,
    ):
        client.games()
    assert API_KEY not in repr(refusal.value)
