"""A whole game at a glance: the board, a card for each player, and a caption."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from kmclient import Board, State
from kmclient.games import Player
from kmclient.terminal.views import theme
from kmclient.terminal.views.games import VIEWS

_GAP = 5
_SPARE_LINES = 2  # the one above the caption, and the prompt


class PlayerInfo(NamedTuple):
    """What a card says of a player, besides the game's own counts."""

    role: str = ""
    thinking_ms: int | None = None


def draw_game(
    board: Board,
    state: State,
    size: tuple[int, int],
    caption: Sequence[Text],
    players: Sequence[PlayerInfo],
    suggested: Sequence[str],
) -> list[Text]:
    lines = VIEWS[state.game].draw(board, state, suggested, size)
    width, height = size
    cards = [*_card(state, 1, players[0]), Text(), *_card(state, 2, players[1])]
    # A board's right corners may be empty, so only the lines beside the cards count.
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


def _card(state: State, player: Player, info: PlayerInfo) -> list[Text]:
    colour, to_move = theme.COLOURS[player], state.turn == player
    view = VIEWS[state.game]
    title = Text("▸" if to_move else " ")
    title.append(
        f" {view.mark(player)} {theme.NAMES[player]} ", f"bold {colour}" + " reverse" * to_move
    )
    details = [info.role] if info.role else []
    if info.thinking_ms is not None:
        minutes, seconds = divmod(info.thinking_ms // 1000, 60)
        details.append(f"{minutes}:{seconds:02}")
    title.append("".join(f"  {detail}" for detail in details), theme.LABEL)
    return [title, Text(f"    {view.counts(state, player)}")]
