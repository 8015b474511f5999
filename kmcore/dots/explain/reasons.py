"""The reason that a hint gives for a step, in the terms that a learner is taught."""

from kmcore.dots.explain.chains import find_chains
from kmcore.dots.explain.control import LONG, count_roomy_regions, find_controller
from kmcore.dots.rules.board import Board
from kmcore.dots.rules.captures import boxes_captured, boxes_sacrificed, is_double_deal
from kmcore.line import Line

REASONS = {
    "take_box": "It captures a box, or two.",
    "double_deal": "It declines the end of a chain or loop, to keep control.",
    "leaves_box": "It leaves a box that could be captured.",
    "loses_control": "It is safe, but leaves control worse off than the best step does.",
    "makes_loop": "It is safe, and closes a loop.",
    "joins_chains": "It is safe, and makes one long chain of two.",
    "splits_chains": "It is safe, and cuts a region into two with room for a long chain each.",
    "makes_long_chain": "It is safe, and makes a new long chain.",
    "extends_chain": "It is safe, and makes a long chain longer.",
    "costs_boxes_later": "It is safe, but proven to score less than the best step.",
    "keeps_control": "It is safe, and the mover has control after it.",
    "safe_edge": "It gives no box away.",
    "sacrifice_for_control": "It gives boxes away although an edge is safe, and nothing is better.",
    "gives_boxes": "It gives boxes away although an edge is safe, and something is better.",
    "open_shortest_chain": "No edge is safe, and it gives away the fewest boxes.",
    "open_longer_chain": "No edge is safe, and it gives away more than the fewest.",
}


def reason_for(board: Board, line: Line, best: Line) -> str:
    step, is_best = line.steps[0], line.score >= best.score
    if boxes_captured(board, step):
        return "take_box"
    if is_double_deal(board, step):
        return "double_deal"
    sacrificed = boxes_sacrificed(board, step)
    if not sacrificed:
        return _reason_for_safe_edge(board, line, best)
    steps = board.legal_steps()
    if any(boxes_captured(board, other) for other in steps):
        return "leaves_box"
    fewest = min(boxes_sacrificed(board, other) for other in steps)
    if fewest:
        return "open_shortest_chain" if sacrificed == fewest else "open_longer_chain"
    return "sacrifice_for_control" if is_best else "gives_boxes"


def _reason_for_safe_edge(board: Board, line: Line, best: Line) -> str:
    controller, best_controller = (find_controller(board, each)[0] for each in (line, best))
    is_handed_over = controller != best_controller and controller not in (None, board.turn)
    is_let_go = best_controller == board.turn != controller
    if line.score < best.score and (is_handed_over or is_let_go):
        return "loses_control"
    after = board.copy()
    after.push(line.steps[0])
    if effect := _effect_on_chains(board, after):
        return effect
    if line.proven and line.score < best.score:
        return "costs_boxes_later"
    return "keeps_control" if controller == board.turn else "safe_edge"


def _effect_on_chains(before: Board, after: Board) -> str | None:
    old = _long_chains(before)
    new = {boxes: is_loop for boxes, is_loop in _long_chains(after).items() if boxes not in old}
    # A safe edge has a box on each side, and so changes up to two chains.
    absorbed = [sum(bool(boxes & earlier) for earlier in old) for boxes in new]
    if any(new.values()):
        return "makes_loop"
    if any(count > 1 for count in absorbed):
        return "joins_chains"
    if count_roomy_regions(after) > count_roomy_regions(before):
        return "splits_chains"
    if 0 in absorbed:
        return "makes_long_chain"
    return "extends_chain" if new else None


def _long_chains(board: Board) -> dict[int, bool]:
    """Whether each is a loop, by its boxes."""
    return {boxes: is_loop for boxes, is_loop, _ in find_chains(board) if boxes.bit_count() >= LONG}
