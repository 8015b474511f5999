"""The rules, on bitboards: the board, its symmetries, its chains and its captures."""
