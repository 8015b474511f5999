"""What each of km's commands does."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import closing

from kmclient import ClientError, Link
from kmclient.terminal.arguments import read_spec
from kmclient.terminal.errors import Exit
from kmclient.terminal.local import LocalSession
from kmclient.terminal.online import OnlineSession
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.room_view import RoomView
from kmclient.terminal.saves import open_save
from kmclient.terminal.seats import keep_host_seat, take_seat


def play(presenter: Presenter, arguments: Namespace) -> Exit:
    opened = open_save(
        presenter.client,
        read_spec(arguments),
        arguments.level or arguments.strength,
        two_players=arguments.two_players,
        replace=arguments.new,
    )
    return LocalSession(presenter, *opened).run()


def host(presenter: Presenter, arguments: Namespace) -> Exit:
    spec = read_spec(arguments)
    assert spec.game, "only a record leaves the game open"
    seat = presenter.client.create_room(
        spec.game, spec.options, seat=arguments.seat, require_presence=not arguments.allow_away
    )
    link = Link(presenter.client.url, seat.room.id, seat.invite)
    keep_host_seat(link, seat)
    return OnlineSession(presenter, seat, link).run()


def join(presenter: Presenter, arguments: Namespace) -> Exit:
    link = Link(presenter.client.url, arguments.link.room_id, arguments.link.invite)
    return OnlineSession(presenter, *take_seat(presenter.client, link)).run()


def watch(presenter: Presenter, arguments: Namespace) -> Exit:
    def lose(error: ClientError) -> None:
        view.lose(error)

    with closing(presenter.client.watch(arguments.link.room_id, on_lost=lose)) as rooms:
        view = RoomView(presenter, next(rooms))
        view.begin()
        while view.room.status != "finished":
            view.push(next(rooms))
    return Exit.OK


def hint(presenter: Presenter, arguments: Namespace) -> Exit:
    state = presenter.client.state(read_spec(arguments))
    if arguments.steps:
        state = presenter.client.state(state.spec(" ".join([*state.moves, *arguments.steps])))
    presenter.hint(state, arguments.top)
    return Exit.OK


def review(presenter: Presenter, arguments: Namespace) -> Exit:
    presenter.review(presenter.client.state(read_spec(arguments)))
    return Exit.OK


COMMANDS: dict[str, Callable[[Presenter, Namespace], Exit]] = {
    command.__name__: command for command in (play, host, join, watch, hint, review)
}
