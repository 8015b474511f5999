"""Plays the engine against itself for some CPU time, and writes the games for the tuner."""

import argparse
import time
from pathlib import Path
from random import Random

import msgspec

from bench.morris.arena import player_for, random_opening
from bench.morris.players import SearchPlayer
from kmcore import Morris
from kmcore.morris.values import BoardName

_EXPLORATION = 0.03  # the share of steps that are medium's, or random
_REMATCH_SHARE = 0.65  # the share of games that start from the middle of the last, evened out
_EVEN = 120  # the greatest lead, in hundredths of a piece, that such a game starts with
_PLACEMENTS = range(2, 7)


class Sample(msgspec.Struct):
    """A game with the search's score before each step, and which steps were not its choice."""

    board: BoardName
    start: str
    steps: list[int]
    scores: list[int]
    explored: list[int]
    winner: int | None


def play(game: Morris, player: SearchPlayer, rng: Random) -> Sample:
    sample = Sample(game.options.board, game.position, [], [], [], None)
    while not game.result:
        best, _ = player.search(game, rng.getrandbits(32))
        move = game._notation.write(best.steps[:1])[0]
        if rng.random() < _EXPLORATION:
            move = game.best_move(rng.choice(["easy", "medium"]), seed=rng.getrandbits(32)).move
            sample.explored.append(len(sample.steps))
        game.push(move)
        sample.steps.append(game._steps[-1])
        sample.scores.append(best.score)
    sample.winner = game.result.winner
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=["cube", "classic"])
    parser.add_argument("output", type=Path)
    parser.add_argument("--player", default="hard:nodes=2000")
    parser.add_argument("--seconds", type=float, default=120)
    args = parser.parse_args()
    player = player_for(args.player, args.board, 0)
    assert isinstance(player, SearchPlayer), "only a search gives scores"
    rng = Random(args.output.name)
    game = None
    with args.output.open("wb") as output:
        while time.process_time() < args.seconds:
            game = game or random_opening(args.board, rng.choice(_PLACEMENTS), rng)
            output.write(msgspec.json.encode(play(game, player, rng)) + b"\n")
            game = evened_out(game, player, rng) if rng.random() < _REMATCH_SHARE else None


if __name__ == "__main__":
    main()
