"""Each check passes on what a real server did, and fails once that is falsified."""

import asyncio
from random import Random

import pytest

from bench.server import audit
from bench.server.client import connected
from bench.server.players import Sighting
from bench.server.simulation import Simulation
from kmcore import Result
from tools.processes import Redis, Server

KIND = {"game": "dots", "clock": {"initial_s": 600, "increment_s": 0}}
RESIGNED = Result(2, "resigned")
CONFIRMED = {(1, 0): "a1-b1", (1, 1): "b1-c1", (2, 0): "a2-b2"}


async def play_two_rounds(redis, port):
    """Seat 1 resigns the first, and the second is an agreed draw."""
    simulation, seen = Simulation([port], Random(1)), set()
    seats = sorted([await simulation.match(KIND) for _ in range(2)], key=lambda each: each["seat"])
    id = seats[0]["room"]["id"]

    async def act(seat, action, **fields):
        room = await client.call(f"room.{action}", id=id, token=seats[seat - 1]["token"], **fields)
        seen.add(Sighting.of(room))
        if room["request"]:
            await act(3 - seat, "accept", request_id=room["request"]["id"])

    async with connected(port) as client:
        await act(1, "move", move="a1-b1")
        await act(2, "move", move="b1-c1")
        await act(1, "resign")
        await act(1, "rematch")
        await act(1, "move", move="a2-b2")
        await act(2, "draw")
        evidence = await audit.gather_evidence(audit.stored_rooms(redis)[id], [], [client])
    return evidence._replace(confirmed=CONFIRMED, seen=seen), simulation.matches


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    with Redis(folder) as redis, Server(folder, redis_url=redis.url) as server:
        return asyncio.run(play_two_rounds(redis, server.port))


def saw(**changes):
    sighting = Sighting(1, ("a1-b1", "b1-c1"), RESIGNED, (0, 1, 0))._replace(**changes)
    return lambda real: {"seen": real.seen | {sighting}}


def recorded(number, result):
    def falsify(real):
        rounds = list(real.rounds)
        rounds[number - 1] = rounds[number - 1]._replace(result=result)
        return {"rounds": rounds}

    return falsify


def stored(**changes):
    return lambda real: {"stored": real.stored | changes}


def test_what_really_happened_passes(played):
    evidence, matches = played
    assert [each.result for each in evidence.rounds] == [RESIGNED, Result(None, "agreed")]
    assert saw()(evidence) == {"seen": evidence.seen}
    assert audit.check_room(evidence) == []
    assert list(audit.check_matches(matches, [evidence.stored])) == []


@pytest.mark.parametrize(
    ("falsify", "violation"),
    [
        (lambda real: {"confirmed": CONFIRMED | {(1, 2): "c1-d1"}}, "a confirmed move was lost"),
        (lambda real: {"confirmed": CONFIRMED | {(2, 0): "c1-d1"}}, "a confirmed move was lost"),
        (lambda real: {"confirmed": {(1, 0): "a1-b1"}}, "stored that was not confirmed"),
        (stored(version=7), "the version does not count"),
        (saw(moves=("c1-d1",)), "told of a move"),
        (saw(round=3), "or a round that is not stored"),
        (saw(result=Result(1, "timeout"), series=(1, 0, 0)), "round 1 has two results"),
        (saw(result=Result(2, "abandoned")), "round 1 has two results"),
        (saw(moves=("a1-b1",)), "round 1 has two results"),
        (recorded(1, Result(1, "resigned")), "round 1 has two results"),
        (recorded(2, None), "round 2 has two results"),
        (saw(series=(0, 2, 0)), "in round 1, the series"),
        (saw(round=2, moves=(), result=None, series=(0, 0, 0)), "in round 2, the series"),
        (recorded(2, None), "a timed game never ended"),
        (lambda real: stored(computer=2)(real) | recorded(2, None)(real), "still owes a reply"),
        (lambda real: {"last_seen": [real.last_seen[0]._replace(result=None)]}, "did not end on"),
        (stored(moves=""), "did not end on"),
    ],
)
def test_a_falsified_room_fails(played, falsify, violation):
    evidence, _ = played
    assert violation in "\n".join(audit.check_room(evidence._replace(**falsify(evidence))))


def test_a_falsified_match_fails(played):
    evidence, matches = played
    room, [answer, _] = evidence.stored, matches["player 0"]

    def violations(answers, *rooms):
        return "".join(audit.check_matches({"player 0": answers}, rooms))

    for other in ({"room": {"id": "other"}}, {"seat": 3 - answer["seat"]}, {"token": "other"}):
        assert "gave two seats" in violations([answer, answer | other], room)
    assert "gave two seats" in violations([answer], room, room | {"id": "never told of"})
    assert "not stored" in violations([answer])
    assert "never answered" in violations([], room)
