"""What each of km's commands does."""

from argparse import Namespace
from collections.abc import Callable

from kmclient import Link
from kmclient.terminal.arguments import read_spec
from kmclient.terminal.clocks import DEFAULT_CLOCK
from kmclient.terminal.errors import Exit, KmError, key_error, usage_error
from kmclient.terminal.online.lobby import browse
from kmclient.terminal.online.my_rooms import MyRooms
from kmclient.terminal.online.rounds import NO_ADVICE, open_round, replay_round
from kmclient.terminal.online.seats import keep_new_seat, name_or_default
from kmclient.terminal.online.session import OnlineSession, join_room
from kmclient.terminal.online.spectator import watch_room
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.replay import Replay
from kmclient.terminal.saved_game import SavedGame
from kmclient.terminal.saves import last_played, open_save


def play(presenter: Presenter, arguments: Namespace) -> Exit:
    if arguments.two_players and arguments.seat:
        raise usage_error("--seat is for a game against the computer")
    spec = read_spec(arguments)
    if not arguments.two_players and presenter.client.needs_api_key():
        raise key_error("this server needs an API key to play the computer")
    opened = open_save(
        presenter.client,
        spec,
        arguments.level or arguments.strength,
        arguments.seat,
        two_players=arguments.two_players,
        replace=arguments.new,
    )
    return SavedGame(presenter, *opened).run()


def match(presenter: Presenter, arguments: Namespace) -> Exit:
    client, spec = presenter.client, read_spec(arguments)
    assert spec.game, "only a record leaves the game open"
    clock, name = arguments.clock or DEFAULT_CLOCK, name_or_default(arguments.name)
    seat = client.match(spec.game, spec.options, clock=clock, name=name)
    return OnlineSession(presenter, seat, keep_new_seat(client, seat), is_seeking=True).run()


def lobby(presenter: Presenter, arguments: Namespace) -> Exit:
    return browse(presenter, arguments.game, arguments.name)


def host(presenter: Presenter, arguments: Namespace) -> Exit:
    spec = read_spec(arguments)
    assert spec.game, "only a record leaves the game open"
    seat = presenter.client.create_room(
        spec.game,
        spec.options,
        seat=arguments.seat,
        require_presence=not arguments.allow_away,
        clock=arguments.clock or (DEFAULT_CLOCK if arguments.public else None),
        public=arguments.public or None,  # an older server does not know the field
        name=name_or_default(arguments.name),
    )
    return OnlineSession(presenter, seat, keep_new_seat(presenter.client, seat)).run()


def join(presenter: Presenter, arguments: Namespace) -> Exit:
    link = Link(presenter.client.url, arguments.link.room_id, arguments.link.invite)
    return join_room(presenter, link, arguments.name)


def watch(presenter: Presenter, arguments: Namespace) -> Exit:
    return watch_room(presenter, arguments.link.room_id)


def rooms(presenter: Presenter, arguments: Namespace) -> Exit:
    with MyRooms(presenter, prune=arguments.prune) as mine:
        return mine.browse()


def hint(presenter: Presenter, arguments: Namespace) -> Exit:
    state = presenter.client.state(read_spec(arguments))
    if arguments.steps:
        state = presenter.client.state(state.spec(" ".join([*state.moves, *arguments.steps])))
    presenter.hint(state, arguments.top)
    return Exit.OK


def review(presenter: Presenter, arguments: Namespace) -> Exit:
    client, opponent = presenter.client, None
    is_stepping = not arguments.summary and arguments.record != "-" and presenter.screen.has_person
    if arguments.link:
        room = client.room(arguments.link.room_id)
        number = room.round if arguments.round is None else arguments.round
        if is_stepping:
            return replay_round(presenter, room, number).run()
        if room.status != "finished":
            raise KmError(NO_ADVICE)
        state = open_round(client, room, number).state
    elif arguments.round is not None:
        raise usage_error("--round picks a round of a room, so it needs a link")
    elif arguments.record is None:
        state, opponent = last_played(client)
    else:
        state = client.state(read_spec(arguments))
    if is_stepping and state.moves:
        return Replay(presenter, state, opponent=opponent).run()
    presenter.review(state)
    return Exit.OK


COMMANDS: dict[str, Callable[[Presenter, Namespace], Exit]] = {
    command.__name__: command
    for command in (play, match, lobby, host, join, watch, rooms, hint, review)
}
