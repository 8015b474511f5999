"""Move ordering: a learned policy, killer moves and the history heuristic, behind a move picker."""
