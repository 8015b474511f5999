"""`km host` and `km join`: a seat in a room."""

from collections.abc import Callable

from kmclient import ApiError, Link, Room, Seat, State
from kmclient.terminal.errors import Exit, KmError
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.session import Command, Session
from kmclient.terminal.subscriber import Subscriber
from kmclient.terminal.views.words import ENDINGS

_LINGER_SECONDS = 5


class OnlineSession(Session):
    def __init__(self, presenter: Presenter, seat: Seat, link: Link) -> None:
        commands = {
            "undo": Command(lambda: self._act(seat.undo), "ask to take back your last move"),
            "rematch": Command(lambda: self._act(seat.rematch), "ask for a new round"),
            "accept": Command(lambda: self._answer(seat.accept), "agree to a request"),
            "decline": Command(lambda: self._answer(seat.decline), "refuse or withdraw a request"),
            "pause": Command(lambda: self._set_paused(True), "stop the clocks"),
            "resume": Command(lambda: self._set_paused(False), "go on after a pause"),
            "resign": Command(self._resign, "give up this round"),
            "hint": Command(self._hint, "not given while you play a person"),
            "link": Command(self._show_links, "show the room's links"),
        }
        super().__init__(presenter, commands)
        self._seat = seat
        self._link = link
        self._has_paused = False
        self._has_moved = False
        self._subscriber = Subscriber(presenter, seat, self.keyboard)

    @property
    def state(self) -> State:
        return self._subscriber.room.state

    def run(self) -> Exit:
        self._subscriber.begin()
        self._show_links()  # after the board, which could push them out of view
        with self._subscriber.running():
            return super().run()

    def show(self) -> None:
        self._subscriber.show()

    def step(self, text: str) -> None:
        if not self.keyboard.is_interactive:
            self._subscriber.wait_for(self._can_take_step)
        version = self._subscriber.room.version
        self._subscriber.offer(self._seat.move(text, version=version))
        self._has_moved = True

    def review(self) -> None:
        self._refuse_during_play()
        super().review()

    def record(self) -> str:
        room = self._subscriber.room
        try:
            return self.presenter.client.room_record(room.id, room.round)
        except ApiError as error:
            # An older server keeps no records, and has no other ending off the board.
            if error.code != "not_found" or _ending_off_board(room) not in (None, "resigned"):
                raise
        return super().record()

    def offers(self, command: str) -> bool:
        room = self._subscriber.room
        if command in ("pause", "resume"):
            return not room.clock or room.mode == "computer"
        return command != "undo" or not _ending_off_board(room)

    def end_input(self) -> None:
        """A script stays for the reply to its last step, which the other can't make alone."""
        if self._has_moved and not self.keyboard.is_interactive:
            self._subscriber.wait_for(lambda room: not _needs_our_presence(room), _LINGER_SECONDS)

    def _can_take_step(self, room: Room) -> bool:
        """Whether waiting longer would not help a step: it can be made now, or never."""
        if room.status == "paused":
            return self._has_paused
        if room.status != "playing":
            return room.status == "finished"
        both_present = all(seat.connected for seat in room.seats) or not room.require_presence
        return room.state.turn == room.you and both_present

    def _act(self, action: Callable[..., Room]) -> None:
        self._subscriber.offer(action(version=self._subscriber.room.version))

    def _answer(self, action: Callable[[str], Room]) -> None:
        if (request := self._subscriber.room.request) is None:
            raise KmError("nothing has been asked", "no_request")
        self._subscriber.offer(action(request.id))

    def _set_paused(self, paused: bool) -> None:
        self._subscriber.offer(self._seat.pause() if paused else self._seat.resume())
        self._has_paused = paused

    def _resign(self) -> None:
        self.confirm("Resign this round?")
        self._subscriber.offer(self._seat.resign())

    def _hint(self) -> None:
        self._refuse_during_play()
        raise KmError("the game is over; type review to go through it", "game_over")

    def _refuse_during_play(self) -> None:
        if self._subscriber.room.status != "finished":
            raise KmError("the computer gives no advice during an online game")

    def _show_links(self) -> None:
        link, is_open = self._link, self._subscriber.room.status == "waiting"
        invite = str(link) if is_open and link.invite else None
        watch = str(Link(link.server, link.room_id))
        self.screen.emit(
            "seat", room=link.room_id, seat=self._seat.player, invite=invite, watch=watch
        )
        if invite:
            self.screen.say(
                "Send this link to your opponent, for km join or a browser:", f"  {invite}"
            )
        self.screen.say("Anyone can watch at this link, and km join brings you back by it:")
        self.screen.say(f"  {watch}", "Type a step, or help.")


def _ending_off_board(room: Room) -> str | None:
    result = room.state.result
    return result.reason if result and result.reason in ENDINGS else None


def _needs_our_presence(room: Room) -> bool:
    is_on = room.status == "playing" and all(seat.connected for seat in room.seats)
    return is_on and room.require_presence and room.state.turn != room.you
