from typing import Self

from typing_extensions import disjoint_base

SHAPES: dict[str, tuple[int, ...]]

@disjoint_base
class Network:
    def __new__(cls, floats: bytes) -> Self: ...
