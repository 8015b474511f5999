"""Self-play for some CPU time, which writes the games that the tuner trains on.

The same games can test search parameters. With `--vary lmr_scale=40/70`, one side of each game gets
either value at random and the other side the other. Any number may be varied at once.
"""

import argparse
import time
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import Any

from kmcore import Morris
from kmcore.match.elo import describe_score
from kmcore.morris.levels import easy_step, medium_step
from kmcore.morris.values import BoardName
from tools.morris.games import SelfPlayGame, write_games
from tools.morris.openings import random_opening
from tools.morris.players import SearchPlayer
from tools.morris.specs import PARAM_ALIASES, make_player

_EPSILON = 0.015  # epsilon-greedy exploration: the share of steps that are easy's or medium's
_RESTART_SHARE = 0.5  # of games, that start from a balanced position out of the last one
_BALANCED_SCORE = 120  # the mean of the greatest lead that such a game may start with
_RESIGN_SCORE, _RESIGN_PLIES = 1200, 6  # adjudication: a game ends after that many such scores
_NO_RESIGN_SHARE = 0.2  # of games, that are played to the end
_PLACEMENTS = range(2, 7)


def play(game: Morris, players: list[SearchPlayer], rng: Random) -> SelfPlayGame:
    record = SelfPlayGame(game.options.board, game.position, [], [], [], None)
    board, may_resign, decided_plies = game._board, rng.random() > _NO_RESIGN_SHARE, 0
    while not board.ending:
        turn = board.turn
        best, _ = players[turn - 1].search(game)
        step = best.steps[0]
        if rng.random() < _EPSILON:
            step = rng.choice([easy_step, medium_step])(board, rng)
            record.explored.append(len(record.steps))
        game._push_known([step])
        record.steps.append(step)
        record.scores.append(best.score)
        decided_plies = decided_plies + 1 if abs(best.score) > _RESIGN_SCORE else 0
        if may_resign and decided_plies >= _RESIGN_PLIES:
            record.winner = turn if best.score > 0 else 3 - turn
            return record
    record.winner = board.winner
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
        score = player.search(game)[0].score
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


def play_games(
    board: BoardName, spec: str, choices: dict[str, list[int]], rng: Random
) -> Iterator[SelfPlayGame]:
    """Endless games of one kind of player against itself."""
    seated = [make_player(spec, board) for _ in range(2)]
    players = [player for player in seated if isinstance(player, SearchPlayer)]
    if not players:
        raise ValueError(f"only a search gives scores, and {spec} does not search")
    game = None
    while True:
        game = game or random_opening(board, rng.choice(_PLACEMENTS), rng)
        vary(players, choices, rng)
        record = play(game, players, rng)
        record.varied = {name: getattr(players[0].params, name) for name in choices}
        yield record
        restart = rng.random() < _RESTART_SHARE
        game = balanced_restart(game, players[0], rng) if restart else None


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
    choices = {
        PARAM_ALIASES.get(name, name): [int(value) for value in values.split("/")]
        for name, values in (text.split("=") for text in args.vary)
    }
    games = play_games(args.board, args.player, choices, Random(args.output.name))
    records = list(takewhile(lambda _: time.process_time() < args.seconds, games))
    write_games(args.output, records)
    report(records, choices)


if __name__ == "__main__":
    main()
