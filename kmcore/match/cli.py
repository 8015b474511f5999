"""Plays a match, saves its games, and gives the first player's score and Elo with a 95% interval.

A player is a kind, with any options after a colon:

  easy, medium, hard, 1 to 20   ours; the options are ms, nodes and tablebase: hard:ms=20
  random                        any legal step
  uci:path=COMMAND              a UCI program; the options are ms, nodes, timeout (seconds), and
                                its own: uci:path=./sanmill,SkillLevel=8
"""

import argparse
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TextIO

from kmcore.boards import BOARDS, new_board
from kmcore.errors import printable
from kmcore.match.players import MatchError
from kmcore.match.runner import Match, Tally
from kmcore.match.specs import KINDS, Kinds, make_player
from kmcore.morris.tablebase.errors import TablebaseError
from kmcore.record import write_record_sliced
from kmcore.slicing import run_to_end

_GAME_OPTIONS = "rows", "cols", "opening", "protect_mills"
_PROGRESS_LINES = 10  # where it is not shown on a terminal
_INTERRUPTED = 130


def _at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"it must be {least} or more")
        return int(text)

    return number


def new_parser(more_help: str = "") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=f"{__doc__}{more_help}", formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = partial(parser.add_argument, metavar="N")
    parser.add_argument("first", metavar="PLAYER")
    parser.add_argument("second", metavar="PLAYER")
    parser.add_argument("--board", choices=BOARDS, default="classic", help="default: %(default)s")
    add("--rows", type=int, help="of boxes, in dots")
    add("--cols", type=int)
    parser.add_argument("--opening", metavar="NAME", help="in dots: swedish or icelandic")
    parser.add_argument("--protect-mills", action=argparse.BooleanOptionalAction, help="in Morris")
    add("--games", type=_at_least(1), default=100, help="rounded up to pairs; default: %(default)s")
    add(
        "--random-steps",
        "--placements",
        type=_at_least(0),
        default=4,
        help="to open with; default: 4",
    )
    parser.add_argument("--no-swap", action="store_true", help="the first player always starts")
    add("--seed", type=int, default=0, help="of the first opening")
    add("--resign", type=_at_least(1), help="adjudicate once two of our players see such a score")
    add("--processes", type=_at_least(1), default=1)
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: match-DATE-TIME.txt")
    parser.add_argument("--no-save", action="store_true", help="keep no games")
    return parser


def run(arguments: argparse.Namespace, kinds: Kinds = KINDS) -> int:
    """Gives the exit status. A match that ends early still reports and keeps what was played."""
    total, status = Tally(), 0
    try:
        _play(arguments, kinds, total)
    except (MatchError, TablebaseError, ValueError, OSError) as error:
        print(f"kmmatch: {printable(error)}", file=sys.stderr)
        status = 1
    except KeyboardInterrupt:
        status = _INTERRUPTED
    if total.samples:
        print(f"{arguments.first} against {arguments.second}: {total}")
    return status


def _play(arguments: argparse.Namespace, kinds: Kinds, total: Tally) -> None:
    options = {
        name: each for name in _GAME_OPTIONS if (each := getattr(arguments, name)) is not None
    }
    new_board(arguments.board, options)
    seats = (1,) if arguments.no_swap else (1, 2)
    players, make = (arguments.first, arguments.second), partial(make_player, kinds=kinds)
    match = Match(
        arguments.board, *players, options, arguments.random_steps, seats, arguments.resign, make
    )
    count, started = -(-arguments.games // len(seats)), datetime.now()
    path = arguments.out or Path(f"match-{started:%Y%m%d-%H%M%S}.txt")
    if path.exists() and not arguments.no_save:
        raise MatchError(f"{path} exists already; choose another name with --out")
    with ExitStack() as stack:
        openings = range(arguments.seed, arguments.seed + count)
        tallies = stack.enter_context(closing(match.run(openings, arguments.processes)))
        file = None
        for done, tally in enumerate(tallies, 1):
            if not (file or arguments.no_save):
                file = stack.enter_context(path.open("x", encoding="utf-8"))
                stack.callback(print, f"The games are in {path}.", file=sys.stderr)
            if file:
                _save(tally, total.points.total(), started, file)
            total.add(tally)
            _show_progress(total, done, count, len(seats))


def _save(tally: Tally, earlier: int, started: datetime, file: TextIO) -> None:
    for number, (game, result) in enumerate(tally.games, earlier + 1):
        game.tags |= {"Event": "kmmatch", "Date": f"{started:%Y.%m.%d}", "Round": str(number)}
        print(run_to_end(write_record_sliced(game, result)), file=file, flush=True)


def _show_progress(total: Tally, done: int, count: int, games_each: int) -> None:
    line = f"{done * games_each} of {count * games_each} games: {total.score}"
    if sys.stderr.isatty():
        print(f"\x1b[K{line}" * (done < count) or "\x1b[K", end="\r", file=sys.stderr, flush=True)
    elif done < count and done % -(-count // _PROGRESS_LINES) == 0:
        print(line, file=sys.stderr, flush=True)


def main() -> None:
    parser = new_parser()
    parser.prog = "kmmatch"
    sys.exit(run(parser.parse_args()))
