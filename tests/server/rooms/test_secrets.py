import json

from bench.server.client import new_key
from tests.server.calls import call, ok, refused
from tests.server.sites import Person
from tests.server.streams import Sse


def test_the_id_lets_anyone_watch_and_no_more(site):
    host, guest = site.pair()
    spectator = guest.spectator()
    assert [each.look()["you"] for each in (host, guest, spectator)] == [1, 2, None]
    response = spectator.post("move", move="a1-b1")
    refused(response, 401, "bad_token")
    assert response.headers["www-authenticate"] == "Bearer"


def test_the_invite_takes_the_free_seat_once(site):
    host = site.create(seat=2)
    stranger = host.spectator().elsewhere()
    stranger.cannot("join", "invalid_request", 422)
    stranger.cannot("join", "bad_invite", 403, invite=host.token)
    seat = stranger.do("join", invite=host.invite)
    assert (seat["seat"], seat["room"]["you"], seat["room"]["status"]) == (1, 1, "playing")
    stranger.cannot("join", "room_full", invite=host.invite)
    stranger.cannot("join", "bad_invite", 403, invite="wrong")


def test_a_token_acts_only_for_its_own_seat(site):
    host, guest = site.pair()
    guest.cannot("move", "not_your_turn", move="a1-b1")
    for wrong in (site.create().token, host.invite, host.id):
        impostor = Person(site, 1, host.id, wrong)
        impostor.cannot("move", "bad_token", 401, move="a1-b1")
        refused(impostor.get(), 401, "bad_token")


def test_a_join_with_a_token_gets_that_seat_back(site):
    host = site.create()
    seat = host.elsewhere().do("join", invite=host.invite)
    assert (seat["seat"], seat["token"], seat["room"]["status"]) == (1, host.token, "waiting")
    _, guest = site.pair()
    assert guest.elsewhere().do("join")["seat"] == 2


def test_every_secret_is_128_bits_of_its_own(site):
    pairs = [site.pair(key=key) for key in (None, None, new_key(), new_key())]
    secrets = [s for host, guest in pairs for s in (host.id, host.invite, host.token, guest.token)]
    assert len(set(secrets)) == len(secrets)
    assert {len(bytes.fromhex(secret)) for secret in secrets} == {16}


def test_no_secret_is_stored_shown_or_logged(site):
    keys = [new_key() for _ in range(3)]
    host = site.create(key=keys[0])
    token = host.spectator().elsewhere().do("join", invite=host.invite, key=keys[1])["token"]
    with host.follow(Sse) as stream:
        room = host.do("move", move="a1-b1", key=keys[2])
    refusals = [host.post("move", move="a1-a2", key=keys[2]), host.get(token=host.token)]
    places = [site.stored(host.id).decode(), json.dumps([room, stream.room, stream.connection])]
    places += [server.log for server in site.servers] + [each.text for each in refusals]
    for secret in (host.token, host.invite, token, *keys):
        assert secret not in "".join(places)


def test_a_token_is_not_taken_from_a_query_or_a_rest_body(site):
    host = site.create()
    assert (
        refused(host.spectator().get(token=host.token), 422, "invalid_request")["field"] == "token"
    )
    host.spectator().cannot("rematch", "invalid_request", 422, token=host.token)


def test_json_rpc_takes_id_and_token_as_params(site):
    host, guest = site.pair()
    params = {"id": host.id, "token": host.token, "move": "a1-b1"}
    reply = ok(site.http.post(f"{guest.server.url}/rpc", json=call("room.move", params)))
    assert reply["result"]["state"]["moves"] == ["a1-b1"]


def test_an_unknown_room(site):
    for id in ("0" * 32, "short", "%7Bx%7D%0A"):
        refused(Person(site, 0, id).get(), 404, "not_found")
        Person(site, 0, id, "token").cannot("resign", "not_found", 404)
