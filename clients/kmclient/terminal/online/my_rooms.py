"""`km rooms`: the seats that were taken on this machine, on whichever server."""

from contextlib import ExitStack
from functools import partial

from rich.text import Text

from kmclient import ApiError, Client, ClientError, Link, Room, UnreachableError
from kmclient.terminal.errors import Exit, KmError
from kmclient.terminal.online.menu import Entry, run_menu
from kmclient.terminal.online.seats import SavedSeat
from kmclient.terminal.online.session import join_room
from kmclient.terminal.presenter import RETRY_SECONDS, Presenter
from kmclient.terminal.storage import StoredFile
from kmclient.terminal.views.listings import describe_seat
from kmclient.terminal.views.words import count

_EMPTY = "You have no seat in any room. km match, km host and km join each take one."


class MyRooms(ExitStack):
    """Holds a client for each server. Only the one that km was started with has the API key."""

    def __init__(self, presenter: Presenter, *, prune: bool) -> None:
        super().__init__()
        self._screen, self._prune = presenter.screen, prune
        self._first = presenter
        self._presenters = {presenter.client.url: presenter}
        self._down: dict[str, ClientError] = {}

    def browse(self) -> Exit:
        return run_menu(self._first, self._find, _EMPTY)

    def _find(self) -> list[Entry]:
        entries, gone = [], 0
        self._down.clear()
        for file in StoredFile.all_in("seats", SavedSeat):
            try:
                saved = file.read()
            except KmError as error:
                self._screen.report_error(error)
                continue
            if not saved or not saved.token:
                continue
            room = self._look(saved)
            if not (isinstance(room, ApiError) and room.code == "not_found"):
                entries.append(self._entry(file, saved, room))
                continue
            gone += 1
            # Only on request: a server that is started on the wrong store has lost no room.
            if self._prune:
                file.delete()
        if gone:
            self._screen.emit("gone", seats=gone, pruned=self._prune)
            advice = "Forgot" if self._prune else "km rooms --prune would forget"
            self._screen.say(f"{advice} {count(gone, 'seat')} in rooms that are gone.")
        return entries

    def _look(self, saved: SavedSeat) -> Room | ClientError:
        """As a spectator, so that no opponent is told that the seat is back."""
        if saved.server in self._down:
            return self._down[saved.server]
        try:
            return self._presenter(saved.server).client.room(saved.room)
        except UnreachableError as error:
            return self._down.setdefault(saved.server, error)
        except ClientError as error:
            return error

    def _entry(
        self, file: StoredFile[SavedSeat], saved: SavedSeat, room: Room | ClientError
    ) -> Entry:
        link = Link(saved.server, saved.room)
        fields = {"link": str(link), "seat": saved.player}
        if isinstance(room, Room):
            self._screen.emit("saved_seat", **fields, room=room, detail=None)
            summary = describe_seat(room, saved.player)
        else:
            self._screen.emit("saved_seat", **fields, room=None, detail=str(room))
            summary = Text(f"Not known: {room}")
        return Entry(summary, f"km join '{link}'", partial(self._return_to, link, file))

    def _return_to(self, link: Link, file: StoredFile[SavedSeat]) -> Exit:
        return join_room(self._presenter(link.server), link, None, file)

    def _presenter(self, server: str) -> Presenter:
        if server not in self._presenters:
            try:
                client = self.enter_context(Client(server, retry_seconds=RETRY_SECONDS))
            except (ValueError, ImportError) as error:
                raise UnreachableError(str(error)) from None
            self._presenters[server] = Presenter(client, self._screen, self._first.budget)
            self._presenters[server].keyboard = self._first.keyboard
        return self._presenters[server]
