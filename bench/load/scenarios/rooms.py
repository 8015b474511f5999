"""Users who play whole games in rooms, with a stream open for each seat."""

import secrets
from collections.abc import Sequence
from contextlib import ExitStack, closing
from typing import Any

from locust import task

from bench.load.client.http import Json
from bench.load.client.streams import EventStream, SocketStream, Stream
from bench.load.outcomes import Kind
from bench.load.scenarios.options import opponent_fields
from bench.load.scenarios.positions import BOARDS, epsilon_greedy_step
from bench.load.scenarios.user import BaseUser
from bench.load.scenarios.validation import check_room
from kmcore import Game


def new_key() -> str:
    return secrets.token_urlsafe(16)


class RoomUser(BaseUser):
    abstract = True

    def take_seat(self, name: str, path: str, fields: Json) -> Json:
        fields = fields | {"key": new_key()}
        return self.call(name, Kind.QUICK, lambda: self.client.post(path, fields))

    def subscribe(self, seat: Json, stack: ExitStack) -> Stream:
        kinds: list[type[Stream]] = [EventStream, SocketStream]
        stream = self.random.choice(kinds)(self.url, seat, self.options.api_key)
        stack.enter_context(closing(stream))
        self.call("room.subscribe", Kind.QUICK, lambda: stream.wait_for_version(0))
        return stream

    def move(
        self,
        board: str,
        game: Game[Any],
        seat: Json,
        streams: Sequence[Stream],
        computer: int | None = None,
    ) -> None:
        """Make one step. It is timed until it is confirmed and the streams have brought it."""
        self.wait()  # type: ignore[no-untyped-call]
        step, version = epsilon_greedy_step(game, self.random), len(game.moves)
        fields = {"move": step, "version": version, "key": new_key()}
        game.push(step)

        def ask() -> Json:
            room = self.client.post(f"/v1/rooms/{seat['room']['id']}/move", fields, seat["token"])
            check_room(game, room, computer=computer)
            for stream in streams:
                check_room(game, stream.wait_for_version(len(game.moves)), computer=computer)
            return room

        self.call(f"room.move {board}", Kind.QUICK, ask)


class ComputerRooms(RoomUser):
    """Plays against the computer in a room."""

    weight = 2

    @task
    def play(self) -> None:
        board, level = self.pick(self.options.boards), self.pick(self.options.levels)
        game, computer = BOARDS[board].start(), self.random.choice([1, 2])
        fields = {"mode": "computer", "seat": 3 - computer} | opponent_fields(level)
        seat = self.take_seat("room.create", "/v1/rooms", BOARDS[board]._asdict() | fields)

        def await_reply() -> Json:
            room = stream.wait_for_version(len(game.moves) + 1)
            check_room(game, room, computer=computer)
            return room

        with ExitStack() as stack:
            stream = self.subscribe(seat, stack)
            while not game.result:
                if game.turn == computer:
                    self.call(f"room reply {board} {level}", Kind.REPLY, await_reply)
                else:
                    self.move(board, game, seat, [stream], computer)


class TwoPlayerRooms(RoomUser):
    """Plays both seats of an online room."""

    weight = 2

    @task
    def play(self) -> None:
        board = self.pick(self.options.boards)
        game = BOARDS[board].start()
        # A seat reopens its stream only when it next reads it, so it may be away meanwhile.
        fields = BOARDS[board]._asdict() | {"require_presence": False}
        host = self.take_seat("room.create", "/v1/rooms", fields)
        path = f"/v1/rooms/{host['room']['id']}/join"
        seats = [host, self.take_seat("room.join", path, {"invite": host["invite"]})]
        with ExitStack() as stack:
            streams = [self.subscribe(seat, stack) for seat in seats]
            while game.turn:
                self.move(board, game, seats[game.turn - 1], streams)
