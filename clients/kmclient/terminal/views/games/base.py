"""What `km` needs to know about a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from rich.text import Text

from kmclient import Hint
from kmclient.games import BaseState, Options, PlayedStep, Player
from kmclient.terminal.views.words import ENDINGS, in_words, listed

BoardT = TypeVar("BoardT")
StateT = TypeVar("StateT", bound=BaseState)


class Variant(NamedTuple):
    """What a GAME on the command line stands for. One with no title is an unlisted alias."""

    title: str | None
    options: Options


class Flag(NamedTuple):
    """An option of the game that has a flag of its own."""

    kind: type[int] | type[bool] | type[str]
    help: str


class GameView(ABC, Generic[BoardT, StateT]):
    variants: ClassVar[Mapping[str, Variant]]
    flags: ClassVar[Mapping[str, Flag]] = {}
    reasons: ClassVar[Mapping[str, str]] = {}  # a hint's codes, in words
    default_reason: ClassVar[str] = ""  # of a step with no other, and so untrue of a fault

    @abstractmethod
    def draw(
        self, board: BoardT, state: StateT, suggested: Sequence[str], size: tuple[int, int]
    ) -> list[Text]:
        """The board, for a screen of so many columns and lines."""

    @abstractmethod
    def counts(self, state: StateT, player: Player) -> str:
        """The line under a player's name."""

    @abstractmethod
    def describe_board(self, options: Options) -> str:
        """The game and its options in a few words, for a list of rooms."""

    def mark(self, player: Player) -> str:
        """What stands for the player on the board."""
        return str(player)

    def prompt(self, state: StateT, player: Player) -> str:
        """Completes "Gold to"."""
        return "move"

    def describe_turn(self, steps: Sequence[PlayedStep]) -> str:
        """Ends the sentence that a player's name begins. The turn may be unfinished."""
        return f"plays {listed([step.move for step in steps])}."

    def describe_ending(self, state: StateT, reason: str) -> str:
        """Why the game is over. It may name the `{loser}`."""
        return in_words(reason, ENDINGS)

    def describe_position(self, hint: Hint) -> Iterable[Text]:
        """What a hint says besides its steps."""
        return ()

    def format_score(self, score: int) -> str:
        return f"{score:+}" if score else "0"

    def is_mate_score(self, score: int) -> bool:
        """Whether the score stands for a forced end, and is off the scale of the others."""
        return False

    def save_name(self, state: StateT) -> str:
        """Games with the same name share a save."""
        return state.game
