"""Timed and public rooms: how tests make them, list them and let their time pass."""

import itertools
import json
from datetime import datetime

from tests.server.calls import ok
from tests.server.sites import Person

SECRETS = {"site": "the-secret-of-the-site", "rival": "the-secret-of-its-rival"}
API_KEYS = ",".join(f"{name}:{secret}" for name, secret in SECRETS.items())
GAMES = {
    "dots": {"game": "dots", "options": {"rows": 2, "cols": 2}},
    "morris": {"game": "morris", "options": {"board": "classic"}},
}
# The last step of each earns another: a box, or a mill.
TO_A_SECOND_STEP = {
    "dots": ["a1-b1", "a1-a2", "a2-b2", "c2-c3", "b3-c3", "b1-b2"],
    "morris": ["a1", "b2", "a4", "b4", "a7"],
}
CLOCK = {"initial_s": 300, "increment_s": 7}

_initial_seconds = itertools.count(5000)


def new_clock():
    """One that no other test has, so that its rooms match no others."""
    return {"initial_s": next(_initial_seconds), "increment_s": 1}


def with_key(name):
    return {"X-API-Key": SECRETS[name]}


def step(*people):
    """Make a move for whichever of them is to move."""
    room = people[0].spectator().look()
    mover = people[room["state"]["turn"] - 1]
    return mover.do("move", move=room["state"]["legal"][0])


def under_way(site, **fields):
    """Two people in a timed game, each past their first turn, with the host to move."""
    host, guest = site.pair(**{"clock": CLOCK} | fields)
    step(host, guest)
    step(host, guest)
    return host, guest


def edit(person, change):
    room = json.loads(person.site.stored(person.id))
    change(room)
    room["revision"] += 1
    person.site.store(person.id, json.dumps(room).encode())


def let_pass(person, seconds):
    """Make the stored room as it would be if nobody had touched it for so long."""

    def shift(room):
        room["written_at"] -= round(seconds * 1000)
        for seat, name in itertools.product(room["seats"], ["present_until", "away_since"]):
            if seat.get(name):
                seat[name] -= round(seconds * 1000)

    edit(person, shift)


def time_left(room):
    return [seat["clock_ms"] for seat in room["seats"]]


def ms(time):
    return round(datetime.fromisoformat(time).timestamp() * 1000)


def ending(room):
    result = room["state"]["result"]
    assert (room["status"] == "finished") == (result is not None)
    return result and (result["winner"], result["reason"])


def agree(asker, other, kind):
    return other.do("accept", request_id=asker.do(kind)["request"]["id"])


def get_record(person, **query):
    return person.site.http.get(f"{person.server.url}/v1/rooms/{person.id}/record", params=query)


def url_of(site, replica):
    return site.servers[replica % len(site.servers)].url


def post_match(site, wish, replica=0, **fields):
    return site.http.post(f"{url_of(site, replica)}/v1/lobby/match", json=wish | fields)


def match(site, wish, replica=0, **fields):
    seat = ok(post_match(site, wish, replica, **fields))
    person = Person(site, replica, seat["room"]["id"], seat["token"])
    person.seat = seat["seat"]
    return person


def get_lobby(site, replica=1, **query):
    return site.http.get(f"{url_of(site, replica)}/v1/lobby", params=query)


def listed(site, clock, **query):
    """The rooms with this clock, from every page."""
    rooms, query = [], {"limit": 100} | query
    while True:
        page = ok(get_lobby(site, **query))
        assert len(page["rooms"]) <= query["limit"]
        rooms += [room for room in page["rooms"] if room["clock"] == clock]
        if page["next"] is None:
            return rooms
        query["cursor"] = page["next"]


def listed_ids(site, clock, **query):
    return [room["id"] for room in listed(site, clock, **query)]
