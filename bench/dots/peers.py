"""Other people's programs, as players."""

import json
import socket
from contextlib import ExitStack
from itertools import pairwise

import pyspiel

from bench.dots.installed import installed
from kmcore import Dots
from kmcore.match.players import Player

_UCT_C = 2
_NO_LIMIT = 10**9
_MEMORY_MB = 1000


class MctsPlayer(Player):
    """OpenSpiel's compiled search with its solver on, and one random rollout a leaf."""

    def __init__(self, ms: float) -> None:
        super().__init__()
        self._ms = ms

    def choose(self, game: Dots, seed: int, rival_ms: float) -> tuple[str, int]:
        seed %= 2**31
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
            max_wall_clock_time=self._ms / 1000,
        )
        return edges[bot.step(state)], 0


class InstalledPlayer(Player):
    """The hard level of the kmcore that `python` imports."""

    def __init__(self, python: str, ms: float) -> None:
        super().__init__()
        self._stack, self._ms = ExitStack(), ms
        self._other = self._stack.enter_context(installed(python))
        self._other.ask(Dots(), ms)  # so that its start-up is not timed

    def choose(self, game: Dots, seed: int, rival_ms: float) -> tuple[str, int]:
        return self._other.ask(game, self._ms).move, 0

    def close(self) -> None:
        self._stack.close()


class Qdab(Player):
    """A client of Qdab's server on this machine. It plays 5 by 5 boxes, several steps at a time."""

    _ADDRESS = "127.0.0.1", 12345
    _PATIENCE_SECONDS = 200  # its endgame search takes no notice of the time that it is given

    def __init__(self, ms: float) -> None:
        super().__init__()
        self._time_ms = round(ms)
        self._planned: set[str] = set()
        edges = Dots(rows=5, cols=5).layout().edges
        # Its two bitboards list the verticals by row, and the horizontals by column.
        horizontals = [edge for column in range(5) for edge in edges[column:30:5]]
        self._bitboards = {"H": edges[30:], "V": horizontals}

    def choose(self, game: Dots, seed: int, rival_ms: float) -> tuple[str, int]:
        self._planned = self._planned or self._ask(game)
        captures = (edge for edge in self._planned if _keeps_turn(game, edge))
        step = min(captures, default=min(self._planned))
        self._planned.remove(step)
        return step, 0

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
