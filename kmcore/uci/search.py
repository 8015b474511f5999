"""One `go`: the search, and its `info` lines."""

import time
from collections.abc import Callable
from typing import Any

from kmcore.budget import Budget, Cancel
from kmcore.calibration.ladder import FULL_STRENGTH
from kmcore.game import Game
from kmcore.line import Line
from kmcore.uci.limits import Limits
from kmcore.uci.options import Settings

_FOREVER_MS = 1e12
_FIRST_PASS_NODES = 64
_PASS_GROWTH = 3
_MOST_NODES = 2**62
_LONG_MS = 2000  # a longer search reports on the way


class Search:
    def __init__(
        self, game: Game[Any], settings: Settings, limits: Limits, say: Callable[[str], None]
    ) -> None:
        self._game, self._limits, self._say = game._consulting(settings.tablebase), limits, say
        self._strength, self._seed = settings["Strength"], settings["Seed"] or None
        self._top = min(settings["MultiPV"], len(game.legal_moves))
        self._started, self._nodes = 0.0, 0
        self.cancel = Cancel()

    def run(self) -> str:
        """Gives the step."""
        limits, self._started = self._limits, time.monotonic()
        if self._strength < FULL_STRENGTH:
            return self._play_weaker()
        # Early stopping works only in a search that knows its whole budget.
        if not limits.depth and (limits.nodes or limits.time_ms <= _LONG_MS):
            return self._report(self._search(limits.nodes))
        nodes, lines = _FIRST_PASS_NODES, self._search(1)
        while True:
            found = self._search(nodes)
            is_cut_short = self.cancel.is_set() or self._ms_left <= 0 or self._nodes_left == 0
            if not is_cut_short or found[0].depth >= lines[0].depth:
                lines = found
            step, nodes = self._report(lines), min(nodes * _PASS_GROWTH, _MOST_NODES)
            is_deep = limits.depth and lines[0].depth >= limits.depth
            if (
                is_cut_short
                or is_deep
                or all(line.proven for line in lines)
                or nodes == _MOST_NODES
            ):
                return step

    @property
    def _ms_left(self) -> float:
        return min(self._limits.time_ms, _FOREVER_MS) - (time.monotonic() - self._started) * 1000

    @property
    def _nodes_left(self) -> int | None:
        return self._limits.nodes and max(0, self._limits.nodes - self._nodes)

    def _search(self, nodes: int | None) -> list[Line]:
        if nodes and self._nodes_left is not None:
            nodes = max(1, min(nodes, self._nodes_left))
        budget = Budget(max(0, self._ms_left), nodes, self._seed, self.cancel)
        with budget.limited():
            lines = self._game._best_lines(budget, self._top)
        self._nodes += budget.nodes
        return lines

    def _play_weaker(self) -> str:
        choice = self._game.best_move(
            strength=self._strength,
            time_ms=max(0, self._ms_left),
            nodes=self._limits.nodes,
            seed=self._seed,
            cancel=self.cancel,
        )
        steps, self._nodes = list(map(self._game._notation.read, choice.pv)), choice.nodes
        line = Line(steps, choice.score or 0, choice.proven, None, choice.depth, choice.win_in)
        return self._report([line])

    def _report(self, lines: list[Line]) -> str:
        seconds = time.monotonic() - self._started
        spent = f"nodes {self._nodes} nps {self._nodes / seconds:.0f} time {seconds * 1000:.0f}"
        for rank, line in enumerate(lines, 1):
            hundredths = line.score * 100 if self._game.name == "dots" else line.score
            score = f"mate {line.win_in}" if line.win_in else f"cp {hundredths}"
            pv = " ".join(self._game._notation.write(line.steps))
            self._say(f"info depth {line.depth} multipv {rank} score {score} {spent} pv {pv}")
        return self._game._name(lines[0].steps[0])
