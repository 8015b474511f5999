"""A Morris game near the greatest length that the rules allow."""

from functools import cache
from itertools import count
from random import Random

from kmcore import Morris

_SLIDES_BEFORE_CAPTURE = 94  # of the 100 that draw the game


@cache
def long_game(steps: int) -> list[str]:
    """So many steps on the cube, by players who capture only to put off the draw."""
    for seed in count():
        game, random = Morris(), Random(seed)
        for _ in range(steps):
            if game.result:
                break
            _make_step(game, random)
        else:
            break
    return game.moves


def _make_step(game: Morris, random: Random) -> None:
    if int(game.position.split()[-1]) < _SLIDES_BEFORE_CAPTURE:
        legal = game.legal_moves
        for move in random.sample(legal, min(len(legal), 20)):
            game.push(move)
            if not game.result and game.position.split()[-2] == "0":  # no capture is owed
                return
            game.pop()
    game.push(game.best_move("medium", seed=random.getrandbits(32)).move)
