"""Random play through kmcore.rl, by turns with PettingZoo's Connect Four and with OpenSpiel."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from typing import Any

import pyspiel
from pettingzoo.classic.connect_four import connect_four

from kmcore.boards import new_board
from kmcore.rl import Actions, env

Play = Callable[[Random], int]  # one game, which gives the number of its actions


def through_environment(environment: Any, rng: Random) -> int:
    environment.reset()
    count = 0
    for agent in environment.agent_iter():
        seen, _, is_over, _, _ = environment.last()
        environment.step(
            None if is_over else environment.action_space(agent).sample(seen["action_mask"])
        )
        count += not is_over
    return count


def through_actions(board: str, rng: Random) -> int:
    actions, count = Actions(new_board(board)), 0
    while legal := actions.legal():
        actions.apply(legal[int(rng.random() * len(legal))])
        count += 1
    return count


def through_openspiel(game: Any, rng: Random) -> int:
    state, count = game.new_initial_state(), 0
    while legal := state.legal_actions():
        state.apply_action(legal[int(rng.random() * len(legal))])
        count += 1
    return count


def actions_a_second(play: Play, seconds: float) -> float:
    rng, count, started = Random(0), 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        count += sum(play(rng) for _ in range(5))
    return count / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.3, help="of CPU, for each in a round")
    arguments = parser.parse_args()
    spiel = {
        "dots": pyspiel.load_game("dots_and_boxes", {"num_rows": 4, "num_cols": 4}),
        "classic": pyspiel.load_game("nine_mens_morris"),
    }
    cases: dict[str, tuple[Play, Play]] = {}
    for board in ("dots", "classic", "cube"):
        ours, theirs = (
            partial(through_environment, each) for each in (env(board), connect_four.env())
        )
        cases[f"{board} against Connect Four"] = ours, theirs
    for board, game in spiel.items():
        cases[f"{board} against OpenSpiel"] = (
            partial(through_actions, board),
            partial(through_openspiel, game),
        )
    for title, plays in cases.items():
        rounds = [
            [actions_a_second(each, arguments.seconds) for each in plays]
            for _ in range(arguments.rounds)
        ]
        speeds = " against ".join(f"{median(column):,.0f}" for column in zip(*rounds, strict=True))
        print(f"{title}: {speeds} actions a second, {median(a / b for a, b in rounds):.2f}x")


if __name__ == "__main__":
    main()
