"""A position as one player sees it: float32 features from 0 to 1, with the channels last."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmcore.dots import Dots
from kmcore.game import Game
from kmcore.morris import Morris
from kmcore.morris.rules.topology import TOPOLOGIES

Observation = NDArray[np.float32]

_MOST_OWED = 4
_DRAWN_AFTER = 100  # steps without a capture


def observe(game: Game[Any], player: int, lifted: int | None) -> Observation:
    if isinstance(game, Dots):
        return _observe_dots(game, player)
    assert isinstance(game, Morris)
    return _observe_morris(game, player, lifted)


def _observe_dots(game: Dots, player: int) -> Observation:
    board, (rows, cols) = game._board, game._board.size
    edges, owners = (np.frombuffer(each, np.uint8) for each in board.marks.encode().split())
    planes = np.zeros((2 * rows + 1, 2 * cols + 1, 5), np.float32)
    is_drawn, across = edges == ord("1"), (rows + 1) * cols
    planes[::2, 1::2, 0] = is_drawn[:across].reshape(rows + 1, cols)
    planes[1::2, ::2, 0] = is_drawn[across:].reshape(rows, cols + 1)
    planes[1::2, 1::2, 1:3] = _ownership(player)[owners].reshape(rows, cols, 2)
    planes[..., 3] = board.turn == player and bool(board.free)
    planes[1::2, 1::2, 4] = 1  # marks the boxes, which a convolution could not tell from dots
    return planes


def _observe_morris(game: Morris, player: int, lifted: int | None) -> Observation:
    board, pieces = game._board, TOPOLOGIES[game.options.board].pieces
    marks, in_hand = np.frombuffer(board.marks.encode(), np.uint8), board.in_hand
    features = np.zeros((len(marks), 8), np.float32)
    features[:, :2] = _ownership(player)[marks]
    if lifted is not None:
        features[lifted % len(marks), 2] = 1
    features[:, 3:] = (
        board.turn == player and not board.ending,
        in_hand[player - 1] / pieces,
        in_hand[2 - player] / pieces,
        board.owed / _MOST_OWED,
        min(board.quiet / _DRAWN_AFTER, 1),
    )
    return features


@cache
def _ownership(player: int) -> Observation:
    """By a position's mark: whether it is the player's, and whether it is the other's."""
    table = np.zeros((128, 2), np.float32)
    table[ord(str(player)), 0] = table[ord(str(3 - player)), 1] = 1
    return table
