"""Control, and the long chain rule that predicts it."""

from kmcore.dots.explain.chains import find_chains, find_regions
from kmcore.dots.rules.board import Board
from kmcore.dots.values import Control, Parity
from kmcore.line import Line
from kmcore.values import Player

LONG = 3  # boxes

_CLEAR_MARGIN = 2  # over the open boxes; a smaller one needs no control
_PARITIES: tuple[Parity, Parity] = "even", "odd"


def describe_control(board: Board, best: Line) -> Control:
    """By the long chain rule, each player wants to make the last turn.

    The turns left are the free edges, less the open boxes, plus the steps that will close two
    boxes at once. Declining a long chain leads to one such step, and declining a loop to two.
    """
    chains = [(boxes, ends) for boxes, is_loop, ends in find_chains(board) if not is_loop]
    # An opened chain counts for as long as it can be declined.
    long_chains = sum(ends < 2 and boxes.bit_count() + ends >= LONG for boxes, ends in chains)
    double_crosses = sum(ends == 2 for _, ends in chains)
    turns = board.free.bit_count() - board.open_boxes.bit_count() + double_crosses
    want = [_PARITIES[(turns + (player == board.turn)) % 2] for player in (1, 2)]
    return Control(*find_controller(board, best), long_chains, want)


def find_controller(board: Board, line: Line) -> tuple[Player | None, bool]:
    """Who is first to have a long chain or loop opened to them, and whether that is proven.

    Further ahead than one step, control counts only with a clear margin, since without one two
    optimal lines may differ in who gets it. Where no proven line shows it, that margin stands in.
    """
    if _can_decline(board, shortest=2):
        return board.turn, True
    if not count_roomy_regions(board):
        return None, True
    margin = line.score - board.lead
    leader: Player | None = 1 if (margin > 0) == (board.turn == 1) else 2
    if abs(margin) < _CLEAR_MARGIN:
        leader = None
    ahead = board.copy()
    for number, step in enumerate(line.steps if line.proven else []):
        ahead.push(step)
        if _can_decline(ahead, shortest=LONG):
            return (ahead.turn, True) if number == 0 or ahead.turn == leader else (None, False)
    return leader if ahead.free else None, False


def count_roomy_regions(board: Board) -> int:
    """Those that could each hold a long chain."""
    return sum(region.bit_count() >= LONG for region in find_regions(board))


def _can_decline(board: Board, shortest: int) -> bool:
    """A double-deal leaves two boxes at each open end."""
    chains = find_chains(board)
    return any(ends and boxes.bit_count() >= max(2 * ends, shortest) for boxes, _, ends in chains)
