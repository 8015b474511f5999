"""Shows a room as it changes, to a player or a spectator."""

import time
from datetime import timedelta

from rich.text import Text

from kmclient import ClientError, Room
from kmclient.terminal.online.reminders import Reminder, first_turn_warning, reminders_for
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.views import room as words
from kmclient.terminal.views import theme
from kmclient.terminal.views.layout import PlayerInfo

_WATCHING = Text("You are watching.", theme.LABEL)


class RoomView:
    def __init__(self, presenter: Presenter, first: Room) -> None:
        self._presenter = presenter
        self._screen = presenter.screen
        self.is_lost = False
        self.declining: str | None = None  # the id of a request that this seat is closing
        self._requests_seen: set[str] = set()
        self._reminders: list[Reminder] = []
        self._adopt(first)

    def show(self, *messages: Text) -> None:
        room = self.room
        caption = [*(messages or self._presenter.describe_turns(room.state))]
        caption += [words.describe_room_status(room), *first_turn_warning(room)]
        if any(room.series):
            caption.append(words.describe_series(room))
        caption += [*words.describe_claim(room, self._elapsed()), *words.describe_request(room)]
        if not room.you:
            caption.append(_WATCHING)
        self._presenter.draw(room.state, caption, [self._player_info(each) for each in (1, 2)])

    def lose(self, error: ClientError) -> None:
        self.is_lost = True
        self._reminders = []  # the game may have moved on
        self._screen.emit("reconnecting", detail=str(error))
        self._screen.say("The connection is lost. Reconnecting...")

    def is_news(self, room: Room) -> bool:
        """Most rooms from the stream are not, since the answer to one's own action came first."""
        return self.is_lost or room.seq > self.room.seq or self._has_unseen_request(room)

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
        elif room.request and self._has_unseen_request(room):
            # It was closed so soon that a later room overtook it.
            self._requests_seen.add(room.request.id)
            self._screen.show(words.describe_outcome(room.request, room, self.room, by_us=False))

    def seconds_to_reminder(self) -> float | None:
        if not self._reminders:
            return None
        return max(0, self._reminders[0].seconds - self._elapsed().total_seconds())

    def remind(self) -> None:
        if self.seconds_to_reminder() == 0:
            self._screen.say(Text(self._reminders.pop(0).text, "bold"))

    def _has_unseen_request(self, room: Room) -> bool:
        return room.request is not None and room.request.id not in self._requests_seen

    def _adopt(self, room: Room) -> None:
        self.room, self._received_at = room, time.monotonic()
        self._reminders = reminders_for(room)
        if room.request:
            self._requests_seen.add(room.request.id)

    def _change(self, room: Room) -> None:
        before = self.room
        self._adopt(room)
        self._screen.emit("room", room)
        messages = [*words.describe_presence(before, room), *self._describe_play(before)]
        if (request := before.request) and request != room.request:
            by_us = request.id == self.declining
            messages += words.describe_outcome(request, before, room, by_us=by_us)
        if (room.round, room.state, room.status) != (before.round, before.state, before.status):
            self.show(*messages)
            return
        if (room.claim_at, words.can_claim(room)) != (before.claim_at, words.can_claim(before)):
            messages += words.describe_claim(room, self._elapsed())
        if room.request != before.request:
            messages += words.describe_request(room)
        self._screen.show(messages)

    def _describe_play(self, before: Room) -> list[Text]:
        room, old = self.room, before.state.moves
        if room.round != before.round:
            return [
                Text(f"Round {room.round} begins."),
                *self._presenter.describe_turns(room.state),
            ]
        if room.state.moves[: len(old)] != old:
            return [Text("A move was taken back.")]
        return (
            self._presenter.describe_turns(room.state, len(old)) if room.state.moves != old else []
        )

    def _elapsed(self) -> timedelta:
        """Since the room's `now`. This machine's time of day may differ from the server's."""
        return timedelta(seconds=time.monotonic() - self._received_at)

    def _player_info(self, player: int) -> PlayerInfo:
        room, seat = self.room, self.room.seats[player - 1]
        if player == room.you:
            role = "you"
        elif not seat.taken:
            role = "free seat"
        else:
            role = "" if seat.connected else "away"
        left_ms = seat.clock_ms
        if left_ms and room.status == "playing" and room.state.turn == player:
            left_ms = max(0, left_ms - self._elapsed() // timedelta(milliseconds=1))
        # Rounded up, so that only a flag that has fallen reads 0:00.
        return PlayerInfo(role, seat.thinking_ms, left_ms and left_ms + 999, seat.name)
