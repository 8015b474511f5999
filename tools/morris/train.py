"""Reinforcement learning: rounds of self-play and training.

The first round is played with the shipped weights, but a new folder's network starts untrained.
FOLDER keeps each round's games and weights, and a checkpoint from which a later run goes on. Play
`hard:weights=FOLDER/round-N.weights` in a match, and copy the best into kmcore/morris/weights/.
"""

import argparse
import shlex
import sys
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from kmcore.morris.weights import write_weights
from tools.morris.games import write_games
from tools.morris.selfplay import play_games
from tools.morris.training.model import Model
from tools.morris.training.samples import Samples, join_samples
from tools.morris.tune import add_training_arguments, samples_of

_GAMES_PER_FILE = 1000


def play_file(args: argparse.Namespace, number: int, part: int) -> Samples:
    """The samples of one file of a round's games, which are played unless a run has left it."""
    path = args.folder / f"round-{number}-{part}.jsonl"
    if not path.exists():
        # A soft node limit: no iteration starts once half of the budget is spent.
        spec = f"hard:nodes={args.nodes},stable_percent=50,unstable_percent=50"
        if number > 1:
            spec += f",weights={args.folder / f'round-{number - 1}.weights'}"
        games = play_games(args.board, spec, {}, Random(path.name))
        write_games(path, list(islice(games, min(args.games, _GAMES_PER_FILE))))
    return samples_of(path, args.td_lambda, args.tablebase)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=["cube", "classic"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=10, help="the last one to play")
    parser.add_argument("--games", type=int, default=16_000, help="in each round")
    parser.add_argument("--nodes", type=int, default=400, help="for each step")
    parser.add_argument("--window", type=int, default=4, help="the last rounds, trained on")
    add_training_arguments(parser)
    parser.add_argument("--processes", type=int)
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    args.folder.mkdir(parents=True, exist_ok=True)
    model, checkpoint = Model(args.board), args.folder / "checkpoint.npz"
    if checkpoint.exists():
        model.load(checkpoint)
    model.commands.append(shlex.join(["python", "-m", "tools.morris.train", *sys.argv[1:]]))
    done = len(list(args.folder.glob("round-*.weights")))
    window: deque[Samples] = deque(maxlen=args.window)
    parts = range(max(1, args.games // _GAMES_PER_FILE))
    with ProcessPoolExecutor(args.processes) as pool:
        for number in range(max(1, done + 2 - args.window), args.rounds + 1):
            window.append(join_samples(pool.map(partial(play_file, args, number), parts)))
            if number > done:
                print(
                    f"round {number}, on its new games: {model.describe_fit(window[-1])}",
                    flush=True,
                )
                model.fit(join_samples(window), args.epochs, args.learning_rate)
                model.save(checkpoint)
                write_weights(args.folder / f"round-{number}.weights", model.weights())


if __name__ == "__main__":
    main()
