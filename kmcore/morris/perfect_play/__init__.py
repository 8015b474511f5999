"""The hard level with a tablebase: its moves, hints and reviews."""
