"""What each of km's commands does."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import closing

from kmclient import ClientError, Link
from kmclient.terminal.arguments import read_spec
from kmclient.terminal.desk import Desk
from kmclient.terminal.failures import Exit
from kmclient.terminal.local import LocalSession
from kmclient.terminal.online import OnlineSession
from kmclient.terminal.room_view import RoomView
from kmclient.terminal.saves import open_save
from kmclient.terminal.seats import keep_host_seat, take_seat


def play(desk: Desk, arguments: Namespace) -> Exit:
    opened = open_save(
        desk.client,
        read_spec(arguments),
        arguments.level,
        two_players=arguments.two_players,
        replace=arguments.new,
    )
    return LocalSession(desk, *opened).run()


def host(desk: Desk, arguments: Namespace) -> Exit:
    spec = read_spec(arguments)
    assert spec.game, "only a record leaves the game open"
    seat = desk.client.create_room(
        spec.game, spec.options, seat=arguments.seat, require_presence=not arguments.allow_away
    )
    link = Link(desk.client.url, seat.room.id, seat.invite)
    keep_host_seat(link, seat)
    return OnlineSession(desk, seat, link).run()


def join(desk: Desk, arguments: Namespace) -> Exit:
    link = Link(desk.client.url, arguments.link.room_id, arguments.link.invite)
    return OnlineSession(desk, *take_seat(desk.client, link)).run()


def watch(desk: Desk, arguments: Namespace) -> Exit:
    def lose(error: ClientError) -> None:
        view.lose(error)

    with closing(desk.client.watch(arguments.link.room_id, on_lost=lose)) as rooms:
        view = RoomView(desk, next(rooms))
        view.begin()
        while view.room.status != "finished":
            view.push(next(rooms))
    return Exit.OK


def hint(desk: Desk, arguments: Namespace) -> Exit:
    state = desk.client.state(read_spec(arguments))
    if arguments.steps:
        state = desk.client.state(state.spec(" ".join([*state.moves, *arguments.steps])))
    desk.hint(state, arguments.top)
    return Exit.OK


def review(desk: Desk, arguments: Namespace) -> Exit:
    desk.review(desk.client.state(read_spec(arguments)))
    return Exit.OK


COMMANDS: dict[str, Callable[[Desk, Namespace], Exit]] = {
    command.__name__: command for command in (play, host, join, watch, hint, review)
}
