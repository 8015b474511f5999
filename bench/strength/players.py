"""The shipped players, through the public API."""

from kmcore import Level
from tools.calibration.matches import Chooser


def chooser(player: int | Level) -> Chooser:
    if isinstance(player, str):
        return lambda game, seed: game.best_move(player, seed=seed)
    return lambda game, seed: game.best_move(strength=player, seed=seed)
