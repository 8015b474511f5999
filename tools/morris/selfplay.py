"""Self-play for some CPU time, which writes the games that the tuner trains on.

The same games can test search parameters. With `--vary lmr_scale=40/70`, one side of each game gets
either value at random and the other side the other. Any number may be varied at once.
"""

import argparse
import time
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from kmcore import Morris
from kmcore.morris.values import BoardName
from tools.morris.elo import describe_score
from tools.morris.openings import random_opening
from tools.morris.players import SearchPlayer
from tools.morris.specs import PARAM_ALIASES, make_player

_EPSILON = 0.015  # epsilon-greedy exploration: the share of steps that are easy's or medium's
_RESTART_SHARE = 0.65  # of games, that start from a balanced position out of the last one
_BALANCED_SCORE = 120  # the mean of the greatest lead that such a game may start with
_RESIGN_SCORE, _RESIGN_PLIES = 1400, 8  # adjudication: a game ends after that many such scores
_NO_RESIGN_SHARE = 0.2  # of games, that are played to the end
_PLACEMENTS = range(2, 7)


class SelfPlayGame(msgspec.Struct):
    """A game with the search's score before each step, and which steps were not its choice."""

    board: BoardName
    start: str
    steps: list[int]
    scores: list[int]
    explored: list[int]
    winner: int | None
    varied: dict[str, int] = {}  # gold's search parameters

    @property
    def gold_points(self) -> float:
        return 0.5 if self.winner is None else float(self.winner == 1)


def play(game: Morris, players: list[SearchPlayer], rng: Random) -> SelfPlayGame:
    record = SelfPlayGame(game.options.board, game.position, [], [], [], None)
    may_resign = rng.random() > _NO_RESIGN_SHARE
    while turn := game.turn:
        best, _ = players[turn - 1].search(game, rng.getrandbits(32))
        move = game._notation.write(best.steps[:1])[0]
        if rng.random() < _EPSILON:
            move = game.best_move(rng.choice(["easy", "medium"]), seed=rng.getrandbits(32)).move
            record.explored.append(len(record.steps))
        game.push(move)
        record.steps.append(game._steps[-1])
        record.scores.append(best.score)
        recent = record.scores[-_RESIGN_PLIES:]
        if may_resign and len(record.steps) > len(recent) and min(map(abs, recent)) > _RESIGN_SCORE:
            record.winner = turn if best.score > 0 else 3 - turn
            return record
    record.winner = game._board.winner
    return record


def balanced_restart(finished: Morris, player: SearchPlayer, rng: Random) -> Morris | None:
    """Go back into a game and take pieces from the leader: a decided position teaches little."""
    for _ in range(rng.randrange(len(finished.moves)) + 1):
        finished.pop()
    marks, turn, first_hand, second_hand, *_ = finished.position.split()
    for _ in marks:
        text = f"{marks} {turn} {first_hand} {second_hand} 0 0"
        game = Morris(board=finished.options.board, position=text)
        if game.result:
            break
        score = player.search(game, rng.getrandbits(32))[0].score
        if abs(score) <= _BALANCED_SCORE * rng.expovariate(1):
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
            player.params = player.params._replace(**change)


def report(records: list[SelfPlayGame], choices: dict[str, list[int]]) -> None:
    for name, (first, second) in choices.items():
        points = [abs((game.varied[name] == first) - game.gold_points) for game in records]
        print(f"{name} {second} against {first}: {describe_score(points)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=["cube", "classic"])
    parser.add_argument("output", type=Path)
    parser.add_argument("--player", default="hard:cpu_ms=2")
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--vary", nargs="*", default=[], metavar="NAME=A/B")
    args = parser.parse_args()
    seated = [make_player(args.player, args.board) for _ in range(2)]
    players = [player for player in seated if isinstance(player, SearchPlayer)]
    if not players:
        parser.error("only a search gives scores")
    choices = {
        PARAM_ALIASES.get(name, name): [int(value) for value in values.split("/")]
        for name, values in (text.split("=") for text in args.vary)
    }
    rng = Random(args.output.name)
    records, game = [], None
    with args.output.open("wb") as output:
        while time.process_time() < args.seconds:
            game = game or random_opening(args.board, rng.choice(_PLACEMENTS), rng)
            vary(players, choices, rng)
            records.append(play(game, players, rng))
            records[-1].varied = {name: getattr(players[0].params, name) for name in choices}
            output.write(msgspec.json.encode(records[-1]) + b"\n")
            restart = rng.random() < _RESTART_SHARE
            game = balanced_restart(game, players[0], rng) if restart else None
    report(records, choices)


if __name__ == "__main__":
    main()
