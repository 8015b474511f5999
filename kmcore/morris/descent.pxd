"""Makes a step inside the search, and scores the endings that it may bring."""

from libc.string cimport memcpy

from kmcore.morris.context cimport DECISIVE, INFINITE, MAX_LINE, WIN, Context, Line
from kmcore.morris.position cimport Position, copy_position
from kmcore.morris.rules cimport QUIET_LIMIT
from kmcore.morris.steps cimport Step, is_blocked, make_step, times_seen_before

cdef enum:
    UNDECIDED = INFINITE


cdef inline int descend(Context* context, int ply, Step step) noexcept nogil:
    """Set up the next ply. If the game ends there, give the score of the step's player."""
    cdef const Position* before = &context.positions[ply]
    cdef Position* after = &context.positions[ply + 1]
    copy_position(after, before)
    context.frames[ply + 1].line.length = 0
    make_step(context.tables, after, step)
    if after.mover == before.mover:
        return UNDECIDED if after.owed else WIN - ply - 1
    if is_blocked(context.tables, after):
        return WIN - ply - 1
    return 0 if after.quiet >= QUIET_LIMIT or _repeats(after, ply + 1) else UNDECIDED


cdef inline bint _repeats(const Position* position, int ply) noexcept nogil:
    """A position that the search itself comes back to is a draw: it could do so again."""
    cdef int back
    for back in range(4, position.reversible + 1, 2):
        if position[-back].pieces_key == position.pieces_key:
            return back <= ply or times_seen_before(position) >= 2
    return False


cdef inline int shift_win(int score, int plies) noexcept nogil:
    """The table counts a win's steps from its own position, and the search from the root."""
    return score + plies * ((score >= DECISIVE) - (score <= -DECISIVE))


cdef inline void extend_line(Line* line, Step step, const Line* rest) noexcept nogil:
    line.length = min(rest.length + 1, MAX_LINE)
    line.steps[0] = step
    memcpy(line.steps + 1, rest.steps, (MAX_LINE - 1) * sizeof(Step))
