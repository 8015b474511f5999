"""The reason that a hint gives for a step, in the terms that a learner is taught."""

from kmcore.dots.rules.board import Board
from kmcore.dots.rules.captures import boxes_captured, boxes_sacrificed, is_double_deal


def reason_for(board: Board, step: int, *, is_best: bool) -> str:
    if boxes_captured(board, step):
        return "take_box"
    if is_double_deal(board, step):
        return "double_deal"
    sacrificed = boxes_sacrificed(board, step)
    if not sacrificed:
        return "safe_edge"
    steps = board.legal_steps()
    if any(boxes_captured(board, other) for other in steps):
        return "leaves_box"
    fewest = min(boxes_sacrificed(board, other) for other in steps)
    if fewest:
        return "open_shortest_chain" if sacrificed == fewest else "open_longer_chain"
    return "sacrifice_for_control" if is_best else "gives_boxes"
