"""Other programs as players: another installation of kmcore, and peers on the classic board."""

import json
from collections import defaultdict
from typing import Any

from msgspec.structs import asdict

from bench.morris import installed
from kmcore import Morris
from kmcore.match.players import FOREVER_MS, Player
from kmcore.match.program import ProgramPlayer
from kmcore.match.specs import Kinds
from kmcore.match.uci_player import UciPlayer
from kmcore.morris.values import BoardName
from tools.morris import specs

_PATIENCE_SECONDS = 3600
_SANMILL_OPTIONS: dict[str, Any] = {
    "DrawOnHumanExperience": "false",
    "DeveloperMode": "false",
    "FocusOnBlockingPaths": "false",
}
_FIRST_DEPTH, _DEPTHS = 8, range(2, 31)
_TOLERANCE = 1.6  # a step that misses its time by this factor changes the depth of the next

# OpenSpiel numbers the nodes in reading order, and then the pairs of them.
_SPIEL_NODES = sorted(
    Morris(board="classic").layout().nodes, key=lambda name: (-int(name[1]), name)
)
_UCT_C = 2
_MEMORY_MB = 1000
_MAX_SIMULATIONS = 10**9


class InstalledPlayer(ProgramPlayer):
    """The hard level of the kmcore that `python` imports, with the limits of `SearchPlayer`.

    With `nodes` it repeats from the match's seed. The public API then empties the transposition
    table before each step, so its equal is the `hard` of `kmmatch`, and not `SearchPlayer`.
    """

    def __init__(
        self,
        python: str,
        ms: float = FOREVER_MS,
        cpu_ms: float | None = None,
        nodes: int | None = None,
    ) -> None:
        super().__init__([python, "-I", installed.__file__])
        self._limits = {"time_ms": ms, "cpu_ms": cpu_ms, "nodes": nodes}
        self._read_until("ready", _PATIENCE_SECONDS)

    def choose(self, game: Morris, seed: int, rival_ms: float) -> tuple[str, int]:
        state = {"options": asdict(game.options), "start": game.start, "moves": game.moves}
        self._send(json.dumps(state | self._limits | {"seed": seed}))
        answer = json.loads(self._read_until('{"move":', _PATIENCE_SECONDS)[-1])
        self.last_score = answer["score"]
        return answer["move"], answer["nodes"]


class SanmillPlayer(UciPlayer):
    """Sanmill 7, which has no clock in milliseconds.

    The option `depth_option` caps its depth, which is steered so that a step takes about `ms`.
    """

    def __init__(
        self, path: str, ms: float = 75, depth_option: str = "SkillLevel", **options: Any
    ) -> None:
        super().__init__(path, None, None, **_SANMILL_OPTIONS | options)
        self._ms, self._depth_option = ms, depth_option
        self._depths: dict[object, int] = defaultdict(lambda: _FIRST_DEPTH)

    def choose(self, game: Any, seed: int, rival_ms: float) -> tuple[str, int]:
        state = game.state()
        # Positions with the same hands and counts take much the same time at one depth.
        kind = (*state.in_hand, *(() if any(state.in_hand) else state.on_board))
        depth, started = self._depths[kind], self.cpu_seconds()
        self._send(f"setoption name {self._depth_option} value {depth}")
        answer = super().choose(game, seed, rival_ms)
        used_ms = (self.cpu_seconds() - started) * 1000
        depth += (used_ms * _TOLERANCE < self._ms) - (used_ms > self._ms * _TOLERANCE)
        if depth in _DEPTHS and len(state.legal) > 1:
            self._depths[kind] = depth
        return answer


class MctsPlayer(Player):
    """OpenSpiel's compiled Monte Carlo tree search, with one random rollout a leaf."""

    def __init__(self, ms: float = 50) -> None:
        import pyspiel

        super().__init__()
        self._pyspiel, self._ms = pyspiel, ms
        self._game = pyspiel.load_game("nine_mens_morris")

    def choose(self, game: Morris, seed: int, rival_ms: float) -> tuple[str, int]:
        state = self._game.new_initial_state()
        for move in game.moves:
            state.apply_action(_action_of(move))
        moves = {_action_of(move): move for move in game.legal_moves}
        if state.is_terminal():  # OpenSpiel calls a draw after 200 turns
            return "draw", 0
        seed %= 2**31
        evaluator = self._pyspiel.RandomRolloutEvaluator(1, seed)
        bot = self._pyspiel.MCTSBot(
            self._game,
            evaluator,
            _UCT_C,
            _MAX_SIMULATIONS,
            _MEMORY_MB,
            True,
            seed,
            False,
            max_wall_clock_time=self._ms / 1000,
        )
        return moves[bot.step(state)], 0


def kinds_for(board: BoardName) -> Kinds:
    peers: Kinds = {"release": InstalledPlayer, "mcts": MctsPlayer, "uci": SanmillPlayer}
    return {**specs.kinds_for(board), **peers}


def _action_of(move: str) -> int:
    *origin, target = (_SPIEL_NODES.index(node) for node in move.removeprefix("x").split("-"))
    return (origin[0] + 1) * len(_SPIEL_NODES) + target if origin else target
