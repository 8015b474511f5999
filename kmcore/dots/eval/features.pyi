from kmcore.dots.rules.board import Board

GROUND_NODE: int

def encode_graph(board: Board) -> tuple[int, int, bytes, bytes]: ...
