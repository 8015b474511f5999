"""Players that reconnect and retry with idempotency keys, and record all that they are told."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from random import Random

from websockets.exceptions import ConnectionClosed, WebSocketException

from bench.server.client import Client, Json, RefusedError, UnansweredError, connected, new_key

_CONNECTION_ERRORS = (OSError, EOFError, WebSocketException)
_RETRYABLE = ("store_unavailable", "overloaded", "opponent_away")
_MAX_PAUSE_SECONDS = 1

STREAM_CLOSED = "stream closed"  # between calls, so none failed


def _cause(error: Exception) -> str:
    if isinstance(error, RefusedError):
        return str(error.code)
    if isinstance(error, UnansweredError):
        return "unanswered"
    if isinstance(error, ConnectionClosed) or type(error) is ConnectionError:
        return STREAM_CLOSED
    return "no connection"


@dataclass
class Simulation:
    ports: list[int]
    random: Random
    stopping: bool = False
    clients: set[Client] = field(default_factory=set)
    retries: Counter[str] = field(default_factory=Counter)  # by cause

    async def pause(self) -> None:
        await asyncio.sleep(self.random.uniform(0, _MAX_PAUSE_SECONDS))

    @contextlib.asynccontextmanager
    async def attempt(self) -> AsyncIterator[None]:
        """Count a retryable failure, and back off. Any other ends the run."""
        try:
            yield
        except (RefusedError, *_CONNECTION_ERRORS) as error:
            if isinstance(error, RefusedError) and error.code not in _RETRYABLE:
                raise
            self.retries[_cause(error)] += 1
            await self.pause()

    async def call_with_retries(self, method: str, **params: object) -> Json:
        """Make one call, on any replica, as often as it takes."""
        key = new_key()
        while True:
            async with self.attempt(), connected(self.random.choice(self.ports)) as client:
                return await client.call(method, key=key, **params)


class Player:
    def __init__(self, simulation: Simulation, seat: Json) -> None:
        self.id: str = seat["room"]["id"]
        self.room: Json = seat["room"]  # the last that a stream brought
        self.confirmed: dict[int, str] = {}  # its moves, by ply
        self.seen: list[list[str]] = []  # every move list that it was sent
        self.pending: Json | None = None  # the move whose outcome it does not know yet
        self._simulation = simulation
        self._seat = seat["seat"]
        self._credentials = {"id": self.id, "token": seat["token"]}
        self._connection: str | None = None

    async def play(self) -> None:
        """Play to the end of the game, or until cancelled once the simulation is stopping."""
        simulation = self._simulation
        while self.pending or self.room["status"] != "finished":
            async with (
                simulation.attempt(),
                connected(simulation.random.choice(simulation.ports)) as client,
            ):
                simulation.clients.add(client)
                try:
                    await self._follow(client)
                finally:
                    simulation.clients.remove(client)

    async def _follow(self, client: Client) -> None:
        self._connection = await client.subscribe(resume=self._connection, **self._credentials)
        while True:
            assert client.room["seq"] >= self.room["seq"], "a room went back"
            self.room = client.room
            self.seen.append(self.room["state"]["moves"])
            if self.pending:
                await self._send(client, self.pending)
            elif self.room["status"] == "finished":
                return
            elif self._is_to_move():
                await self._simulation.pause()
                self._choose()
            else:
                await client.next_message()

    def _is_to_move(self) -> bool:
        is_current = self.room["version"] not in self.confirmed
        is_mine = self.room["status"] == "playing" and self.room["state"]["turn"] == self._seat
        return is_current and is_mine and not self._simulation.stopping

    def _choose(self) -> None:
        random = self._simulation.random
        # Half the moves name no version, so that only the idempotency key deduplicates them.
        version = random.choice([None, self.room["version"]])
        move = random.choice(self.room["state"]["legal"])
        self.pending = {"move": move, "version": version, "key": new_key()}
        self._ply = self.room["version"]

    async def _send(self, client: Client, move: Json) -> None:
        try:
            room = await client.call("room.move", **move, **self._credentials)
        except RefusedError as refusal:
            if refusal.code not in _RETRYABLE:
                raise
            self._simulation.retries[refusal.code] += 1
            await self._simulation.pause()
        else:
            self.seen.append(room["state"]["moves"])
            self.confirmed[self._ply], self.pending = move["move"], None
