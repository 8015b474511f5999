"""Retrograde analysis: solves a whole board, from the full border back to the empty one."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from kmcore.dots.book.border_classes import BorderClasses
from kmcore.dots.book.tablebase import Slice


def solve_board(
    classes: BorderClasses, depth: int, threads: int = 1, on_class: Callable[[], None] | None = None
) -> bytes:
    """The book's values, a byte each, for every position with at most `depth` edges drawn."""
    sections: dict[tuple[int, int], bytes] = {}
    successors: dict[int, Slice] = {}
    with ThreadPoolExecutor(threads) as pool:
        # A slice depends only on those with one more border edge, so two layers are kept at a time.
        for layer in reversed(_layers(classes)):
            slices = pool.map(partial(Slice, classes, solved=successors), layer)
            successors = {}
            for number, solved in zip(layer, slices, strict=True):
                successors[number] = solved
                sections |= {(drawn, number): solved.values(drawn) for drawn in range(depth + 1)}
                if on_class:
                    on_class()
    return b"".join(sections[key] for key in sorted(sections))


def _layers(classes: BorderClasses) -> list[list[int]]:
    """The classes, grouped by how many border edges they have drawn."""
    counts = [border.bit_count() for border in classes.borders]
    return [
        [number for number, count in enumerate(counts) if count == drawn]
        for drawn in range(max(counts) + 1)
    ]
