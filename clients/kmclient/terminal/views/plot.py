"""Who led at each step of a reviewed game."""

from collections.abc import Iterator, Sequence
from itertools import filterfalse
from math import ceil

from rich.text import Text

from kmclient.games import ReviewedStep
from kmclient.terminal.views import theme
from kmclient.terminal.views.games import VIEWS

_PLOT_ROWS = 3  # on each side of level
_PLOT_WIDTH = 64
_PLOT_MARGIN = 7


def plot_review(steps: Sequence[ReviewedStep], deciding: int | None, game: str) -> Iterator[Text]:
    """Bars of Gold's lead above a line and Coral's below it. The line marks the deciding step."""
    stride = ceil(len(steps) / _PLOT_WIDTH)
    leads = [step.score if step.player == 1 else -step.score for step in steps]
    # A mate score would flatten the rest.
    tallest = max(map(abs, filterfalse(VIEWS[game].is_mate_score, leads)), default=0) or 1
    shown = [leads[start : start + stride][-1] for start in range(0, len(leads), stride)]

    def bars(player: int, row: int) -> Text:
        sign, half = (1, "▄") if player == 1 else (-1, "▀")
        halves = (ceil(2 * _PLOT_ROWS * sign * lead / tallest) - 2 * row for lead in shown)
        cells = "".join("█" if height > 1 else half * height or " " for height in halves)
        label = theme.NAMES[player] if row == 0 else ""
        return Text(f"{label:{_PLOT_MARGIN}}{cells}".rstrip(), theme.COLOURS[player])

    line = Text.assemble(" " * _PLOT_MARGIN, ("─" * len(shown), theme.FAINT))
    if deciding:
        at = _PLOT_MARGIN + (deciding - 1) // stride
        line = Text.assemble(line[:at], ("!", theme.VERDICTS["blunder"]), line[at + 1 :])
    above = [bars(1, row) for row in reversed(range(_PLOT_ROWS))]
    below = [bars(2, row) for row in range(_PLOT_ROWS)]
    yield from filter(None, [*above, line, *below])
