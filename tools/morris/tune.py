"""Fits a board's weights to games from `tools.morris.selfplay`.

The evaluation is trained by TD(lambda), on a blend of the game's later search scores and its
result, or else on a tablebase's exact values. The move-ordering policy is trained to predict the
search's choice.
"""

import argparse
import shlex
import sys
from functools import cache
from pathlib import Path
from random import Random

from kmcore import Tablebase
from kmcore.morris.tablebase.probe.wdl import Prober
from kmcore.morris.weights import shipped_path, write_weights
from tools.morris.games import read_games
from tools.morris.training.labels import label_by_td, label_exactly
from tools.morris.training.model import Model
from tools.morris.training.samples import Sampler, Samples, join_samples

_CACHE_MB = 5000  # with less, unpacking blocks takes most of the time


def samples_of(path: Path, td_lambda: float, tablebase: Path | None) -> Samples:
    games, rng = read_games(path), Random(path.name)
    sampler = Sampler(games[0].board, rng)
    for game in games:
        if tablebase:
            label_exactly(game, sampler, rng, _prober_for(tablebase))
        else:
            label_by_td(game, sampler, rng, td_lambda)
    return sampler.samples()


@cache
def _prober_for(folder: Path) -> Prober:
    return Tablebase(folder, cache_mb=_CACHE_MB)._prober


def add_training_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--td-lambda", "--memory", type=float, default=0.9, help="1 learns from results alone"
    )
    parser.add_argument("--tablebase", type=Path, help="learn exact values (classic board)")
    parser.add_argument("--epochs", type=float, default=1, help="passes over the samples")
    parser.add_argument("--learning-rate", type=float, default=0.012)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+")
    add_training_arguments(parser)
    parser.add_argument("--checkpoint", type=Path, help="an .npz to go on from, and to save to")
    parser.add_argument("--output", type=Path, help="for a match, instead of the engine's own")
    args = parser.parse_args()
    board = read_games(args.games[0])[0].board
    model = Model(board)
    if args.checkpoint and args.checkpoint.exists():
        model.load(args.checkpoint)
    samples = join_samples(samples_of(path, args.td_lambda, args.tablebase) for path in args.games)
    print(f"before: {model.describe_fit(samples)}")
    model.fit(samples, args.epochs, args.learning_rate)
    print(f"after: {model.describe_fit(samples)}")
    model.commands.append(shlex.join(["python", "-m", "tools.morris.tune", *sys.argv[1:]]))
    if args.checkpoint:
        model.save(args.checkpoint)
    write_weights(args.output or shipped_path(board), model.weights())


if __name__ == "__main__":
    main()
