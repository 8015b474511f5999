"""Players that reconnect and retry with idempotency keys, and record all that they are told.

In a timed room they also offer draws, resign, walk away, claim, move just as their flag falls,
and play rematches.
"""

import asyncio
import time
from typing import NamedTuple, Self

from bench.server.client import Client, Json, RefusedError, connected, flag_time, new_key
from bench.server.simulation import RETRYABLE, Simulation
from kmcore import Result

PRESENCE_SECONDS = 3  # KM_PRESENCE_TTL, if claims are to succeed within these short games

_TIMED_TURNS = {"move": 86, "draw": 4, "leave": 5, "move at the flag": 4, "resign": 1}  # weights
_FLAG_JITTER_SECONDS = 0.03
# A clock or the other seat may get in first.
_LOST_RACES = ("stale_version", "game_over", "no_request", "too_early", "rate_limited")


class Sighting(NamedTuple):
    """What one Room says of its game."""

    round: int
    moves: tuple[str, ...]
    result: Result | None
    series: tuple[int, ...]

    @classmethod
    def of(cls, room: Json) -> Self:
        state = room["state"]
        result = state["result"] and Result(**state["result"])
        return cls(room["round"], tuple(state["moves"]), result, tuple(room["series"]))


class Player:
    def __init__(self, simulation: Simulation, seat: Json) -> None:
        self.id: str = seat["room"]["id"]
        self.room: Json = seat["room"]  # the last that a stream brought
        self.confirmed: dict[tuple[int, int], str] = {}  # its moves, by round and ply
        self.seen: set[Sighting] = set()  # in every Room that it was sent
        self.pending: tuple[str, Json] | None = None  # the call whose outcome it does not know yet
        self._simulation, self._random = simulation, simulation.random
        self._seat = seat["seat"]
        self._credentials = {"id": self.id, "token": seat["token"]}
        self._connection: str | None = None
        self._answered_seq = 0  # it decides nothing until its stream has caught up with this
        self._is_leaving = False
        self._rounds = 1 + int(self.id, 16) % 3 if self.room["clock"] else 1  # both seats agree

    @property
    def is_at_rest(self) -> bool:
        """Whether it has neither a call under way nor a clock running."""
        return not (self.pending or (self.room["clock"] and self.room["status"] == "playing"))

    async def play(self) -> None:
        """Play to the end of the last round, or until cancelled once the simulation is stopping."""
        simulation = self._simulation
        while not self._is_done():
            async with (
                simulation.attempt(),
                connected(self._random.choice(simulation.ports), self._note) as client,
            ):
                simulation.clients.add(client)
                try:
                    await self._follow(client)
                finally:
                    simulation.clients.remove(client)
            if self._is_leaving:  # and comes back at about the time when a claim is first allowed
                await asyncio.sleep(2 * PRESENCE_SECONDS + self._random.uniform(-0.5, 1.5))
                self._is_leaving = False

    def _is_done(self) -> bool:
        is_over = self.room["status"] == "finished" and self.room["round"] == self._rounds
        return is_over and not self.pending

    def _note(self, room: Json) -> None:
        self.seen.add(sighting := Sighting.of(room))
        if sighting.result:
            self._simulation.endings_seen.add(sighting.result.reason)

    async def _follow(self, client: Client) -> None:
        self._connection = await client.subscribe(resume=self._connection, **self._credentials)
        while not self._is_leaving:
            assert client.room["seq"] >= self.room["seq"], "a room went back"
            self.room = client.room
            if self.pending:
                await self._send(client, *self.pending)
            elif self._is_done():
                return
            elif action := self._next_action():
                await self._prepare(action)
            else:
                await client.next_message()

    def _next_action(self) -> str | None:
        room, request = self.room, self.room["request"]
        if self._simulation.stopping or room["seq"] < self._answered_seq:
            return None
        if request and request["by"] != self._seat:
            is_welcome = request["kind"] == "rematch" or self._random.getrandbits(1)
            return "accept" if is_welcome else "decline"
        if room["status"] == "finished":
            return "rematch" if self._seat == 1 and not request else None
        if room["status"] == "waiting":
            return None
        if room["state"]["turn"] == self._seat and not request:
            turns = _TIMED_TURNS if room["clock"] else {"move": 1}
            return self._random.choices([*turns], [*turns.values()])[0]
        return "claim" if room["clock"] and not room["seats"][2 - self._seat]["connected"] else None

    async def _prepare(self, action: str) -> None:
        """Think, and then act on the Room as it was before: it may be out of date by then."""
        room, random = self.room, self._random
        if action == "move at the flag":
            action, jitter = "move", random.uniform(-_FLAG_JITTER_SECONDS, _FLAG_JITTER_SECONDS)
            await asyncio.sleep(flag_time(room) - time.time() + jitter)
        else:
            await self._simulation.pause()
        fields = {"version": room["version"]}
        if action == "move":
            # Half the moves name no version, so that only the idempotency key deduplicates them.
            fields = random.choice([{}, fields]) | {"move": random.choice(room["state"]["legal"])}
            self._round_and_ply = room["round"], len(room["state"]["moves"])
        elif action in ("accept", "decline"):
            fields = {"request_id": room["request"]["id"]}
        self._is_leaving = action == "leave"
        self.pending = None if self._is_leaving else (f"room.{action}", fields | {"key": new_key()})

    async def _send(self, client: Client, method: str, fields: Json) -> None:
        try:
            room = await client.call(method, **fields, **self._credentials)
        except RefusedError as refusal:
            if refusal.code in RETRYABLE:
                self._simulation.retries[refusal.code] += 1
                await self._simulation.pause()
            elif refusal.code in _LOST_RACES and self.room["clock"]:
                self.pending = None
            else:
                raise
        else:
            self._note(room)
            self._answered_seq, self.pending = room["seq"], None
            if method == "room.move":
                self.confirmed[self._round_and_ply] = fields["move"]
