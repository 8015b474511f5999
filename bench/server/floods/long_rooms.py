"""Rooms that are 6,300 steps into a game. They are written to Redis, as play would take long."""

import secrets
from typing import NamedTuple

import httpx

from bench.server.heavy_inputs import LONGEST_STEPS
from bench.server.long_game import long_game
from kmcore import Morris
from kmserver.rooms.state import codec
from tools.processes import Redis, Server

_COUNT = 600  # more than a server's cache holds


class LongRooms(NamedTuple):
    """Copies of one room, so the same two tokens hold the seats of all."""

    ids: list[str]
    tokens: list[str]


def store_long_rooms(server: Server, redis: Redis) -> LongRooms:
    with httpx.Client(base_url=f"{server.url}/v1", trust_env=False) as http:
        host = http.post("/rooms", json={"game": "morris", "require_presence": False}).json()
        id = host["room"]["id"]
        guest = http.post(f"/rooms/{id}/join", json={"invite": host["invite"]}).json()
    game = Morris()
    game.play(long_game(LONGEST_STEPS))
    ids = [secrets.token_hex(16) for _ in range(_COUNT)]
    with redis.client() as client:
        room = codec.decode(client.get(_key(id))).but(moves=" ".join(game.moves), turn=game.turn)
        client.mset({_key(each): codec.encode(room.but(id=each)) for each in ids})
    return LongRooms(ids, [host["token"], guest["token"]])


def _key(id: str) -> str:
    return f"km:room:{{{id}}}"
