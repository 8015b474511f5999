"""A whole game at a glance: the board, and beside it a card for each player."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.text import Text

from kmclient import Board, DotsBoard, DotsState, MorrisBoard, MorrisState, State
from kmclient.games import Player
from kmclient.terminal.views import theme
from kmclient.terminal.views.dots import draw_dots
from kmclient.terminal.views.morris import draw_morris, fit_net
from kmclient.terminal.views.words import count

_GAP = 5


class Sitter(NamedTuple):
    """What a card says of a player, besides the game's own counts."""

    role: str = ""
    thinking_ms: int | None = None


def draw_table(
    board: Board,
    state: State,
    size: tuple[int, int],
    sitters: Sequence[Sitter] = (Sitter(), Sitter()),
    suggested: Sequence[str] = (),
) -> list[Text]:
    if isinstance(state, DotsState):
        assert isinstance(board, DotsBoard)
        lines = draw_dots(board, state, suggested)
    else:
        assert isinstance(board, MorrisBoard)
        lines = draw_morris(board, state, suggested, fit_net(*size))
    cards = [*_card(state, 1, sitters[0]), Text(), *_card(state, 2, sitters[1])]
    # The net's top right corner is empty, so only the lines beside the cards count.
    indent = max(line.cell_len for line in lines[: len(cards)]) + _GAP
    if indent + max(card.cell_len for card in cards) > size[0]:
        return [*lines, Text(), *cards]
    return [
        Text.assemble(line, " " * (indent - line.cell_len), card) if card else line
        for line, card in zip_longest(lines, cards, fillvalue=Text())
    ]


def _card(state: State, player: Player, sitter: Sitter) -> list[Text]:
    colour, to_move = theme.COLOURS[player], state.turn == player
    mark = theme.PIECES[player] if isinstance(state, MorrisState) else player
    title = Text("▸" if to_move else " ")
    title.append(f" {mark} {theme.NAMES[player]} ", f"bold {colour}" + " reverse" * to_move)
    details = [sitter.role] if sitter.role else []
    if sitter.thinking_ms is not None:
        minutes, seconds = divmod(sitter.thinking_ms // 1000, 60)
        details.append(f"{minutes}:{seconds:02}")
    title.append("".join(f"  {detail}" for detail in details), theme.LABEL)
    return [title, Text(f"    {_counts(state, player)}")]


def _counts(state: State, player: Player) -> str:
    if isinstance(state, DotsState):
        return count(state.scores[player - 1], "box", "boxes")
    counts = [f"{state.on_board[player - 1]} on the board"]
    if in_hand := state.in_hand[player - 1]:
        counts.append(f"{in_hand} to place")
    if state.phase[player - 1] == "fly":
        counts.append("flying")
    return ", ".join(counts)
