"""Online rooms whose two seats each hold a WebSocket, and games to play in them."""

import contextlib
from collections.abc import AsyncIterator, Sequence
from random import Random
from typing import NamedTuple

from bench.server.client import Client, Json, RoomListener, connected, new_key
from kmcore import new_game


def random_game(game: str, steps: int) -> list[str]:
    """The first steps of the first seeded random game that has so many."""
    random = Random(1)
    while True:
        board = new_game(game)
        while board.legal_moves and len(board.moves) < steps:
            board.push(random.choice(board.legal_moves))
        if len(board.moves) == steps:
            return board.moves


class SeatedRoom(NamedTuple):
    id: str
    tokens: list[str]
    clients: list[Client]

    async def play(self, moves: Sequence[str]) -> None:
        """Make each move once the last is confirmed and both seats have been sent it."""
        for move in moves:
            room = self.clients[0].room
            seat, version = room["state"]["turn"] - 1, room["version"]
            await self.act(seat, "room.move", move=move, version=version)
            await self.wait_for_version(version + 1)

    async def rematch(self) -> None:
        asked = await self.act(0, "room.rematch")
        accepted = await self.act(1, "room.accept", request_id=asked["request"]["id"])
        await self.wait_for_version(accepted["version"])

    async def act(self, seat: int, method: str, **params: object) -> Json:
        """The host's seat is 0."""
        fields = {"id": self.id, "token": self.tokens[seat], "key": new_key()}
        return await self.clients[seat].call(method, **fields, **params)

    async def wait_for_version(self, version: int) -> None:
        for client in self.clients:
            while client.room["version"] < version:
                await client.next_message()


@contextlib.asynccontextmanager
async def seated_room(
    game: str, ports: Sequence[int], on_room: RoomListener = lambda room: None, **fields: object
) -> AsyncIterator[SeatedRoom]:
    """The host connects to the first of the ports, and the guest to the last."""
    async with connected(ports[0], on_room) as host, connected(ports[-1], on_room) as guest:
        made = await host.call("room.create", game=game, key=new_key(), **fields)
        id = made["room"]["id"]
        joined = await guest.call("room.join", id=id, invite=made["invite"], key=new_key())
        await host.subscribe(id=id, token=made["token"])
        await guest.subscribe(id=id, token=joined["token"])
        yield SeatedRoom(id, [made["token"], joined["token"]], [host, guest])
