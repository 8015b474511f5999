"""The exact search, the heuristic search, and the analysis that chooses between them."""
