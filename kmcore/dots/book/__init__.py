"""The opening book: its index, its file, and the solver that builds it."""
