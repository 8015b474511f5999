"""Nim with one heap: take 1 to 3 rows of matches, and whoever takes the last wins.

It clashes with the other games on purpose. Its `rows` has other bounds than that of dots, its
steps look like Morris's joined captures, and two of its types have names that are taken.
"""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from kmcore import Choice, Event, Game, Hint, InvalidPositionError, Result, State
from kmcore.notation import Notation
from kmcore.options import read_options
from kmcore.values import Options, RankedMove


class BoardParams(Options, frozen=True):
    rows: Annotated[int, Meta(ge=6, le=30)] = 10


class DotsLayout(Struct, frozen=True):
    rows: int


class NimState(State[BoardParams], frozen=True):
    left: int


class Line(NamedTuple):
    steps: list[int]
    score: int
    proven: bool = True


class Heap:
    def __init__(self, left):
        self.left, self.taken = left, []

    @property
    def turn(self):
        return self.mover(len(self.taken))

    def mover(self, index):
        return index % 2 + 1

    def legal_steps(self):
        return [step for step in (1, 2, 3) if step <= self.left]

    def push(self, step):
        if legal := step in self.legal_steps():
            self.taken.append(step)
            self.left -= step
        return legal

    def pop(self):
        self.left += self.taken.pop()


class Nim(Game[BoardParams]):
    name, title = "nim", "Nim"
    options_type, state_type, layout_type = BoardParams, NimState, DotsLayout
    _notation = Notation({step: f"{step}xRow" for step in (1, 2, 3)})

    def __init__(self, *, position=None, **given):
        if position is not None:
            raise InvalidPositionError("Nim starts only from a whole heap")
        options = read_options(BoardParams, given)
        self._board = Heap(options.rows)
        super().__init__(options, from_position=False)

    @property
    def position(self):
        return f"{self._board.left} {self._board.turn}"

    @property
    def result(self):
        return None if self._board.left else Result(3 - self._board.turn, "last_row")

    def state(self):
        events = [Event("take", [move]) for move in self.moves[-1:]]
        return NimState(**self._common_state(), events=events, left=self._board.left)

    def layout(self):
        return DotsLayout(self.options.rows)

    def _step_by_rule(self, level, budget):
        return budget.rng.choice(self._board.legal_steps())

    def _search(self, budget):
        best = self._hint(budget, 1).moves[0]
        return Choice(move=best.move, score=best.score, proven=True, pv=best.pv, time_ms=0)

    def _hint(self, budget, top):
        lines = [(self._notation.write(line.steps), line.score) for line in self._lines()[:top]]
        return Hint(
            [
                RankedMove(move=pv[0], score=score, proven=True, pv=pv, reason="counts")
                for pv, score in lines
            ]
        )

    def _lines(self):
        return sorted(map(self._line, self._board.legal_steps()), key=lambda line: -line.score)

    def _line(self, step):
        return Line([step], -1 if (self._board.left - step) % 4 else 1)
