"""Of many calls at the same moment, spread over the replicas, exactly one wins."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

from bench.server.client import new_key
from tests.server.matches import ending, let_pass, post_match, time_left, under_way
from tests.server.sites import connected
from tests.server.streams import Sse

RACERS = 16


def together(*calls):
    start = Barrier(len(calls))

    def racer(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(racer, calls))


def race(run):
    return together(*(partial(run, number) for number in range(RACERS)))


def code(response):
    return response.json().get("code", "ok")


def at(person, number):
    return person.elsewhere() if number % 2 else person


def outcomes(responses):
    return Counter(map(code, responses))


def test_joins(site):
    host = site.create()
    responses = race(lambda n: at(host.spectator(), n).post("join", invite=host.invite))
    assert outcomes(responses) == {"ok": 1, "room_full": RACERS - 1}


def test_moves(site):
    host, guest = site.pair()
    legal = host.look()["state"]["legal"]
    responses = race(lambda n: at(host, n).post("move", move=legal[n]))
    assert outcomes(responses) == {"ok": 1, "not_your_turn": RACERS - 1}
    winner = [response.status_code for response in responses].index(200)
    assert guest.look()["state"]["moves"] == [legal[winner]]


def test_consents(site):
    host, guest = site.pair()
    responses = race(lambda n: at((host, guest)[n // 2 % 2], n).post("rematch"))
    assert outcomes(responses) == {"ok": 1, "request_pending": RACERS - 1}
    request = host.look()["request"]
    other, answers = (guest, host)[request["by"] - 1], ["accept", "decline"]
    responses = race(lambda n: at(other, n).post(answers[n // 2 % 2], request_id=request["id"]))
    assert outcomes(responses) == {"ok": 1, "no_request": RACERS - 1}
    winner = [response.status_code for response in responses].index(200)
    assert host.look()["round"] == 2 - winner // 2 % 2


def test_retries_of_one_call(site):
    key = new_key()
    seats = [response.json() for response in race(lambda n: site.post_room(n, key=key))]
    assert len({(seat["room"]["id"], seat["token"], seat["invite"]) for seat in seats}) == 1
    host, key = site.create(key=key), new_key()
    responses = race(lambda n: at(host, n).post("rematch", key=key))
    assert {response.json()["round"] for response in responses} == {2}


def test_streams_of_one_seat(site):
    host = site.create()
    streams = race(lambda n: at(host, n).follow(Sse))
    assert connected(host.do("rematch"))[0]
    events = Counter(stream.next()[0] for stream in streams)
    for stream in streams:
        stream.close()
    assert events == {"room": 1, "replaced": RACERS - 1}


def test_joins_of_a_public_room_by_id_and_by_match(site, wish):
    anyone = site.create(public=True, **wish).spectator()
    responses = race(lambda n: at(anyone, n).post("join") if n > 1 else post_match(site, wish, n))
    seats = [response.json() for response in responses if response.is_success]
    assert [seat["seat"] for seat in seats if seat["room"]["id"] == anyone.id] == [2]
    assert set(outcomes(responses)) == {"ok", "room_full"}


def test_a_cancel_against_a_join(site, wish):
    for _ in range(10):
        host = site.create(public=True, **wish)
        cancel, join = together(
            partial(host.post, "cancel"), partial(host.spectator().elsewhere().post, "join")
        )
        assert (code(cancel), code(join), code(host.elsewhere().get())) in [
            ("ok", "not_found", "not_found"),
            ("not_allowed", "ok", "ok"),
        ]


def test_a_claim_against_a_return(site):
    for _ in range(10):
        host, guest = under_way(site)
        let_pass(host, 91)
        claim, back = together(partial(host.post, "claim"), guest.get)
        assert (code(claim), ending(back.json()), ending(host.look())) in [
            ("ok", (1, "abandoned"), (1, "abandoned")),
            ("too_early", None, None),
        ]


def test_a_move_against_the_flag(site):
    """The flag falls a little later each time, until the move is in time."""
    seen, margin_ms = set(), 0
    while len(seen) < 2:
        host, guest = under_way(site)
        room = host.look()
        let_pass(host, (time_left(room)[0] - margin_ms) / 1000)
        move = partial(host.post, "move", move=room["state"]["legal"][0])
        moved, *reads = together(move, guest.get, guest.spectator().get, host.spectator().get)
        room = guest.look()
        outcome = code(moved), ending(room), len(room["state"]["moves"]), room["version"]
        assert outcome in [("ok", None, 3, 3), ("game_over", (2, "timeout"), 2, 3)]
        assert {ending(read.json()) for read in reads} <= {None, ending(room)}
        seen.add(outcome)
        margin_ms = 0 if outcome[0] == "ok" else margin_ms * 1.3 + 2
