"""The hard level with its parts open to change, for self-play and matches."""

import time
from pathlib import Path
from typing import Any

from kmcore import Morris
from kmcore.budget import Budget
from kmcore.match.players import FOREVER_MS, Player
from kmcore.morris.search.engine import TT_BITS
from kmcore.morris.search.networks import load_networks, networks_for
from kmcore.morris.search.params import PARAMS
from kmcore.morris.search.searcher import Searcher, Variation
from kmcore.morris.values import BoardName
from kmcore.morris.weights import read_weights
from tools.morris.training.model import Model

_INITIAL_NODES_PER_MS = 3000
_SPEED_SMOOTHING = 0.8  # of the exponential moving average of the measured speed


class SearchPlayer(Player):
    """The hard level with its own transposition table, and any search parameters changed.

    `ms` is time on the clock, or `rival` for what the other player's last step took. `cpu_ms` is
    turned into nodes at the speed last measured, so a busy machine costs the player nothing.
    `weights` is `untuned`, or a file from the tuner.
    """

    def __init__(
        self,
        board: BoardName,
        ms: float | str = FOREVER_MS,
        cpu_ms: float | str | None = None,
        nodes: int | None = None,
        weights: str | None = None,
        **changes: Any,
    ) -> None:
        super().__init__()
        self._ms, self._cpu_ms, self._nodes = ms, cpu_ms, nodes
        self._nodes_per_ms: float = _INITIAL_NODES_PER_MS
        self.params = PARAMS[board]._replace(**changes)
        self._searcher = Searcher(TT_BITS)
        self._networks = networks_for(board)
        if weights == "untuned":
            self._networks = load_networks(board, Model(board).weights())
        elif weights:
            self._networks = load_networks(board, read_weights(Path(weights)))

    def search(
        self, game: Morris, seed: int | None = None, rival_ms: float = 0
    ) -> tuple[Variation, int]:
        def resolve(limit: float | str) -> float:
            return rival_ms if limit == "rival" else float(limit)

        nodes = self._nodes
        if self._cpu_ms is not None:
            nodes = max(1, round(resolve(self._cpu_ms) * self._nodes_per_ms))
        started = time.thread_time()
        budget = Budget(resolve(self._ms), seed=seed)
        with budget.limited(nodes=nodes):  # a seeded budget of nodes would empty the table
            analysis = self._searcher.analyse(game._board, self._networks, self.params, budget)
        if self._cpu_ms is not None and nodes and budget.nodes > nodes // 4:
            rate = budget.nodes / ((time.thread_time() - started) * 1000)
            self._nodes_per_ms += (1 - _SPEED_SMOOTHING) * (rate - self._nodes_per_ms)
        return analysis.best[0], budget.nodes

    def choose(self, game: Morris, seed: int, rival_ms: float) -> tuple[str, int]:
        best, nodes = self.search(game, seed, rival_ms)
        self.last_score = best.score
        return game._notation.write(best.steps[:1])[0], nodes
