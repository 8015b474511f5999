"""DTC probes: the distance to conversion, which is the next capture by either side or the end.

Like Syzygy's DTZ, it gives the winner a way forward, and tells whether the no-progress rule will
come first.
"""

from kmcore.morris.rules.board cimport Board
from kmcore.morris.rules.position cimport Position, has_pieces
from kmcore.morris.rules.tables cimport NO_PROGRESS_LIMIT
from kmcore.morris.tablebase.probe.turns cimport (
    Setup,
    Turns,
    captured,
    next_turn,
    setup_of,
    step_of,
    turns_from,
)
from kmcore.morris.tablebase.probe.wdl cimport DRAW, LOSS, UNKNOWN, WIN, Prober

QUIET_LIMIT = NO_PROGRESS_LIMIT


def distance(Prober prober not None, Board board not None):
    """The slides and flights until conversion, with best play by both sides. There is one more if
    the last is a capture that the loser is forced to make. It is 0 in a draw, and while placing.
    """
    return distance_at(prober, checked_setup(prober, board))


def nearest_repetition(Prober prober not None, Board board not None):
    """The least distance of a won or lost position that would end the game if it came again."""
    cdef const Position* earlier
    cdef int back, plies, nearest = 0
    for back in range(board.pos.reversible_plies + 1 if prober.covers(board) else 0):
        earlier = board.pos - back
        if not earlier.captures_owed and is_repeated(earlier) and prober.has(setup_of(earlier)):
            plies = distance_at(prober, setup_of(earlier))
            if plies and not 0 < nearest < plies:
                nearest = plies
    return nearest or None


def error_rate(Prober prober not None, Board board not None, among=None):
    """The share of the mover's steps, or of those `among`, that throw away the position's value."""
    cdef Turns turns = turns_from(checked_setup(prober, board))
    cdef int value = prober.value_at(turns.start)
    cdef set steps = set(board.legal_steps() if among is None else among), errors = steps.copy()
    if value == LOSS:
        return 0.0
    while next_turn(prober.geometry, &turns):
        step = step_of(&turns)
        if step in errors and (
            not prober.wins(turns.after) if value == DRAW else prober.value_at(turns.after) == LOSS
        ):
            errors.remove(step)
    return len(errors) / <double>max(len(steps), 1)


cdef Setup checked_setup(Prober prober, Board board) except *:
    cdef Setup setup = setup_of(board.pos)
    if board.ending or board.owed or not prober.covers(board) or not prober.has(setup):
        raise ValueError("the tables have no turn that starts from this position")
    return setup


cdef int distance_at(Prober prober, Setup setup) except -1:
    cdef int plies = 0, value = UNKNOWN if setup.hand else prober.value_at(setup)
    if value == WIN:
        return 2 * prober.turns_to_convert(setup) - 1
    cdef Turns turns = turns_from(setup)
    while value == LOSS and next_turn(prober.geometry, &turns):
        plies = max(plies, 1 if captured(&turns) else 2 * prober.turns_to_convert(turns.after))
    return plies


cdef bint is_repeated(const Position* pos) noexcept:
    """`pos` must follow its predecessors in an array."""
    cdef int back
    for back in range(4, pos.reversible_plies + 1, 2):
        if has_pieces(pos, pos[-back].sides[0].pieces, pos[-back].sides[1].pieces):
            return True
    return False
