"""The values that only Morris hands out."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from kmcore.values import Hint, Options, Player, Result, State

BoardName = Literal["cube", "classic"]
Phase = Literal["place", "move", "fly"]
ThreatKind = Literal["mill", "fork", "running_mill", "square", "ko"]

_BOARD = "The cube of Moara 3D, or the flat board of Nine Men's Morris."
_PROTECT_MILLS = (
    "Whether a piece in a mill is safe while its owner has one outside every mill. "
    "By default it is on the classic board, and is not on the cube."
)


class MorrisOptions(Options, frozen=True):
    """The board, and the one rule that may vary."""

    board: Annotated[BoardName, Meta(description=_BOARD)] = "cube"
    protect_mills: Annotated[bool | None, Meta(description=_PROTECT_MILLS)] = None


class MorrisState(State[MorrisOptions], frozen=True):
    """`pieces` gives the owner of each taken node. The lists are for players 1 and 2."""

    pieces: dict[str, int]
    in_hand: list[int]
    on_board: list[int]
    captures_owed: int
    phase: list[Phase]

    def ended_by(self, result: Result) -> Self:
        return replace(super().ended_by(result), captures_owed=0)


class MorrisLayout(Struct, frozen=True):
    """Each node's x, y and z, the other names of shared nodes, and the groups that they form."""

    nodes: dict[str, list[int]]
    aliases: dict[str, str]
    lines: list[list[str]]
    mills: list[list[str]]
    squares: list[list[str]]
    faces: dict[str, list[str]]


class Threat(Struct, frozen=True):
    """What a player could do in their next turn.

    `at` starts with the node to arrive on, and goes on with the pieces that it would join.
    """

    kind: ThreatKind
    player: Player
    at: list[str]


class MorrisHint(Hint, frozen=True):
    """`threats` lists those of both players, the gravest first."""

    threats: list[Threat]
