"""Shows a room as it changes, to a player or a spectator."""

from rich.text import Text

from kmclient import ClientError, Room
from kmclient.terminal.desk import Desk
from kmclient.terminal.views.story import tell_company, tell_play, tell_request, tell_room_standing
from kmclient.terminal.views.table import Sitter


class RoomView:
    def __init__(self, desk: Desk, first: Room) -> None:
        self._desk = desk
        self._screen = desk.screen
        self.room = first
        self.is_lost = False

    def begin(self) -> None:
        self._screen.emit("room", self.room)
        self.show()

    def show(self, *news: Text) -> None:
        room = self.room
        caption = [*news, tell_room_standing(room), *tell_request(room)]
        self._desk.draw(room.state, caption, [_sitter(room, player) for player in (1, 2)])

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
        """Take a room unless it is old news: answers and the stream overtake each other."""
        if room.seq > self.room.seq:
            self._change(room)

    def _change(self, room: Room) -> None:
        before, self.room = self.room, room
        self._screen.emit("room", room)
        news = [*tell_company(before, room), *tell_play(before, room)]
        if (room.round, room.state, room.status) != (before.round, before.state, before.status):
            self.show(*news)
        elif room.request != before.request:
            self._screen.say(*news, *tell_request(room))
        else:
            self._screen.say(*news)


def _sitter(room: Room, player: int) -> Sitter:
    seat = room.seats[player - 1]
    if player == room.you:
        role = "you"
    elif not seat.taken:
        role = "free seat"
    else:
        role = "" if seat.connected else "away"
    return Sitter(role, seat.thinking_ms)
