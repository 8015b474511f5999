import pytest

from bench.server.client import new_key
from tests.server.calls import ok, refused
from tests.server.sites import timeless


def test_a_repeated_move_gives_the_current_room_and_no_409(site):
    host, guest = site.pair()
    move = {"move": "a1-b1", "version": 0, "key": new_key()}
    host.do("move", **move)
    guest.do("move", move="a1-a2")
    current = guest.do("pause")
    assert timeless(host.elsewhere().do("move", **move)) == timeless(current)


@pytest.mark.parametrize("action", ["undo", "rematch", "pause", "resign"])
def test_any_repeated_action_acts_once(site, action):
    host, guest = site.pair()
    host.do("move", move="a1-b1")
    key = new_key()
    host.do(action, key=key)
    current = guest.do("resume")
    assert timeless(host.elsewhere().do(action, key=key)) == timeless(current)


@pytest.mark.parametrize("action", ["accept", "decline"])
def test_a_repeated_answer_acts_once(site, action):
    host, guest = site.pair()
    answer = {"request_id": host.do("rematch")["request"]["id"], "key": new_key()}
    first = guest.do(action, **answer)
    assert timeless(guest.elsewhere().do(action, **answer)) == timeless(first)


def test_create_and_join_give_the_same_secrets_again(site):
    create, join = new_key(), new_key()
    host = site.create(key=create)
    stranger = host.spectator()
    seat = stranger.do("join", invite=host.invite, key=join)
    again = stranger.elsewhere().do("join", invite=host.invite, key=join)
    assert (again["seat"], again["token"]) == (2, seat["token"])
    for _ in range(20):
        host.do("resume", key=new_key())
    again = ok(site.post_room(replica=1, key=create, options=None), 201)
    assert (again["room"]["id"], again["room"]["status"]) == (host.id, "playing")
    assert (again["token"], again["invite"]) == (host.token, host.invite)


def test_the_same_key_with_other_fields_is_refused(site):
    create, join, move = new_key(), new_key(), new_key()
    host = site.create(key=create)
    stranger = host.spectator().elsewhere()
    stranger.do("join", invite=host.invite, key=join)
    host.do("move", move="a1-b1", key=move)
    for response in [
        site.post_room(key=create, seat=2),
        site.post_room(key=create, game="morris"),
        stranger.post("join", invite="another", key=join),
        host.post("move", move="a1-a2", key=move),
        host.post("resign", key=move),
        host.post("resign", key=create),
    ]:
        assert refused(response, 422, "invalid_request")["field"] == "key"


def test_a_refused_call_does_not_use_up_its_key(site):
    host, guest = site.pair()
    key = new_key()
    guest.cannot("move", "not_your_turn", move="a1-a2", key=key)
    host.do("move", move="a1-b1")
    assert guest.do("move", move="a1-a2", key=key)["version"] == 2


def test_the_last_sixteen_keys_of_a_seat_are_kept(site):
    host = site.create()
    keys = [new_key() for _ in range(17)]
    for key in keys:
        host.do("rematch", key=key)
    assert host.elsewhere().do("rematch", key=keys[1])["round"] == 18
    assert host.elsewhere().do("rematch", key=keys[0])["round"] == 19
