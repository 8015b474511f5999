"""`km watch`: a room's game, followed to its end."""

from contextlib import closing

from kmclient import ClientError, Link
from kmclient.terminal.errors import Exit
from kmclient.terminal.online.room_view import RoomView
from kmclient.terminal.presenter import Presenter


def watch_room(presenter: Presenter, room_id: str, *why: str) -> Exit:
    """`why` is for someone who came to play."""

    def lose(error: ClientError) -> None:
        view.lose(error)

    with closing(presenter.client.watch(room_id, on_lost=lose)) as rooms:
        view = RoomView(presenter, next(rooms))
        presenter.screen.emit("room", view.room)
        view.show()
        presenter.screen.say(*why)
        while view.room.status != "finished":
            view.push(next(rooms))
    if presenter.screen.is_live and view.room.state.moves:
        link = Link(presenter.client.url, room_id)
        presenter.screen.say("To go through this game:", f"  km review '{link}'")
    return Exit.OK
