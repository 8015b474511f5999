"""Other people's programs, as players."""

import json
import socket
from itertools import pairwise

import pyspiel

from bench.dots.arena import Step
from kmcore import Dots

_UCT_C = 2
_NO_LIMIT = 10**9
_MEMORY_MB = 1000


def mcts_step(game: Dots, seed: int, time_ms: float) -> Step:
    """OpenSpiel's compiled search with its solver on, and one random rollout a leaf."""
    size = {"num_rows": game.options.rows, "num_cols": game.options.cols}
    rules = pyspiel.load_game("dots_and_boxes", size)
    edges = game.layout().edges  # in the order of OpenSpiel's actions
    state = rules.new_initial_state()
    for move in game.moves:
        state.apply_action(edges.index(move))
    bot = pyspiel.MCTSBot(
        rules,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=_UCT_C,
        max_simulations=_NO_LIMIT,
        max_memory_mb=_MEMORY_MB,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=time_ms / 1000,
    )
    return Step(edges[bot.step(state)])


class Qdab:
    """A client of Qdab's server on this machine. It plays 5 by 5 boxes, several steps at a time."""

    _ADDRESS = "127.0.0.1", 12345
    _PATIENCE_SECONDS = 200  # its endgame search takes no notice of the time that it is given

    def __init__(self, time_ms: float) -> None:
        self._time_ms = round(time_ms)
        self._planned: set[str] = set()
        edges = Dots(rows=5, cols=5).layout().edges
        # Its two bitboards list the verticals by row, and the horizontals by column.
        horizontals = [edge for column in range(5) for edge in edges[column:30:5]]
        self._bitboards = {"H": edges[30:], "V": horizontals}

    def __call__(self, game: Dots, seed: int) -> Step:
        self._planned = self._planned or self._ask(game)
        captures = (edge for edge in self._planned if _keeps_turn(game, edge))
        step = min(captures, default=min(self._planned))
        self._planned.remove(step)
        return Step(step)

    def _ask(self, game: Dots) -> set[str]:
        drawn = set(game.moves)
        board: dict[str, object] = {
            name: sum(1 << bit for bit, edge in enumerate(edges) if edge in drawn)
            for name, edges in self._bitboards.items()
        }
        board |= {"S": game.scores, "Now": int(game.turn == 2), "Turn": _count_turns(game)}
        params = {"Algorithm": "quctann", "Board": board, "Timeout": self._time_ms}
        call = {"id": 1, "method": "Server.MakeMove", "params": [params]}
        with socket.create_connection(self._ADDRESS, self._PATIENCE_SECONDS) as server:
            server.sendall(json.dumps(call).encode())
            result = json.loads(server.makefile().readline())["result"]
        return {
            edge
            for name, edges in self._bitboards.items()
            for bit, edge in enumerate(edges)
            if result[name] >> bit & 1
        }


def _keeps_turn(game: Dots, edge: str) -> bool:
    after = game.copy()
    after.push(edge)
    return after.scores != game.scores


def _count_turns(game: Dots) -> int:
    replay, movers = Dots(rows=5, cols=5), []
    for move in game.moves:
        movers.append(replay.turn)
        replay.push(move)
    return sum(one != other for one, other in pairwise([*movers, game.turn]))
