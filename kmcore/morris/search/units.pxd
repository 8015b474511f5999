"""The units and limits of depths and scores."""

cdef enum:
    MAX_PLY = 128  # a ply is one step
    ONE_TURN = 4  # depths are fractional: quarters of a turn
    MAX_TURNS = 60

    WIN = 30000  # like a mate score: less the plies from the root to the end
    DECISIVE = WIN - 2 * MAX_PLY  # no evaluation reaches this, and every win does
    INFINITE = WIN + 1
    DRAW = 0
