"""Games for the page to show."""

from kmcore import Dots, Morris
from tests.samples import read_lines

MORRIS_SAMPLES = read_lines("morris-games.jsonl")


def dots_after(moves, **options):
    game = Dots(**options)
    game.play(moves)
    return game


def morris_after(moves, **options):
    game = Morris(**options)
    game.play(moves)
    return game


def morris_sample(about):
    """A game at its start, and the steps that bring about what it is a sample of."""
    (row,) = [row for row in MORRIS_SAMPLES if row.get("about", "").startswith(about)]
    return Morris(**row["options"], position=row["position"]), row["moves"]


def played_out(game, levels=("hard", "easy")):
    """The game, taken to its end in the same way every time."""
    while game.turn:
        level = levels[game.turn - 1]
        game.push(game.best_move(level, seed=len(game.moves), nodes=5000, time_ms=60_000).move)
    return game
