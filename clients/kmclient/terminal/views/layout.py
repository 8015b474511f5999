"""A whole game at a glance: the board, a card for each player, and a caption."""

import sys
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from kmclient import Board, State
from kmclient.games import Player
from kmclient.terminal.views import theme
from kmclient.terminal.views.games import VIEWS
from kmclient.terminal.views.words import duration

_GAP = 5
_SPARE_LINES = 2  # the one above the caption, and the prompt


class PlayerInfo(NamedTuple):
    """What a card says of a player, besides the game's own counts."""

    role: str = ""
    thinking_ms: int | None = None
    left_ms: int | None = None  # shown in place of the time used
    name: str | None = None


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
    for narrow in (False, True):
        cards = [*_card(state, 1, players[0], narrow), Text(), *_card(state, 2, players[1], narrow)]
        # A board's right corners may be empty, so only the lines beside the cards count.
        indent = max(line.cell_len for line in lines[: len(cards)]) + _GAP
        if indent + max(card.cell_len for card in cards) <= width:
            break
    else:
        return [Text(), *lines, Text(), *cards, Text(), *_wrapped(caption, size)]
    lines = _beside(lines, cards, indent)
    if len(lines) + len(caption) + _SPARE_LINES > height:
        # As much of the caption as fits goes in the bottom right corner.
        for kept in range(len(caption), 0, -1):
            wrapped = _wrapped(caption[:kept], (width - indent, height))
            above, corner = lines[: -len(wrapped)], lines[-len(wrapped) :]
            if above and all(line.cell_len < indent for line in corner):
                rest = _wrapped(caption[kept:], size)
                return [Text(), *above, *_beside(corner, wrapped, indent), *rest]
    return [Text(), *lines, Text(), *_wrapped(caption, size)]


def _wrapped(lines: Sequence[Text], size: tuple[int, int]) -> list[Text]:
    """A terminal would break a line inside a word. A pipe's reader wants it whole."""
    if size[1] == sys.maxsize:
        return list(lines)
    return [part for line in lines for part in line.wrap(Console(), size[0])]


def _beside(left: Sequence[Text], right: Sequence[Text], indent: int) -> list[Text]:
    return [
        Text.assemble(line, " " * (indent - line.cell_len), more) if more else line
        for line, more in zip_longest(left, right, fillvalue=Text())
    ]


def _card(state: State, player: Player, info: PlayerInfo, narrow: bool) -> list[Text]:
    colour, to_move = theme.COLOURS[player], state.turn == player
    view = VIEWS[state.game]
    title = Text("▸" if to_move else " ")
    title.append(
        f" {view.mark(player)} {theme.NAMES[player]} ", f"bold {colour}" + " reverse" * to_move
    )
    below = [theme.user_name(info.name)] if info.name else []
    if info.role and narrow:
        below.append(Text(info.role, theme.LABEL))
    elif info.role:
        title.append(f"  {info.role}", theme.LABEL)
    if info.left_ms is not None:
        title.append(f"  {duration(info.left_ms)} left", "bold" if to_move else theme.LABEL)
    elif info.thinking_ms is not None:
        title.append(f"  {duration(info.thinking_ms)}", theme.LABEL)
    below.append(Text(view.counts(state, player)))
    return [title, *(Text.assemble("    ", line) for line in below)]
