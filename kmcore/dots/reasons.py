"""Says what a step does, in the terms that a learner is taught."""

from kmcore.dots.board import Board
from kmcore.dots.chains import boxes_offered, boxes_taken, is_double_deal


def reason_for(board: Board, step: int, *, is_best: bool) -> str:
    if boxes_taken(board, step):
        return "take_box"
    if is_double_deal(board, step):
        return "double_deal"
    offered = boxes_offered(board, step)
    if not offered:
        return "safe_edge"
    steps = board.legal_steps()
    if any(boxes_taken(board, other) for other in steps):
        return "leaves_box"
    fewest = min(boxes_offered(board, other) for other in steps)
    if fewest:
        return "open_shortest_chain" if offered == fewest else "open_longer_chain"
    return "sacrifice_for_control" if is_best else "gives_boxes"
