"""Positions of the small tablebase, and ways to damage its files."""

from itertools import islice
from random import Random

from bench.morris.tablebase.positions import random_position
from kmcore import Morris
from kmcore.morris.tablebase.probe.dtc import distance
from kmcore.morris.tablebase.storage.tables import Table


def random_games(tablebase, count, value=None, plies=0):
    return list(islice(endless_games(tablebase, value, plies), count))


def endless_games(tablebase, value, plies):
    """Unfinished ones, with that value and at least so far from the next capture."""
    prober, rng = tablebase._prober, Random(0)
    while True:
        game = random_position(rng, tablebase.pieces)
        wanted = game.turn and value in (None, prober.value(game._board))
        if wanted and distance(prober, game._board) >= plies:
            yield game


def with_quiet(game, quiet):
    return Morris(board="classic", position=f"{game.position.rpartition(' ')[0]} {quiet}")


def step_values(tablebase, game):
    values = tablebase._prober.step_values(game._board)
    return {game._name(step): value for step, value in values.items()}


def flip_bit(path, at):
    content = bytearray(path.read_bytes())
    content[at] ^= 4
    path.write_bytes(content)


def damage_every_frame(path):
    """The header and the index stay whole, so that the file still opens."""
    header, tail = 54, Table(4, *map(int, path.stem.split("-"))).frames * 8 + 32
    with path.open("r+b") as file:
        file.seek(header)
        file.write(bytes(path.stat().st_size - header - tail))
