"""Makes a step inside the search, and scores the endings that it may bring."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from kmcore.bits cimport prefetch
from kmcore.morris.context cimport DECISIVE, INFINITE, VISIT_SLOTS, WIN, Context, Frame
from kmcore.morris.position cimport Position, copy_position
from kmcore.morris.rules cimport QUIET_LIMIT
from kmcore.morris.steps cimport Step, is_blocked, make_step
from kmcore.morris.table cimport bucket_of, pieces_key_after
from kmcore.morris.task cimport MAX_LINE, Line

cdef enum:
    UNDECIDED = INFINITE


cdef inline void look_ahead(
    const Context* context, const Frame* frame, Step step, bint will_probe
) noexcept nogil:
    """Start to fetch what is known of the position after a step."""
    cdef uint64_t key = pieces_key_after(context.tables, &frame.position, step)
    prefetch(&context.appraisals[key & context.last_appraisal])
    if will_probe:
        prefetch(bucket_of(&context.table, key))


cdef inline int descend(Context* context, Frame* frame, Step step) noexcept nogil:
    """Set up the next ply. If the game ends there, give the score of the step's player."""
    cdef Frame* child = frame + 1
    cdef Position* after = &child.position
    child.line.length, child.surveyed = 0, False
    copy_position(after, &frame.position)
    make_step(context.tables, after, step)
    context.keys[QUIET_LIMIT + child.ply] = after.pieces_key
    if after.mover == frame.position.mover:
        return UNDECIDED if after.owed else WIN - child.ply
    if is_blocked(after):
        return WIN - child.ply
    return 0 if after.quiet >= QUIET_LIMIT or _repeats(context, child) else UNDECIDED


cdef inline uint8_t* visits_to(Context* context, uint64_t key) noexcept nogil:
    """Positions share counts, so only a zero is certain. It spares most looks back."""
    return &context.visits[key % VISIT_SLOTS]


cdef inline bint _repeats(Context* context, const Frame* frame) noexcept nogil:
    """A position that the search itself comes back to is a draw: it could do so again."""
    cdef const uint64_t* key = &context.keys[QUIET_LIMIT + frame.ply]
    cdef int back, times = 0
    if not visits_to(context, key[0])[0]:
        return False
    for back in range(4, frame.position.reversible + 1, 2):
        if key[-back] == key[0]:
            times += 2 if back <= frame.ply else 1
    return times >= 2


cdef inline int shift_win(int score, int plies) noexcept nogil:
    """The table counts a win's steps from its own position, and the search from the root."""
    return score + plies * ((score >= DECISIVE) - (score <= -DECISIVE))


cdef inline void extend_line(Line* line, Step step, const Line* rest) noexcept nogil:
    line.length = min(rest.length + 1, MAX_LINE)
    line.steps[0] = step
    memcpy(line.steps + 1, rest.steps, (MAX_LINE - 1) * sizeof(Step))
