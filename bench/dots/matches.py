"""Matches between the levels, random play and OpenSpiel's MCTS, with seats alternating."""

import argparse
import time
from collections import Counter
from collections.abc import Callable
from random import Random

import pyspiel

from kmcore import Dots, Level

Player = Callable[[Dots, int], str]  # the game and a seed

LEVEL_PAIRINGS = [("hard", "medium"), ("hard", "easy"), ("medium", "easy"), ("easy", "random")]
MCTS_MS = 100
_UCT_C = 2
_NO_LIMIT = 10**9
_MEMORY_MB = 1000


def level_player(level: Level, time_ms: float = 1000) -> Player:
    return lambda game, seed: game.best_move(level, time_ms=time_ms, seed=seed).move


def random_player(game: Dots, seed: int) -> str:
    return Random(seed).choice(game.legal_moves)


def mcts_player(game: Dots, seed: int) -> str:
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
        max_wall_clock_time=MCTS_MS / 1000,
    )
    return str(edges[bot.step(state)])


def play_match(first: Player, second: Player, side: int, games: int) -> str:
    points: Counter[float] = Counter()
    seconds, steps = [0.0, 0.0], [0, 0]
    for number in range(games):
        game, rng, first_seat = Dots(rows=side, cols=side), Random(number), 1 + number % 2
        while game.turn:
            mover = game.turn != first_seat
            started = time.process_time()
            game.push((first, second)[mover](game, rng.getrandbits(31)))
            seconds[mover] += time.process_time() - started
            steps[mover] += 1
        assert game.result
        points[0.5 if game.result.winner is None else game.result.winner == first_seat] += 1
    costs = (f"{1000 * spent / count:.1f}" for spent, count in zip(seconds, steps, strict=True))
    return (
        f"{(points[1] + points[0.5] / 2) / games:.1%} (+{points[1]} ={points[0.5]} -{points[0]}),"
        f" CPU ms a step: {' against '.join(costs)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("against", choices=["levels", "mcts"])
    parser.add_argument("--games", type=int, help="default: 200 for levels, 40 for mcts")
    args = parser.parse_args()
    if args.against == "mcts":
        for side in (4, 5):
            report = play_match(level_player("hard", MCTS_MS), mcts_player, side, args.games or 40)
            print(f"hard against MCTS on {side}x{side}: {report}", flush=True)
        return
    players: dict[str, Player] = {"random": random_player}
    players |= {level: level_player(level) for level in ("easy", "medium", "hard")}
    for first, second in LEVEL_PAIRINGS:
        report = play_match(players[first], players[second], 4, args.games or 200)
        print(f"{first} against {second}: {report}", flush=True)


if __name__ == "__main__":
    main()
