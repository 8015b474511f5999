from contextlib import AbstractContextManager
from random import Random
from typing import Self

from typing_extensions import disjoint_base

@disjoint_base
class Cancel:
    def set(self) -> None: ...
    def is_set(self) -> bool: ...

class SearchControl(Cancel):
    def finish_within(self, time_ms: float) -> None: ...
    @property
    def nodes(self) -> int: ...
    @property
    def timed_out(self) -> bool: ...

@disjoint_base
class Budget:
    def __new__(
        cls,
        time_ms: float,
        nodes: int | None = None,
        seed: int | None = None,
        cancel: Cancel | None = None,
    ) -> Self: ...
    @property
    def rng(self) -> Random: ...
    @property
    def repeatable(self) -> bool: ...
    @property
    def nodes(self) -> int: ...
    @property
    def elapsed_ms(self) -> float: ...
    @property
    def spent(self) -> bool: ...
    def limited(
        self, share: float = 1.0, nodes: int | None = None
    ) -> AbstractContextManager[None]: ...
