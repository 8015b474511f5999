"""Whole games to measure on."""

from dataclasses import replace
from typing import Any

from kmcore import Game
from tools.calibration.matches import match_on


def game_between(board: str, first: object, second: object, seed: int) -> Game[Any]:
    (tally,) = replace(match_on(board, first, second), seats=(1,)).run([seed])
    return tally.games[0][0]
