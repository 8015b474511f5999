"""Shows a room as it changes, to a player or a spectator."""

from rich.text import Text

from kmclient import ClientError, Room
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.views.layout import PlayerInfo
from kmclient.terminal.views.status import (
    describe_change,
    describe_presence,
    describe_request,
    describe_room_status,
)


class RoomView:
    def __init__(self, presenter: Presenter, first: Room) -> None:
        self._presenter = presenter
        self._screen = presenter.screen
        self.room = first
        self.is_lost = False

    def begin(self) -> None:
        self._screen.emit("room", self.room)
        self.show()

    def show(self, *messages: Text) -> None:
        room = self.room
        caption = [*messages, describe_room_status(room), *describe_request(room)]
        self._presenter.draw(room.state, caption, [_player_info(room, player) for player in (1, 2)])

    def lose(self, error: ClientError) -> None:
        self.is_lost = True
        self._screen.emit("reconnecting", detail=str(error))
        self._screen.say("The connection is lost. Reconnecting...")

    def push(self, room: Room) -> None:
        """Take a room from the stream. A new stream's first stands, even if it goes back."""
        if self.is_lost:
            self.is_lost = False
            self._screen.say("Connected again.")
            self._change(room)
        else:
            self.offer(room)

    def offer(self, room: Room) -> None:
        """Take a room unless it is stale: answers and the stream overtake each other."""
        if room.seq > self.room.seq:
            self._change(room)

    def _change(self, room: Room) -> None:
        before, self.room = self.room, room
        self._screen.emit("room", room)
        messages = [*describe_presence(before, room), *describe_change(before, room)]
        if (room.round, room.state, room.status) != (before.round, before.state, before.status):
            self.show(*messages)
        elif room.request != before.request:
            self._screen.say(*messages, *describe_request(room))
        else:
            self._screen.say(*messages)


def _player_info(room: Room, player: int) -> PlayerInfo:
    seat = room.seats[player - 1]
    if player == room.you:
        role = "you"
    elif not seat.taken:
        role = "free seat"
    else:
        role = "" if seat.connected else "away"
    return PlayerInfo(role, seat.thinking_ms)
