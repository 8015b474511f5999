"""The command line."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from kmclient import Spec
from kmclient.terminal import flags
from kmclient.terminal.clocks import DEFAULT_CLOCK, write_clock
from kmclient.terminal.errors import usage_error
from kmclient.terminal.flags import GAME_HELP, GAMES, OPTIONS
from kmclient.terminal.opponents import LEVELS, STRENGTHS
from kmclient.terminal.record_files import read_record


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise usage_error(f"{message}; see {self.prog} --help")


def parse(words: Sequence[str]) -> Namespace:
    parser = _Parser(
        prog="km",
        allow_abbrev=False,
        description="Play board games on a kmcore server.",
    )
    parser.set_defaults(server=None, api_key=None, link=None, record=None, position=None)
    parser.set_defaults(time_ms=None, nodes=None, seed=None, number=None, name=None)
    flags.add_common(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, summary: str) -> ArgumentParser:
        command = commands.add_parser(
            name, help=summary, description=f"{summary.capitalize()}.", allow_abbrev=False
        )
        flags.add_common(command)
        return command

    play = add("play", "play the computer or a friend at this terminal, or resume that game")
    flags.add_game(play)
    mode = play.add_mutually_exclusive_group()
    mode.add_argument("--level", choices=LEVELS, help="default: as saved, or medium")
    mode.add_argument(
        "--strength",
        type=int,
        choices=STRENGTHS,
        metavar="N",
        help="in place of a level: from 1, about easy, to 20, which is hard",
    )
    mode.add_argument("--two-players", action="store_true", help="play without the computer")
    flags.add_seat(play, "as last time, or gold")
    play.add_argument("--new", action="store_true", help="replace the saved game")
    flags.add_start(play)
    flags.add_budget(play)

    match = add("match", "play whoever else wants the same game and clock")
    flags.add_game(match)
    flags.add_clock(match, write_clock(DEFAULT_CLOCK))
    flags.add_name(match)

    lobby = add("lobby", "list the public games, to join or watch one")
    lobby.add_argument("game", nargs="?", choices=GAMES, metavar="GAME", help=GAME_HELP)
    flags.add_name(lobby)

    host = add("host", "make a room, and wait there for an opponent")
    flags.add_game(host)
    flags.add_seat(host, "gold")
    flags.add_clock(host, f"none, or {write_clock(DEFAULT_CLOCK)} if public")
    flags.add_name(host)
    host.add_argument("--public", action="store_true", help="list it in the lobby, for anyone")
    host.add_argument(
        "--allow-away", action="store_true", help="let one move while the other is away"
    )

    join = add("join", "take a seat in a room, or return to yours")
    join.add_argument("link", metavar="LINK")
    flags.add_name(join)
    add("watch", "follow a room's game to its end").add_argument("link", metavar="LINK")
    rooms = add("rooms", "list the seats taken on this machine, to return to one")
    rooms.add_argument("--prune", action="store_true", help="forget those whose rooms are gone")

    hint = add("hint", "show the best steps in a position, and why")
    hint.add_argument("game", nargs="?", metavar="GAME", help=GAME_HELP)
    flags.add_options(hint)
    hint.add_argument("steps", nargs="*", metavar="STEP", help="the steps so far")
    hint.add_argument("--top", type=int, metavar="N", help="how many steps to show (default: 3)")
    flags.add_start(hint)
    flags.add_budget(hint)

    review = add("review", "go through a game, with a verdict on every step")
    review.add_argument(
        "record",
        nargs="?",
        metavar="FILE",
        help="a record, - for the standard input, or a room's link (default: the last km play)",
    )
    review.add_argument("--round", type=int, metavar="N", help="of a room (default: the present)")
    review.add_argument("--summary", action="store_true", help="print it all, with no prompt")
    review.add_argument("--game", choices=GAMES, help="for a file without tags")
    flags.add_number(review)
    flags.add_options(review)
    flags.add_budget(review)
    arguments = _parse(parser, words)
    if arguments.command == "review" and "#room=" in (arguments.record or ""):
        arguments.link, arguments.record = arguments.record, None
    return arguments


def _parse(parser: ArgumentParser, words: Sequence[str]) -> Namespace:
    """A hint's steps may stand anywhere among its flags, with or without a game before them."""
    arguments, rest = parser.parse_known_args(words)
    if arguments.command != "hint" or any(word.startswith("--") for word in rest):
        return parser.parse_args(words)
    steps = [word for word in (arguments.game, *arguments.steps, *rest) if word]
    arguments.game = steps.pop(0) if steps and steps[0] in GAMES else None
    arguments.steps = steps
    return arguments


def read_spec(arguments: Namespace) -> Spec:
    """The game that the command line names, or the default unless a record may say otherwise."""
    options = {name: value for name in OPTIONS if (value := getattr(arguments, name)) is not None}
    game, variant = GAMES[arguments.game or next(iter(GAMES))]
    if arguments.record is None:
        if arguments.number is not None:
            raise usage_error("--number picks a game of a record, so it needs --load")
        return Spec(game, {**variant.options, **options}, arguments.position)
    record, number = read_record(arguments.record), arguments.number
    if arguments.game is None:
        return Spec(None, options, record=record, record_number=number)
    return Spec(game, {**variant.options, **options}, record=record, record_number=number)
