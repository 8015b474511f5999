"""The values that only dots and boxes hands out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from kmcore.values import Hint, Options, State


class DotsOptions(Options, frozen=True):
    """The size of the board."""

    rows: Annotated[int, Meta(ge=1, le=5, description="Boxes from top to bottom.")] = 4
    cols: Annotated[int, Meta(ge=1, le=5, description="Boxes from left to right.")] = 4


class DotsState(State[DotsOptions], frozen=True):
    """`edges` and `boxes` give the owner of each that is drawn or closed: 0 if unknown."""

    edges: dict[str, int]
    boxes: dict[str, int]
    scores: list[int]


class DotsLayout(Struct, frozen=True):
    """Each dot's x and y from the bottom left, every edge, and each box's four edges."""

    dots: dict[str, list[int]]
    edges: list[str]
    boxes: dict[str, list[str]]


class Chain(Struct, frozen=True):
    """Boxes that fall together. It is `open` if the first of them can be taken now."""

    kind: Literal["chain", "loop"]
    boxes: list[str]
    open: bool


class DotsHint(Hint, frozen=True):
    """The best steps, best first, and the chains and loops on the board."""

    chains: list[Chain]
