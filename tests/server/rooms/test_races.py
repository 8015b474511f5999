"""Of many calls at the same context, spread over the replicas, exactly one wins."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from bench.server.client import new_key
from tests.server.sites import connected
from tests.server.streams import Sse

RACERS = 16


def race(run):
    start = Barrier(RACERS)

    def racer(number):
        start.wait()
        return run(number)

    with ThreadPoolExecutor(RACERS) as threads:
        return list(threads.map(racer, range(RACERS)))


def at(person, number):
    return person.elsewhere() if number % 2 else person


def outcomes(responses):
    return Counter(response.json().get("code", "ok") for response in responses)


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
