"""What a match needs of a player, and our own."""

import math
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import Any

from kmcore.errors import quote
from kmcore.game import Game
from kmcore.morris.tablebase.reader import Tablebase
from kmcore.values import Level

CLAIMED_DRAW = "draw"  # in place of a step
FOREVER_MS = 3_600_000


class MatchError(Exception):
    """A player that can't be made, or can't go on."""


def check_limits(**limits: object) -> None:
    for name, value in limits.items():
        if value is not None and not (isinstance(value, int | float) and 0 < value < math.inf):
            raise ValueError(f"{name} must be a number above 0, and not {quote(str(value))}")


@dataclass
class Usage:
    steps: int = 0
    cpu_ms: float = 0
    nodes: int = 0
    last_ms: float = 0  # of CPU time
    wall_ms: float = 0
    longest_ms: float = 0  # by the wall clock

    @property
    def nodes_a_second(self) -> float:
        return self.nodes / self.cpu_ms * 1000

    def add(self, other: "Usage") -> None:
        self.steps += other.steps
        self.cpu_ms += other.cpu_ms
        self.nodes += other.nodes
        self.last_ms = other.last_ms
        self.wall_ms += other.wall_ms
        self.longest_ms = max(self.longest_ms, other.longest_ms)


class Player(ABC):
    def __init__(self) -> None:
        self.usage = Usage()
        self.last_score: int | None = None  # of its last step, if it searches

    def play(self, game: Game[Any], seed: int, rival_ms: float) -> str:
        """Choose a step. `rival_ms` is the CPU time of the other player's last."""
        started, cpu_started = time.perf_counter(), self.cpu_seconds()
        move, nodes = self.choose(game, seed, rival_ms)
        cpu_ms = (self.cpu_seconds() - cpu_started) * 1000
        wall_ms = (time.perf_counter() - started) * 1000
        self.usage.add(Usage(1, cpu_ms, nodes, cpu_ms, wall_ms, wall_ms))
        return move

    def cpu_seconds(self) -> float:
        return time.thread_time()

    @abstractmethod
    def choose(self, game: Any, seed: int, rival_ms: float) -> tuple[str, int]:
        """The step, and the nodes that it took."""

    def begin(self, game: Game[Any]) -> None:  # noqa: B027
        """Called before each game."""

    def close(self) -> None:  # noqa: B027
        """Called after the last."""


class RandomPlayer(Player):
    def choose(self, game: Game[Any], seed: int, rival_ms: float) -> tuple[str, int]:
        return Random(seed).choice(game.legal_moves), 0


class OwnPlayer(Player):
    """A level or a strength. With `nodes` and no `ms`, time is no limit."""

    def __init__(
        self,
        level: Level | int,
        ms: float | None = None,
        nodes: int | None = None,
        tablebase: str | None = None,
    ) -> None:
        super().__init__()
        check_limits(ms=ms, nodes=nodes)
        self._level = level if isinstance(level, str) else None
        self._strength = None if isinstance(level, str) else level
        self._ms, self._nodes = FOREVER_MS if nodes and ms is None else ms, nodes
        self._tablebase = Tablebase(str(tablebase)) if tablebase else None

    def choose(self, game: Game[Any], seed: int, rival_ms: float) -> tuple[str, int]:
        self.last_choice = choice = game.best_move(
            self._level,
            strength=self._strength,
            time_ms=self._ms,
            nodes=self._nodes,
            seed=seed,
            tablebase=self._tablebase,
        )
        self.last_score = choice.score
        return choice.move, choice.nodes
