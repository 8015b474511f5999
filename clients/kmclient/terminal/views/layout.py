"""A whole game at a glance: the board, a card for each player, and a caption."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from kmclient import Board, DotsBoard, DotsState, MorrisBoard, MorrisState, State
from kmclient.games import Player
from kmclient.terminal.views import theme
from kmclient.terminal.views.dots import draw_dots
from kmclient.terminal.views.morris import draw_morris, fit_net
from kmclient.terminal.views.words import count

_GAP = 5
_SPARE_LINES = 2  # the one above the caption, and the prompt


class Sitter(NamedTuple):
    """What a card says of a player, besides the game's own counts."""

    role: str = ""
    thinking_ms: int | None = None


def draw_table(
    board: Board,
    state: State,
    size: tuple[int, int],
    caption: Sequence[Text],
    sitters: Sequence[Sitter],
    suggested: Sequence[str],
) -> list[Text]:
    if isinstance(state, DotsState):
        assert isinstance(board, DotsBoard)
        lines = draw_dots(board, state, suggested)
    else:
        assert isinstance(board, MorrisBoard)
        lines = draw_morris(board, state, suggested, fit_net(*size))
    width, height = size
    cards = [*_card(state, 1, sitters[0]), Text(), *_card(state, 2, sitters[1])]
    # The net's right corners are empty, so only the lines beside the cards count.
    indent = max(line.cell_len for line in lines[: len(cards)]) + _GAP
    if indent + max(card.cell_len for card in cards) > width:
        return [Text(), *lines, Text(), *cards, Text(), *caption]
    lines = _beside(lines, cards, indent)
    if len(lines) + len(caption) + _SPARE_LINES > height:
        wrapped = [part for line in caption for part in line.wrap(Console(), width - indent)]
        corner = lines[len(lines) - len(wrapped) :]
        if all(line.cell_len < indent for line in corner):
            return [Text(), *lines[: len(lines) - len(corner)], *_beside(corner, wrapped, indent)]
    return [Text(), *lines, Text(), *caption]


def _beside(left: Sequence[Text], right: Sequence[Text], indent: int) -> list[Text]:
    return [
        Text.assemble(line, " " * (indent - line.cell_len), more) if more else line
        for line, more in zip_longest(left, right, fillvalue=Text())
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
