"""Trains the dots evaluation, by rounds of self-play and of fitting to the latest rounds' samples.

FOLDER keeps each round's samples and weights, and a later run goes on from them.
"""

import argparse
from itertools import islice
from pathlib import Path
from statistics import fmean

import numpy as np

from kmcore.dots.eval.parameters import SHAPES, Network
from kmcore.dots.weights import Weights, read_weights, write_weights
from tools.dots.loss import find_loss
from tools.dots.model import Pass, from_floats, initial_parameters, to_floats
from tools.dots.samples import Samples
from tools.dots.selfplay import Effort, play_games
from tools.optimiser import AdamW, Muon, Parameters

_BATCH = 256
_WEIGHT_DECAY = 0.01
_EPSILON = 1e-8
_MUON_RATE = 2  # times AdamW's
_MATRICES = [name for name in SHAPES if "_to_" in name]


def fit(
    parameters: Parameters, samples: Samples, steps: int, rate: float, rng: np.random.Generator
) -> str:
    """Changes `parameters` in place, and describes the losses of the last steps."""
    adam = AdamW(parameters, dict.fromkeys(SHAPES, _WEIGHT_DECAY), rate, steps, _EPSILON)
    muon = Muon(parameters, _WEIGHT_DECAY, _MUON_RATE * rate, steps)
    errors, regrets = [], []
    for batch in samples.batches(_BATCH, steps, rng):
        result = Pass(parameters, batch)
        loss = find_loss(batch, result.margins, result.move_margins)
        gradients = result.gradients(loss.by_margin, loss.by_move_margin)
        muon.step({name: gradients.pop(name) for name in _MATRICES})
        adam.step(gradients)
        errors.append(loss.error)
        regrets.append(loss.regret)
    last = -max(1, steps // 10)
    return f"error {fmean(errors[last:]):.3f}, regret {fmean(regrets[last:]):.3f} boxes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--start", type=Path, help="weights for a new folder; default: untrained")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--positions", type=int, default=50_000, help="to label in each round")
    parser.add_argument("--playouts", type=int, default=60, help="for each estimate; 0 for none")
    parser.add_argument("--proof-nodes", type=int, default=20_000, help="for each exact label")
    parser.add_argument("--td-lambda", type=float, default=0.6)
    parser.add_argument("--window", type=int, default=8, help="rounds of samples to fit")
    parser.add_argument("--steps", type=int, default=3000, help=f"batches of {_BATCH} a round")
    parser.add_argument("--learning-rate", type=float, default=0.003)
    args = parser.parse_args()
    folder: Path = args.folder
    folder.mkdir(parents=True, exist_ok=True)
    done = sorted(folder.glob("round-*.weights"))
    rng = np.random.default_rng(len(done))
    start = done[-1] if done else args.start
    weights = read_weights(start) if start else Weights(to_floats(initial_parameters(rng)))
    settings = {
        name: value for name, value in vars(args).items() if name not in ("folder", "start")
    }
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in settings.items())
    commands = weights.commands + f"python -m tools.dots.train FOLDER {flags}\n".encode()
    parameters = from_floats(weights.floats)
    effort = Effort(args.playouts, args.proof_nodes, args.td_lambda)
    for number in range(len(done) + 1, len(done) + args.rounds + 1):
        games = play_games(Network(to_floats(parameters)), effort, rng)
        Samples.pack(list(islice(games, args.positions))).save(folder / f"round-{number:03}.npz")
        samples = Samples.load(sorted(folder.glob("round-*.npz"))[-args.window :])
        report = fit(parameters, samples, args.steps, args.learning_rate, rng)
        write_weights(
            folder / f"round-{number:03}.weights", Weights(to_floats(parameters), commands)
        )
        print(f"round {number}: {report}", flush=True)


if __name__ == "__main__":
    main()
