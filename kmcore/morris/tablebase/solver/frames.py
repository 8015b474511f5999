"""Compresses a solved table into frames, and reads one back, on several threads."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import accumulate, chain

import zstandard

from kmcore.morris.tablebase.solver.buffer import Buffer
from kmcore.morris.tablebase.solver.retrograde import Solution
from kmcore.morris.tablebase.storage.file import TableFile
from kmcore.morris.tablebase.storage.tables import BLOCK_SIZE

_BATCH = 256 * BLOCK_SIZE  # bytes of the bitbase for one task
_WINS = zstandard.ZstdCompressionParameters.from_level(3, source_size=BLOCK_SIZE)
_DISTANCES = zstandard.ZstdCompressionParameters.from_level(1, min_match=7)


def compress(pool: Executor, solution: Solution) -> Iterator[bytes]:
    size = len(solution.wins.view())
    batches = [range(start, min(start + _BATCH, size)) for start in range(0, size, _BATCH)]
    wins = (solution.wins.count_ones(batch.start, batch.stop) for batch in batches)
    frames = pool.map(partial(_compress_batch, solution), batches, accumulate(wins, initial=0))
    return chain.from_iterable(frames)


def _compress_batch(solution: Solution, batch: range, earlier_wins: int) -> list[bytes]:
    pack_wins = zstandard.ZstdCompressor(compression_params=_WINS).compress
    pack_distances = zstandard.ZstdCompressor(compression_params=_DISTANCES).compress
    frames = []
    for start in batch[::BLOCK_SIZE]:
        stop = min(start + BLOCK_SIZE, batch.stop)
        frames.append(pack_wins(solution.wins.view()[start:stop]))
        if solution.distances:
            first, earlier_wins = earlier_wins, earlier_wins + solution.wins.count_ones(start, stop)
            frames.append(pack_distances(solution.distances.view()[first:earlier_wins]))
    return frames


def load_wins(pool: Executor, file: TableFile) -> Buffer:
    table = file.table
    wins = Buffer(table.size)

    def load_batch(first: int) -> None:
        for start in range(first, min(first + _BATCH, table.size), BLOCK_SIZE):
            block = file.read(start // BLOCK_SIZE * table.frames_per_block)
            wins.view()[start : start + BLOCK_SIZE] = block

    list(pool.map(load_batch, range(0, table.size, _BATCH)))
    return wins
