"""Checks what the players of a fault run were told against what the servers have in the end."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bench.server.client import Client, Json
from bench.server.players import Player, Sighting
from kmcore import Game, Result, new_game, read_record
from kmcore import Player as Seat
from tools.processes import Redis

_WINNERS: dict[str, Seat] = {"1-0": 1, "0-1": 2}


class Round(NamedTuple):
    game: Game[Any]
    result: Result | None


class Evidence(NamedTuple):
    """All that is known of one room."""

    stored: Json
    rounds: list[Round]  # from its records
    confirmed: dict[tuple[int, int], str]  # moves, by round and ply
    seen: set[Sighting]
    last_seen: list[Sighting]  # on each player's stream, and by a later read on each replica


def stored_rooms(redis: Redis) -> dict[str, Json]:
    with redis.client() as client:
        values = client.mget(client.keys("km:room:{*}"))
    return {room["id"]: room for room in map(json.loads, filter(None, values))}


async def gather_evidence(
    stored: Json, players: Sequence[Player], replicas: Sequence[Client]
) -> Evidence:
    reads = [await replica.call("room.get", id=stored["id"]) for replica in replicas]
    records = [
        await replicas[number % len(replicas)].call("room.record", id=stored["id"], round=number)
        for number in range(1, stored["round"] + 1)
    ]
    last_seen = [Sighting.of(room) for room in (*reads, *(player.room for player in players))]
    return Evidence(
        stored,
        [_read_round(each["record"]) for each in records],
        {when: move for player in players for when, move in player.confirmed.items()},
        set(last_seen).union(*(player.seen for player in players)),
        last_seen,
    )


def _read_round(record: str) -> Round:
    game, tags = read_record(record), dict(re.findall(r'^\[(\w+) "(.*)"\]$', record, re.MULTILINE))
    if "Termination" in tags:
        return Round(game, Result(_WINNERS.get(tags["Result"]), tags["Termination"]))
    return Round(game, game.result)


def check_room(evidence: Evidence) -> list[str]:
    return [*_check_moves(evidence), *_check_results(evidence), *_check_end(evidence)]


def _check_moves(evidence: Evidence) -> Iterator[str]:
    stored, rounds = evidence.stored, evidence.rounds
    by_people = {}
    for number, played in enumerate(rounds, 1):
        game = new_game(stored["game"], stored["options"])
        for ply, move in enumerate(played.game.moves):
            if game.turn != stored["computer"]:
                by_people[number, ply] = move
            game.push(move)
    if evidence.confirmed.items() - by_people.items():
        yield "a confirmed move was lost"
    if by_people.items() - evidence.confirmed.items():
        yield "a move was stored that was not confirmed"
    changes = sum(len(game.moves) + (result != game.result) for game, result in rounds)
    if stored["version"] != changes + len(rounds) - 1:
        yield "the version does not count each move, ending and rematch once"
    moves = {number: tuple(each.game.moves) for number, each in enumerate(rounds, 1)}
    if any(
        s.round not in moves or moves[s.round][: len(s.moves)] != s.moves for s in evidence.seen
    ):
        yield "a client was told of a move or a round that is not stored"


def _check_results(evidence: Evidence) -> Iterator[str]:
    earlier: list[Result | None] = []
    for number, (game, result) in enumerate(evidence.rounds, 1):
        seen = [each for each in evidence.seen if each.round == number]
        endings = {(each.result, len(each.moves)) for each in seen if each.result}
        if endings - {(result, len(game.moves))}:
            yield f"round {number} has two results"
        if any(each.series != _series([*earlier, each.result]) for each in seen):
            yield f"in round {number}, the series is not the sum of the results"
        earlier.append(result)


def _series(results: Iterable[Result | None]) -> tuple[int, ...]:
    winners = [each.winner for each in results if each and each.reason != "aborted"]
    return tuple(winners.count(winner) for winner in (1, 2, None))


def _check_end(evidence: Evidence) -> Iterator[str]:
    stored, (game, result) = evidence.stored, evidence.rounds[-1]
    if not result and game.turn == stored["computer"]:
        yield "the computer still owes a reply"
    if not result and stored.get("clock") and (stored["computer"] or _is_full(stored)):
        yield "a timed game never ended"
    end = stored["round"], tuple(stored["moves"].split()), result
    if any((each.round, each.moves, each.result) != end for each in evidence.last_seen):
        yield "a client or a replica did not end on the stored state"


def check_matches(matches: Mapping[str, list[Json]], rooms: Iterable[Json]) -> Iterator[str]:
    """`matches` has the answers to each caller's attempts, by the name that it asked for.

    An attempt that was cut off may leave a room of its own. That is a second seat once anyone else
    is put in it.
    """
    held = defaultdict(set)
    for room in rooms:
        for number, seat in enumerate(room["seats"], 1):
            held[seat.get("name")].add((room["id"], number, _is_full(room)))
    for name, answers in matches.items():
        given = {(answer["room"]["id"], answer["seat"]) for answer in answers}
        in_games = {(id, seat) for id, seat, is_full in held[name] if is_full}
        if not given:
            yield f"{name}: a match was never answered"
        elif len(given | in_games) > 1 or len({answer["token"] for answer in answers}) > 1:
            yield f"{name}: a retried match gave two seats"
        elif not given <= {(id, seat) for id, seat, _ in held[name]}:
            yield f"{name}: a match gave a seat that is not stored"


def _is_full(stored: Json) -> bool:
    return all(seat["token"] for seat in stored["seats"])
