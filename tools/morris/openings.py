"""Random openings, which keep games between the same players from repeating."""

from random import Random

from kmcore import Morris
from kmcore.morris.values import BoardName


def random_opening(board: BoardName, placements: int, rng: Random) -> Morris:
    game = Morris(board=board)
    for _ in range(placements):
        game.push(rng.choice(game.legal_moves))
    return game
