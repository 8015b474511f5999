from itertools import pairwise

from kmcore.calibration.chance import EXACT
from kmcore.line import Line
from kmcore.review.backup import Comparison, Value

PLAYED, OTHER = 1, 2


def value(chance, step=PLAYED, player=1, score=0, proven=False):
    """`chance` may be an outcome."""
    outcome = chance if chance in EXACT else None
    return Value(player, Line([step], score, proven, outcome), EXACT.get(chance, chance))


def game_with(*chances):
    """Player 1's chance at the start and after each step. The players alternate."""
    steps = []
    for number, (before, after) in enumerate(pairwise(chances)):
        player = 1 + number % 2
        best, played = (each if player == 1 else 1 - each for each in (before, after))
        steps.append(Comparison(value(played, player=player), value(best, OTHER, player)))
    return steps
