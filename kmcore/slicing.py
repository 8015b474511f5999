"""Time slicing: long work as a generator, so that an event loop or a scheduler can interleave it.

A slice is a count of items, chosen to take a millisecond at most.
"""

from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
ItemT = TypeVar("ItemT")

Sliced = Generator[None, None, T]
"""Work that yields between its slices, and returns its result."""


def run_to_end(work: Sliced[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def map_sliced(
    function: Callable[[ItemT], T], items: Iterable[ItemT], size: int
) -> Sliced[list[T]]:
    """`list(map(function, items))`, yielding after each `size` items."""
    results: list[T] = []
    pending = map(function, items)
    while True:
        part = list(islice(pending, size))
        results += part
        if len(part) < size:
            return results
        yield
