"""The flags that several commands share."""

import argparse
from argparse import ArgumentParser, ArgumentTypeError

from kmclient.client import DEFAULT_URL
from kmclient.terminal.clocks import read_clock
from kmclient.terminal.saves import SeatChoice
from kmclient.terminal.views.games import VIEWS

GAMES = {
    name: (game, variant) for game, view in VIEWS.items() for name, variant in view.variants.items()
}
GAME_HELP = ", ".join(f"{name} ({each.title})" for name, (_, each) in GAMES.items() if each.title)
OPTIONS = list(dict.fromkeys(option for view in VIEWS.values() for option in view.flags))
SEATS: dict[str, SeatChoice] = {"gold": 1, "coral": 2, "1": 1, "2": 2, "random": "random"}


def add_common(parser: ArgumentParser) -> None:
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


def add_game(parser: ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAMES, metavar="GAME", help=GAME_HELP)
    add_options(parser)


def add_options(parser: ArgumentParser) -> None:
    """Games that have an option of the same name share its flag."""
    for option in OPTIONS:
        flags = [view.flags[option] for view in VIEWS.values() if option in view.flags]
        name, help = f"--{option.replace('_', '-')}", "; ".join(flag.help for flag in flags)
        if (kind := flags[0].kind) is bool:
            parser.add_argument(name, action=argparse.BooleanOptionalAction, help=help)
        else:
            parser.add_argument(name, type=kind, metavar="N" if kind is int else "TEXT", help=help)


def add_start(parser: ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--load", dest="record", metavar="FILE", help="start from a game record")
    start.add_argument("--position", metavar="TEXT", help="start from a position string")
    add_number(parser)


def add_number(parser: ArgumentParser) -> None:
    parser.add_argument("--number", type=int, metavar="N", help="which game, if a file has several")


def add_budget(parser: ArgumentParser) -> None:
    parser.add_argument("--time-ms", type=int, metavar="N", help="the time for each search")
    parser.add_argument("--nodes", type=int, metavar="N", help="the most positions to search")
    parser.add_argument("--seed", type=int, metavar="N", help="picks among equal moves")


def add_seat(parser: ArgumentParser, default: str) -> None:
    help = f"gold or 1, who moves first; coral or 2; or random (default: {default})"
    parser.add_argument("--seat", type=_read_seat, help=help)


def add_clock(parser: ArgumentParser, default: str) -> None:
    help = f"minutes each + seconds a turn, as in 10+5; or 30s, 2h, 3d (default: {default})"
    parser.add_argument("--clock", type=read_clock, help=help)


def add_name(parser: ArgumentParser) -> None:
    parser.add_argument("--name", help="what others see you as (default: KM_NAME)")


def _read_seat(text: str) -> SeatChoice:
    if text.lower() not in SEATS:
        raise ArgumentTypeError(f"choose from {', '.join(SEATS)}")
    return SEATS[text.lower()]
