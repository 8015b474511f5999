"""Writes a game as a record."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from kmcore.errors import GameOverError
from kmcore.game import Game
from kmcore.options import later_options_set
from kmcore.slicing import Sliced, run_to_end
from kmcore.tags import FORMAT, FORMAT_WITH_LATER_OPTIONS, checked_description, describe, escape
from kmcore.values import Player, Result

_TURNS_PER_SLICE = 400
_RESULT_BY_WINNER = {1: "1-0", 2: "0-1", None: "1/2-1/2"}


def write_record(game: Game[Any], resigned: Player | None = None) -> str:
    """The game as text. `resigned` is the player who gave up an unfinished game, if one did."""
    return run_to_end(write_record_sliced(game, resignation(game, resigned)))


def resignation(game: Game[Any], resigned: Player | None) -> Result | None:
    if resigned is None:
        return None
    if resigned not in (1, 2):
        raise ValueError(f"resigned must be player 1 or 2, not {resigned!r}")
    if game.result:
        raise GameOverError.of("resigned_too_late")
    return Result(2 if resigned == 1 else 1, "resigned")


def write_record_sliced(
    game: Game[Any], result: Result | None, more_tags: Mapping[str, str] | None = None
) -> Sliced[str]:
    """`result` counts only if the board has none, as after a resignation or on time."""
    version = FORMAT_WITH_LATER_OPTIONS if later_options_set(game.options) else FORMAT
    tags = {"Format": version, **describe(game.name, game.options)}
    if game.start is not None:
        tags["Position"] = game.start
    tags |= checked_description(game.tags) | dict(more_tags or {})
    if game.result:
        tags["Result"] = _RESULT_BY_WINNER[game.result.winner]
    elif result:
        tags["Result"] = "*" if result.reason == "aborted" else _RESULT_BY_WINNER[result.winner]
        tags["Termination"] = result.reason
    header = [f'[{name} "{escape(value)}"]' for name, value in tags.items()]
    turns = yield from _numbered_turns(game)
    return "\n".join([*header, "", *turns, tags.get("Result", "*"), ""])


def _numbered_turns(game: Game[Any]) -> Sliced[list[str]]:
    moves = game.moves
    turns = groupby(range(len(moves)), key=game._board.mover)
    lines = []
    for number, (_, indexes) in enumerate(turns, 1):
        lines.append(f"{number}. {' '.join(map(moves.__getitem__, indexes))}")
        if number % _TURNS_PER_SLICE == 0:
            yield
    return lines
