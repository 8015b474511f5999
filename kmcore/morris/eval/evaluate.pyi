from typing import Self

from typing_extensions import disjoint_base

from kmcore.morris.eval.tuple_tables import Tuples
from kmcore.morris.rules.board import Board
from kmcore.morris.weights import Weights

SIZES: dict[str, int]

@disjoint_base
class Evaluator:
    def __new__(cls, tuples: Tuples, weights: Weights) -> Self: ...
    def evaluate(self, board: Board) -> int: ...
