"""Reads a seat's stream on a thread of its own, while the main thread reads lines."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kmclient import ClientError, Room, Seat
from kmclient.terminal.online.room_view import RoomView
from kmclient.terminal.presenter import Presenter

_RESEND_SECONDS = 0.1


class _Ended(BaseException):
    """The stream is over. Like an interrupt, it passes the prompt's own error handling."""


class Subscriber:
    def __init__(self, presenter: Presenter, seat: Seat) -> None:
        self._keyboard = presenter.keyboard
        self._has_person = presenter.screen.has_person
        self._changed = threading.Condition()  # guards the view, and so the screen
        self._is_active = True
        self._rooms = seat.watch(on_lost=self._lose)
        self._view = RoomView(presenter, next(self._rooms))

    @property
    def room(self) -> Room:
        return self._view.room

    @contextmanager
    def running(self) -> Iterator[None]:
        """Whatever ends the stream is raised from this block."""
        signal.signal(signal.SIGUSR1, self._interrupt)
        try:
            threading.Thread(target=self._listen, args=[threading.get_ident()], daemon=True).start()
            if self._has_person:
                threading.Thread(target=self._remind, daemon=True).start()
            yield
        except _Ended:
            raise self._ending from None
        finally:
            self._is_active = False
            with self._changed:  # the other thread may be halfway through a board
                pass

    def show(self) -> None:
        with self._changed:
            self._view.show()

    def offer(self, room: Room) -> None:
        with self._changed:
            self._view.offer(room)
            self._changed.notify_all()

    @contextmanager
    def declining(self, request_id: str) -> Iterator[None]:
        """A room does not say who closed a request, and the stream may overtake the answer."""
        self._view.declining = request_id
        try:
            yield
        finally:
            self._view.declining = None

    def wait_for(self, condition: Callable[[Room], bool], seconds: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._view.is_lost and condition(self.room), seconds)

    def _listen(self, main_thread: int) -> None:
        try:
            for room in self._rooms:
                with self._changed:
                    if self._view.is_news(room):  # or else the prompt is left alone
                        with self._drawing():
                            self._view.push(room)
        except Exception as error:
            self._ending = error
            # Only a signal ends the main thread's read, and one just before the read is missed.
            while self._is_active:
                signal.pthread_kill(main_thread, signal.SIGUSR1)
                time.sleep(_RESEND_SECONDS)

    def _remind(self) -> None:
        with self._changed:
            while True:
                if not self._changed.wait(self._view.seconds_to_reminder()):
                    with self._drawing():
                        self._view.remind()

    def _interrupt(self, *signal_and_frame: object) -> None:
        if self._is_active:
            self._is_active = False
            raise _Ended

    def _lose(self, error: ClientError) -> None:
        with self._drawing():
            self._view.lose(error)

    @contextmanager
    def _drawing(self) -> Iterator[None]:
        with self._changed:
            if not self._is_active:
                raise SystemExit  # ends this thread alone
            with self._keyboard.suspended_prompt():
                yield
            self._changed.notify_all()
