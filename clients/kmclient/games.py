"""The types that differ by game."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from kmclient.values import BaseState, Player, RankedMove

Owner = Literal[0, 1, 2]  # 0 where a position string does not tell
Coordinate = Annotated[int, Meta(ge=0, le=25)]  # a column is named by one letter


class DotsBoard(Struct, frozen=True):
    dots: dict[str, tuple[Coordinate, Coordinate]]
    edges: list[str]
    boxes: dict[str, list[str]]


class DotsState(BaseState, frozen=True, tag="dots"):
    game: ClassVar[str] = "dots"
    edges: dict[str, Owner]
    boxes: dict[str, Owner]
    scores: tuple[int, int]


class Chain(Struct, frozen=True):
    kind: str
    boxes: list[str]
    open: bool


class MorrisBoard(Struct, frozen=True):
    nodes: dict[str, tuple[int, int, int]]
    aliases: dict[str, str]
    lines: list[tuple[str, str]]
    mills: list[list[str]]
    squares: list[list[str]]
    faces: dict[str, list[str]]


class MorrisState(BaseState, frozen=True, tag="morris"):
    game: ClassVar[str] = "morris"
    pieces: dict[str, Player]
    in_hand: tuple[int, int]
    on_board: tuple[int, int]
    captures_owed: int
    phase: tuple[str, str]


class Threat(Struct, frozen=True):
    kind: str
    player: Player
    at: Annotated[list[str], Meta(min_length=1)]


class Hint(Struct, frozen=True):
    """The best steps, best first. Only dots has `chains`, and only Morris `threats`."""

    moves: list[RankedMove]
    degraded: bool
    chains: list[Chain] = []
    threats: list[Threat] = []


Board = DotsBoard | MorrisBoard
State = DotsState | MorrisState
BOARD_TYPES: dict[str, type[Board]] = {"dots": DotsBoard, "morris": MorrisBoard}
