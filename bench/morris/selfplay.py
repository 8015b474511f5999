"""Plays the engine against itself for some CPU time, and writes the games for the tuner.

The same games can try out settings. With `--vary reduction=40/70`, one side of each game gets
either value at random and the other side the other. Any number may be varied at once.
"""

import argparse
import time
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from bench.morris.arena import describe_score, player_for, random_opening
from bench.morris.players import SearchPlayer
from kmcore import Morris
from kmcore.morris.values import BoardName

_EXPLORATION = 0.015  # the share of steps that are medium's, or random
_REMATCH_SHARE = 0.65  # the share of games that start from the middle of the last, evened out
_EVEN = 120  # the greatest lead, in hundredths of a piece, that such a game starts with
_HOPELESS, _RESIGNING_STEPS = 1400, 8  # a game is given up after that many such scores
_PLAYED_OUT = 0.2  # the share of games that never are
_PLACEMENTS = range(2, 7)


class Sample(msgspec.Struct):
    """A game with the search's score before each step, and which steps were not its choice."""

    board: BoardName
    start: str
    steps: list[int]
    scores: list[int]
    explored: list[int]
    winner: int | None
    varied: dict[str, int] = {}  # gold's settings

    @property
    def gold_points(self) -> float:
        return 0.5 if self.winner is None else float(self.winner == 1)


def play(game: Morris, players: list[SearchPlayer], rng: Random) -> Sample:
    sample = Sample(game.options.board, game.position, [], [], [], None)
    may_resign = rng.random() > _PLAYED_OUT
    while turn := game.turn:
        best, _ = players[turn - 1].search(game, rng.getrandbits(32))
        move = game._notation.write(best.steps[:1])[0]
        if rng.random() < _EXPLORATION:
            move = game.best_move(rng.choice(["easy", "medium"]), seed=rng.getrandbits(32)).move
            sample.explored.append(len(sample.steps))
        game.push(move)
        sample.steps.append(game._steps[-1])
        sample.scores.append(best.score)
        recent = sample.scores[-_RESIGNING_STEPS:]
        if may_resign and len(sample.steps) > len(recent) and min(map(abs, recent)) > _HOPELESS:
            sample.winner = turn if best.score > 0 else 3 - turn
            return sample
    sample.winner = game._board.winner
    return sample


def evened_out(finished: Morris, player: SearchPlayer, rng: Random) -> Morris | None:
    """Go back into a game and take pieces from the leader, since a lost cause teaches little."""
    for _ in range(rng.randrange(len(finished.moves)) + 1):
        finished.pop()
    marks, turn, first_hand, second_hand, *_ = finished.position.split()
    for _ in marks:
        text = f"{marks} {turn} {first_hand} {second_hand} 0 0"
        game = Morris(board=finished.options.board, position=text)
        if game.result:
            break
        score = player.search(game, rng.getrandbits(32))[0].score
        if abs(score) <= _EVEN * rng.expovariate(1):
            return game
        leader = turn if score > 0 else "12".replace(turn, "")
        if leader not in marks:
            break
        node = rng.choice([node for node, mark in enumerate(marks) if mark == leader])
        marks = f"{marks[:node]}.{marks[node + 1 :]}"
    return None


def vary(players: list[SearchPlayer], choices: dict[str, list[int]], rng: Random) -> None:
    for name, values in choices.items():
        for player, value in zip(players, rng.sample(values, 2), strict=True):
            change: dict[str, Any] = {name: value}
            player.settings = player.settings._replace(**change)


def report(samples: list[Sample], choices: dict[str, list[int]]) -> None:
    for name, (first, second) in choices.items():
        points = [abs((game.varied[name] == first) - game.gold_points) for game in samples]
        print(f"{name} {second} against {first}: {describe_score(points)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=["cube", "classic"])
    parser.add_argument("output", type=Path)
    parser.add_argument("--player", default="hard:cpu_ms=2")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--vary", nargs="*", default=[], metavar="NAME=A/B")
    args = parser.parse_args()
    seated = [player_for(args.player, args.board, seat) for seat in range(2)]
    players = [player for player in seated if isinstance(player, SearchPlayer)]
    if not players:
        parser.error("only a search gives scores")
    choices = {
        name: [int(value) for value in values.split("/")]
        for name, values in (text.split("=") for text in args.vary)
    }
    rng = Random(args.output.name)
    samples, game = [], None
    with args.output.open("wb") as output:
        while time.process_time() < args.seconds:
            game = game or random_opening(args.board, rng.choice(_PLACEMENTS), rng)
            vary(players, choices, rng)
            samples.append(play(game, players, rng))
            samples[-1].varied = {name: getattr(players[0].settings, name) for name in choices}
            output.write(msgspec.json.encode(samples[-1]) + b"\n")
            game = evened_out(game, players[0], rng) if rng.random() < _REMATCH_SHARE else None
    report(samples, choices)


if __name__ == "__main__":
    main()
