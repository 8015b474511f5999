"""Plays hard's steps for `InstalledPlayer`, through the public API of any version of kmcore.

Each line of input is a game, the limits and a seed, as JSON, and each line of output a step.
"""

import json
import sys
import time

from kmcore import Morris

_INITIAL_NODES_PER_MS = 3000
_SPEED_SMOOTHING = 0.8


def serve() -> None:
    game, nodes_per_ms = Morris(), float(_INITIAL_NODES_PER_MS)
    print("ready", flush=True)
    for request in map(json.loads, sys.stdin):
        setup = Morris(**request["options"], position=request["start"])
        moves, known = request["moves"], game.moves
        if (setup.options, setup.start, moves[: len(known)]) != (game.options, game.start, known):
            game, known = setup, []
        game.play(moves[len(known) :])
        nodes, seed = request["nodes"], request["seed"]
        if request["cpu_ms"]:
            # These nodes vary by themselves, so a seed would only empty the transposition table.
            nodes, seed = max(1, round(request["cpu_ms"] * nodes_per_ms)), None
        started = time.thread_time()
        choice = game.best_move(time_ms=request["time_ms"], nodes=nodes, seed=seed)
        if nodes and choice.nodes > nodes // 4:
            rate = choice.nodes / ((time.thread_time() - started) * 1000)
            nodes_per_ms += (1 - _SPEED_SMOOTHING) * (rate - nodes_per_ms)
        answer = {"move": choice.move, "score": choice.score, "nodes": choice.nodes}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    serve()
