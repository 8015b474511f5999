"""Plays each strength against the one two below, and easy and medium against their neighbours."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from kmcore import Level
from kmcore.calibration.ladder import FULL_STRENGTH
from kmcore.match import runner
from tools.calibration.boards import BOARDS
from tools.calibration.matches import match_on, play_match
from tools.calibration.ratings import Tally, fit_ratings

Pairing = tuple[int, int | Level]


def play(board: str, games: int, seconds: float, pairing: Pairing) -> runner.Tally:
    return play_match(match_on(board, *pairing), games, seconds)


def on_path(pairing: Pairing, played: runner.Tally) -> Tally:
    first, second = (
        each if isinstance(each, str) else (each - 1) / (FULL_STRENGTH - 1) for each in pairing
    )
    return Tally(first, second, played.points.total(), sum(played.points.elements()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("board", choices=BOARDS)
    parser.add_argument("--games", type=int, default=200, help="a pairing")
    parser.add_argument("--minutes", type=float, default=20, help="of CPU, that end one sooner")
    parser.add_argument("--processes", type=int, default=1)
    arguments = parser.parse_args()
    medium = BOARDS[arguments.board]().level_strengths["medium"]
    pairings: list[Pairing] = [(each, each - 2) for each in range(3, FULL_STRENGTH + 1)]
    pairings[:0] = [(1, "easy"), (2, "easy"), (medium - 1, "medium"), (medium, "medium")]
    match = partial(play, arguments.board, arguments.games, arguments.minutes * 60)
    tallies = []
    with ProcessPoolExecutor(arguments.processes) as pool:
        for pairing, played in zip(pairings, pool.map(match, pairings), strict=True):
            names = "{} against {}".format(*pairing)
            print(f"{names:18} {played.points.total():3} games: {played.score}", flush=True)
            tallies.append(on_path(pairing, played))
    ratings = fit_ratings(tallies, FULL_STRENGTH)
    print("Elo:", *(f"{elo:.0f}" for elo in ratings.knots))
    print(f"easy is at 0, and medium at {ratings.medium:.0f}")


if __name__ == "__main__":
    main()
