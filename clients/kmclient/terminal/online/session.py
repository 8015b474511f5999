"""A seat in a room: that of `km match`, `km host` and `km join`."""

from collections.abc import Callable
from contextlib import suppress

from kmclient import ApiError, ClientError, Link, Room, Seat, State
from kmclient.terminal.errors import Exit, KmError
from kmclient.terminal.online import availability
from kmclient.terminal.online.rounds import NO_ADVICE, list_rounds, replay_round
from kmclient.terminal.online.seats import NoSeatError, SavedSeat, cancel_room, take_seat
from kmclient.terminal.online.sharing import show_links
from kmclient.terminal.online.spectator import watch_room
from kmclient.terminal.online.subscriber import Subscriber
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.prompt import Command
from kmclient.terminal.session import Session
from kmclient.terminal.storage import StoredFile, home
from kmclient.terminal.views.room import rematch_loss

_LINGER_SECONDS = 5


def join_room(
    presenter: Presenter, link: Link, name: str | None, file: StoredFile[SavedSeat] | None = None
) -> Exit:
    """A person for whom there is no seat watches instead, and is told why."""
    try:
        seat, link = take_seat(presenter.client, link, name, file)
    except NoSeatError:
        if not presenter.screen.has_person:
            raise
        return watch_room(
            presenter,
            link.room_id,
            f"Both seats are taken, and neither is saved in {home()}.",
            "If one is yours, go back to the machine or browser that took it. Ctrl-C leaves.",
        )
    return OnlineSession(presenter, seat, link).run()


class OnlineSession(Session):
    """A room that `is_seeking` was made only to be matched, and goes if it is left waiting."""

    def __init__(
        self, presenter: Presenter, seat: Seat, link: Link, *, is_seeking: bool = False
    ) -> None:
        commands = {
            "undo": Command(lambda: self._act(seat.undo), "ask to take back your last move"),
            "draw": Command(lambda: self._act(seat.draw), "offer a draw"),
            "rematch": Command(self._rematch, "ask for a new round; alone, reset the room"),
            "accept": Command(self._accept, "agree to a request"),
            "decline": Command(self._decline, "refuse or withdraw a request"),
            "pause": Command(lambda: self._set_paused(True), "stop the clocks"),
            "resume": Command(lambda: self._set_paused(False), "go on after a pause"),
            "resign": Command(self._resign, "give up this round"),
            "claim": Command(lambda: self._act(seat.claim), "end a game that your opponent left"),
            "cancel": Command(self._cancel, "delete the room, and leave"),
            "name": Command(self._rename, "change what others see you as", "NAME"),
            "hint": Command(self._hint, "not given while you play a person"),
            "link": Command(self._show_links, "show the room's links"),
            "rounds": Command(lambda: list_rounds(presenter, self._room), "show the series"),
            "replay": Command(self._replay, "step through this round, or another", "[ROUND]"),
        }
        super().__init__(presenter, commands)
        self._seat, self._link = seat, link
        self._is_seeking = is_seeking
        self._is_cancelling = self._has_paused = self._has_moved = False
        self._subscriber = Subscriber(presenter, seat)

    @property
    def state(self) -> State:
        return self._room.state

    @property
    def _room(self) -> Room:
        return self._subscriber.room

    def run(self) -> Exit:
        self._greet()
        try:
            with self._subscriber.running():
                code = super().run()
        except KeyboardInterrupt:
            with suppress(KmError, ClientError):
                self._leave()
            raise
        self._leave()
        return code

    def show(self) -> None:
        self._subscriber.show()

    def step(self, text: str) -> None:
        if not self.keyboard.is_interactive:
            self._subscriber.wait_for(
                lambda room: availability.can_take_step(room, has_paused=self._has_paused)
            )
        self._subscriber.offer(self._seat.move(text, version=self._room.version))
        self._has_moved = True

    def review(self) -> None:
        self._refuse_during_play()
        super().review()

    def record(self) -> str:
        room = self._room
        try:
            return self.presenter.client.room_record(room.id, room.round)
        except ApiError as error:
            # An older server keeps no records, and has no other ending off the board.
            ending = availability.ending_off_board(room)
            if error.code != "not_found" or ending not in (None, "resigned"):
                raise
        return super().record()

    def offers(self, command: str) -> bool:
        return availability.can_succeed(self._room, command)

    def end_input(self) -> None:
        """A script stays for the reply to its last step, which the other can't make alone."""
        if self._has_moved and not self.keyboard.is_interactive:
            needed = availability.needs_our_presence
            self._subscriber.wait_for(lambda room: not needed(room), _LINGER_SECONDS)

    def _greet(self) -> None:
        """What is needed first comes last, since the cube alone fills a small terminal."""
        self.screen.emit("room", self._room)
        if self._room.status == "waiting":
            self.show()
            self._show_links()
        else:
            self._show_links()
            self.show()

    def _leave(self) -> None:
        """After the stream is let go, for which a cancelled room would be a failure."""
        room = self._room
        if self._is_cancelling or (self._is_seeking and room.status == "waiting"):
            cancel_room(self.screen, self._seat, self._link)
        elif room.clock and room.status == "playing":
            back = Link(self._link.server, room.id)
            self.screen.say("The clocks run on, and your opponent can soon claim the game.")
            self.screen.say(f"To return: km join '{back}'")

    def _act(self, action: Callable[..., Room]) -> None:
        self._subscriber.offer(action(version=self._room.version))

    def _rematch(self) -> None:
        room = self._room
        if loss := rematch_loss(room):
            self.confirm("Ask for a rematch?", loss)
        self._subscriber.offer(self._seat.rematch(version=room.version))

    def _accept(self) -> None:
        room = self._room
        request = availability.open_request(room)
        if request.kind == "rematch" and request.by != room.you and (loss := rematch_loss(room)):
            self.confirm("Accept the rematch?", loss)
        self._subscriber.offer(self._seat.accept(request.id))

    def _decline(self) -> None:
        request = availability.open_request(self._room)
        with self._subscriber.declining(request.id):
            self._subscriber.offer(self._seat.decline(request.id))

    def _set_paused(self, paused: bool) -> None:
        self._subscriber.offer(self._seat.pause() if paused else self._seat.resume())
        self._has_paused = paused

    def _resign(self) -> None:
        if self.offers("resign"):
            self.confirm("Resign this round?")
        self._subscriber.offer(self._seat.resign())

    def _cancel(self) -> None:
        if not self.offers("cancel"):
            raise KmError("a room can't be cancelled once both seats are taken", "not_allowed")
        self._is_cancelling = True
        self.quit()

    def _rename(self, name: str) -> None:
        seat = self.presenter.client.join(self._room.id, token=self._seat.token, name=name)
        self._subscriber.offer(seat.room)

    def _replay(self, number: str | None = None) -> None:
        if number is not None and not (number.isdecimal() and len(number) < 10):
            raise KmError("type it as: replay ROUND, with a number that rounds lists")
        room = self._room
        self.visit(replay_round(self.presenter, room, int(number or room.round)))
        self.show()

    def _hint(self) -> None:
        self._refuse_during_play()
        raise KmError("the game is over; type review to go through it", "game_over")

    def _refuse_during_play(self) -> None:
        if self._room.status != "finished":
            raise KmError(NO_ADVICE)

    def _show_links(self) -> None:
        show_links(self.screen, self._link, self._room)
