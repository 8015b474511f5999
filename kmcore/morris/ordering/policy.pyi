from typing import Self

from typing_extensions import disjoint_base

@disjoint_base
class Policy:
    def __new__(cls, weights: bytes) -> Self: ...
