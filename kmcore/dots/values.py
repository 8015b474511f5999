"""The values that only dots and boxes hands out."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from kmcore.dots.rules.board import LONGEST_SIDE
from kmcore.values import Hint, Options, Player, State

DEFAULT_SIDE = 4

Opening = Literal["empty", "swedish", "icelandic"]
Parity = Literal["even", "odd"]

_OPENING = (
    "The edges drawn at the start: none, the whole border, or the left and bottom sides. "
    "Replies leave it out when it is `empty`."
)
_CONTROL = "Whom the first long chain or loop is opened to, in the best line; null if nobody yet."

_Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE, extra_json_schema={"default": DEFAULT_SIDE})]


class DotsOptions(Options, frozen=True, omit_defaults=True):
    """The size of the board, and how it starts."""

    # Only `opening` is omitted at its default, since kmcore 0.1 does not know it. A field that has
    # a default factory is always written.
    rows: Annotated[_Side, Meta(description="Boxes from top to bottom.")] = field(
        default_factory=lambda: DEFAULT_SIDE
    )
    cols: Annotated[_Side, Meta(description="Boxes from left to right.")] = field(
        default_factory=lambda: DEFAULT_SIDE
    )
    opening: Annotated[Opening, Meta(description=_OPENING)] = "empty"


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


class Control(Struct, frozen=True):
    """The fight for the long chains. Unless it is `proven`, `player` is an estimate.

    By the long chain rule, players 1 and 2 each get control if the number of long chains, counting
    the `long_chains` on the board and any still to come, has the parity that they `want`.
    """

    player: Annotated[Player | None, Meta(description=_CONTROL)]
    proven: bool
    long_chains: int
    want: list[Parity]


class DotsHint(Hint, frozen=True):
    """The best steps, best first, the chains and loops on the board, and who has control."""

    chains: list[Chain]
    control: Control | None = None
