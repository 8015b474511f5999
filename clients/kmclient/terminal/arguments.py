"""The command line."""

import argparse
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import NoReturn

from kmclient import Spec
from kmclient.client import DEFAULT_URL
from kmclient.terminal.errors import usage_error
from kmclient.terminal.record_files import read_record
from kmclient.terminal.saves import LEVELS, STRENGTHS
from kmclient.terminal.views.games import VIEWS

_GAMES = {
    name: (game, variant) for game, view in VIEWS.items() for name, variant in view.variants.items()
}
_GAME_HELP = ", ".join(f"{name} ({each.title})" for name, (_, each) in _GAMES.items() if each.title)
_OPTIONS = list(dict.fromkeys(option for view in VIEWS.values() for option in view.flags))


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
    parser.set_defaults(time_ms=None, nodes=None, seed=None, number=None)
    _add_common(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def add(name: str, summary: str) -> ArgumentParser:
        command = commands.add_parser(
            name, help=summary, description=f"{summary.capitalize()}.", allow_abbrev=False
        )
        _add_common(command)
        return command

    play = add("play", "play the computer or a friend at this terminal, or resume that game")
    _add_game(play)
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
    play.add_argument("--new", action="store_true", help="replace the saved game")
    _add_start(play)
    _add_budget(play)

    host = add("host", "make a room, and wait there for an opponent")
    _add_game(host)
    host.add_argument("--seat", type=int, choices=(1, 2), help="1 (the default) moves first")
    host.add_argument(
        "--allow-away", action="store_true", help="let one move while the other is away"
    )

    add("join", "take a seat in a room, or return to yours").add_argument("link", metavar="LINK")
    add("watch", "follow a room's game to its end").add_argument("link", metavar="LINK")

    hint = add("hint", "show the best steps in a position, and why")
    hint.add_argument("game", nargs="?", metavar="GAME", help=_GAME_HELP)
    _add_options(hint)
    hint.add_argument("steps", nargs="*", metavar="STEP", help="the steps so far")
    hint.add_argument("--top", type=int, metavar="N", help="how many steps to show (default: 3)")
    _add_start(hint)
    _add_budget(hint)

    review = add("review", "annotate every step of a game record")
    review.add_argument("record", metavar="FILE", help="the record, or - for the standard input")
    review.add_argument("--game", choices=_GAMES, help="for a file without tags")
    _add_number(review)
    _add_options(review)
    _add_budget(review)
    return _parse(parser, words)


def _parse(parser: ArgumentParser, words: Sequence[str]) -> Namespace:
    """A hint's steps may stand anywhere among its flags, with or without a game before them."""
    arguments, rest = parser.parse_known_args(words)
    if arguments.command != "hint" or any(word.startswith("--") for word in rest):
        return parser.parse_args(words)
    steps = [word for word in (arguments.game, *arguments.steps, *rest) if word]
    arguments.game = steps.pop(0) if steps and steps[0] in _GAMES else None
    arguments.steps = steps
    return arguments


def read_spec(arguments: Namespace) -> Spec:
    """The game that the command line names, or the default unless a record may say otherwise."""
    options = {name: value for name in _OPTIONS if (value := getattr(arguments, name)) is not None}
    game, variant = _GAMES[arguments.game or next(iter(_GAMES))]
    if arguments.record is None:
        if arguments.number is not None:
            raise usage_error("--number picks a game of a record, so it needs --load")
        return Spec(game, {**variant.options, **options}, arguments.position)
    record, number = read_record(arguments.record), arguments.number
    if arguments.game is None:
        return Spec(None, options, record=record, record_number=number)
    return Spec(game, {**variant.options, **options}, record=record, record_number=number)


def _add_common(parser: ArgumentParser) -> None:
    # With no default here, these may come before the command or after it.
    parser.add_argument(
        "--server",
        metavar="URL",
        default=argparse.SUPPRESS,
        help=f"default: a link's own, or KM_SERVER, or {DEFAULT_URL}",
    )
    parser.add_argument(
        "--api-key",
        metavar="KEY",
        default=argparse.SUPPRESS,
        help="default: KM_API_KEY, which ps can't show",
    )
    parser.add_argument(
        "--json",
        action="store_true",
        default=argparse.SUPPRESS,
        help="write JSON, an object a line",
    )


def _add_game(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=_GAMES, metavar="GAME", help=_GAME_HELP)
    _add_options(parser)


def _add_options(parser: ArgumentParser) -> None:
    """Games that have an option of the same name share its flag."""
    for option in _OPTIONS:
        flags = [view.flags[option] for view in VIEWS.values() if option in view.flags]
        name, help = f"--{option.replace('_', '-')}", "; ".join(flag.help for flag in flags)
        if (kind := flags[0].kind) is bool:
            parser.add_argument(name, action=argparse.BooleanOptionalAction, help=help)
        else:
            parser.add_argument(name, type=kind, metavar="N" if kind is int else "TEXT", help=help)


def _add_start(parser: ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--load", dest="record", metavar="FILE", help="start from a game record")
    start.add_argument("--position", metavar="TEXT", help="start from a position string")
    _add_number(parser)


def _add_number(parser: ArgumentParser) -> None:
    parser.add_argument("--number", type=int, metavar="N", help="which game, if a file has several")


def _add_budget(parser: ArgumentParser) -> None:
    parser.add_argument("--time-ms", type=int, metavar="N", help="the time for each search")
    parser.add_argument("--nodes", type=int, metavar="N", help="the most positions to search")
    parser.add_argument("--seed", type=int, metavar="N", help="picks among equal moves")
