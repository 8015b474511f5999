"""Matches from the empty board, with seats alternating."""

import time
from collections.abc import Callable
from random import Random
from typing import Any

from kmcore import Choice, Game
from tools.calibration.boards import BOARDS, points

Chooser = Callable[[Game[Any], int], Choice]  # the game and a seed


def play_game(board: str, first: Chooser, second: Chooser, rng: Random) -> Game[Any]:
    game = BOARDS[board]()
    while game.turn:
        game.push((first if game.turn == 1 else second)(game, rng.getrandbits(32)).move)
    return game


def play_match(board: str, one: Chooser, other: Chooser, games: int, seconds: float) -> list[float]:
    """`one`'s points in pairs of games, until there are enough or the CPU time is up."""
    rng, end = Random(), time.process_time() + seconds
    results: list[float] = []
    while len(results) < games and time.process_time() < end:
        results.append(points(play_game(board, one, other, rng), 1))
        results.append(points(play_game(board, other, one, rng), 2))
    return results
