"""Dots and boxes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from rich.text import Text

from kmclient import DotsBoard, DotsState, Hint
from kmclient.games import Control, Options, PlayedStep, Player
from kmclient.terminal.views import theme
from kmclient.terminal.views.canvas import Canvas
from kmclient.terminal.views.games.base import Flag, GameView, Variant
from kmclient.terminal.views.words import count, listed

_ACROSS, _DOWN = 6, 2  # characters from one dot to the next
_MARGIN = 4


class DotsView(GameView[DotsBoard, DotsState]):
    variants: ClassVar[Mapping[str, Variant]] = {"dots": Variant("dots and boxes", {})}
    flags: ClassVar[Mapping[str, Flag]] = {
        "rows": Flag(int, "dots: boxes from top to bottom, 1 to 7"),
        "cols": Flag(int, "dots: boxes from left to right, 1 to 7"),
        "opening": Flag(str, "dots: edges drawn at the start: empty, swedish or icelandic"),
    }
    reasons: ClassVar[Mapping[str, str]] = {
        "take_box": "takes a box",
        "double_deal": "gives up the end of this chain, to keep control",
        "leaves_box": "leaves a ready box where it is",
        "safe_edge": "gives nothing away",
        "makes_long_chain": "makes a long chain",
        "extends_chain": "makes a long chain longer",
        "joins_chains": "joins two long chains into one",
        "splits_chains": "splits a region, with room for a long chain on each side",
        "makes_loop": "closes a loop, which is no long chain",
        "keeps_control": "gives nothing away, and keeps control",
        "loses_control": "gives no box away, but loses control",
        "costs_boxes_later": "gives no box away now, but costs boxes later",
        "sacrifice_for_control": "gives boxes away now, to gain control",
        "gives_boxes": "gives boxes away",
        "open_shortest_chain": "opens the shortest chain",
        "open_longer_chain": "opens a longer chain",
    }

    def draw(
        self, board: DotsBoard, state: DotsState, suggested: Sequence[str], size: tuple[int, int]
    ) -> list[Text]:
        return _draw_board(board, state, suggested)

    def counts(self, state: DotsState, player: Player) -> str:
        return _boxes(state.scores[player - 1])

    def describe_board(self, options: Options) -> str:
        opening = options.get("opening", "empty")
        start = "" if opening == "empty" else f" {opening}"
        return f"dots {options.get('rows')}x{options.get('cols')}{start}"

    def prompt(self, state: DotsState, player: Player) -> str:
        return "draw an edge"

    def describe_turn(self, steps: Sequence[PlayedStep]) -> str:
        taken = sum(event.type == "box" for step in steps for event in step.events)
        if not taken:
            return super().describe_turn(steps)
        closing = listed([step.move for step in steps if step.events])
        then = "" if steps[-1].events else f", then plays {steps[-1].move}"
        return f"takes {_boxes(taken)} with {closing}{then}."

    def describe_ending(self, state: DotsState, reason: str) -> str:
        if reason == "all_boxes":
            return f"{_boxes(max(state.scores))} to {min(state.scores)}"
        return super().describe_ending(state, reason)

    def describe_position(self, hint: Hint) -> Iterator[Text]:
        if hint.chains:
            runs = (f"{'open ' * run.open}{run.kind} of {len(run.boxes)}" for run in hint.chains)
            yield Text(f"On the board: {', '.join(runs)}.")
        if hint.control and (hint.control.player or not hint.control.proven):
            yield from _describe_control(hint.control)


def _describe_control(control: Control) -> Iterator[Text]:
    if control.player:
        verb = "has" if control.proven else "is likely to get"
        holder = Text.assemble(theme.name(control.player), f" {verb} control.")
    else:
        holder = Text("Neither player has control yet.")
    yield Text.assemble(holder, f" {count(control.long_chains, 'long chain')} on the board.")
    first, second = control.want
    wants = theme.name(1), f" wants an {first} number, and ", theme.name(2), f" an {second} one."
    yield Text.assemble("With those to come, ", *wants)


def _boxes(number: int) -> str:
    return count(number, "box", "boxes")


def _draw_board(board: DotsBoard, state: DotsState, suggested: Sequence[str]) -> list[Text]:
    canvas = Canvas()
    top = max(row for _, row in board.dots.values())
    points = {
        dot: (_MARGIN + column * _ACROSS, (top - row) * _DOWN)
        for dot, (column, row) in board.dots.items()
    }
    for dot, (x, y) in points.items():
        canvas.write((x, y), "•", theme.LABEL)
        canvas.write((1, y), dot[1:], theme.LABEL)
        canvas.write((x, top * _DOWN + 1), dot[:1], theme.LABEL)

    def draw_edge(edge: str, strokes: str, style: str) -> None:
        one, other = edge.split("-")
        canvas.join(points[one], points[other], strokes, style)

    for edge, owner in state.edges.items():
        draw_edge(edge, "━┃", theme.LATEST if [edge] == state.moves[-1:] else theme.COLOURS[owner])
    for edge in suggested:
        draw_edge(edge, "┄┆", theme.SUGGESTED)
    for box, owner in state.boxes.items():
        x, y = points[box]
        label = str(owner or "?").center(_ACROSS - 3)
        canvas.write((x + 2, y - 1), label, f"bold reverse {theme.COLOURS[owner]}")
    return canvas.lines()
