"""Chooses which steps to search, and in what order."""

from libc.stdint cimport int16_t
from libc.string cimport memset

from kmcore.morris.context cimport Candidate, Context, Frame
from kmcore.morris.cues cimport (
    find_marks,
    situation_of,
    weigh_marks,
    weigh_patterns,
    weigh_shared_mill,
)
from kmcore.morris.history cimport KILLER_BONUS, experience
from kmcore.morris.position cimport PLACING, SLIDING, Position
from kmcore.morris.rules cimport FACE_SIZE, Tables
from kmcore.morris.sets cimport Nodes, pop_first, size
from kmcore.morris.shortlist cimport Sheet, best_targets, idle_fliers
from kmcore.morris.steps cimport CAPTURE, HAND, Step, capturable, step_from
from kmcore.morris.threats cimport Threats

cdef enum:
    EVERY_STEP = 10000  # as a width
    ONLY_MILLS = 0  # as a width: no quiet step
    LIKELY_TARGETS = 3  # for each step wanted
    MILL_BONUS = 1000
    KO_BONUS = 100000


cdef inline void _add(Frame* frame, Step step, int guess, bint forcing) noexcept nogil:
    frame.candidates[frame.count] = Candidate(guess, step, forcing)
    frame.count += 1


cdef inline int _closing_bonus(const Threats* own, Nodes target) noexcept nogil:
    return KO_BONUS if own.kos & target else MILL_BONUS


cdef inline void list_candidates(Context* context, int ply, int width) noexcept nogil:
    """List every step that closes a mill and, unless `width` is ONLY_MILLS, every block and at
    least that many other steps. Of fliers only the most idle are used. The survey must be made.
    """
    cdef const Position* position = &context.positions[ply]
    cdef Frame* frame = &context.frames[ply]
    cdef const Threats* own = &frame.survey.threats[position.mover]
    cdef const Threats* enemy = &frame.survey.threats[1 - position.mover]
    cdef Nodes likely
    cdef Sheet sheet
    sheet.policy = &context.weights.policies[situation_of(position, &frame.survey)]
    if context.tables.face_count:
        memset(sheet.values, 0, sizeof(sheet.values))
    else:
        memset(sheet.values, 0, FACE_SIZE * sizeof(int16_t))
    find_marks(context.tables, position, &frame.survey, sheet.marks)
    frame.count = 0

    if position.owed:
        sheet.targets = capturable(context.tables, &position.armies[1 - position.mover])
        sheet.urgent = 0
        _list_drops(context, ply, CAPTURE, width, &sheet)
        return
    sheet.targets = sheet.urgent = own.mills
    if width != ONLY_MILLS:
        sheet.targets = frame.survey.free
        sheet.urgent |= enemy.mills
        # Far from every piece there is no good step, so long as there are enough near them.
        likely = own.builders | enemy.builders
        if own.gait != SLIDING and size(likely) >= LIKELY_TARGETS * width:
            sheet.targets = sheet.urgent | likely
    if own.gait == PLACING:
        _list_drops(context, ply, HAND, width, &sheet)
    else:
        _list_moves(context, ply, width, &sheet)


cdef inline void _list_drops(
    Context* context, int ply, int origin, int width, Sheet* sheet
) noexcept nogil:
    """Placements or captures: the steps that name one node."""
    cdef Frame* frame = &context.frames[ply]
    cdef const Threats* own = &frame.survey.threats[context.positions[ply].mover]
    cdef Nodes node, targets = best_targets(context, ply, origin, width, sheet)
    cdef int target, guess
    while targets:
        target = pop_first(&targets)
        node, guess = context.tables.nodes[target].bit, sheet.values[target]
        guess += _closing_bonus(own, node) if own.mills & node else 0
        _add(frame, step_from(origin, target), guess, sheet.urgent & node != 0)


cdef inline void _list_moves(Context* context, int ply, int width, Sheet* sheet) noexcept nogil:
    cdef const Tables* tables = context.tables
    cdef const Position* position = &context.positions[ply]
    cdef Frame* frame = &context.frames[ply]
    cdef const Threats* own = &frame.survey.threats[position.mover]
    cdef Nodes blocks = frame.survey.threats[1 - position.mover].mills
    cdef Nodes origins = position.armies[position.mover].pieces, targets, reach
    cdef bint slides = own.gait == SLIDING, closes
    cdef int origin, target, leaving, guess
    cdef Step step

    if slides:
        origins &= own.closers if width == ONLY_MILLS else frame.survey.near_free
        targets = sheet.targets & frame.survey.near[position.mover]
        weigh_marks(sheet.marks, &sheet.policy.origin, origins, sheet.values)
        weigh_marks(sheet.marks, &sheet.policy.target, targets, sheet.values)
    else:
        weigh_marks(sheet.marks, &sheet.policy.origin, origins, sheet.values)
        origins = idle_fliers(context, ply, width, sheet)
        targets = best_targets(context, ply, HAND, width, sheet)
    while origins:
        origin = pop_first(&origins)
        leaving = sheet.values[origin] + weigh_patterns(
            tables, position, &sheet.policy.origin, origin
        )
        reach = targets & tables.nodes[origin].neighbours if slides else targets
        while reach:
            target = pop_first(&reach)
            step = step_from(origin, target)
            closes = own.open_twos & tables.nodes[target].mills & ~tables.nodes[origin].mills != 0
            if width == ONLY_MILLS and not closes:
                continue
            guess = leaving + sheet.values[target]
            guess -= weigh_shared_mill(tables, position, sheet.policy, origin, target)
            guess += _closing_bonus(own, tables.nodes[target].bit) if closes else 0
            if slides:
                guess += weigh_patterns(tables, position, &sheet.policy.target, target)
                guess += experience(context, position.mover, step)
                guess += KILLER_BONUS * (step == frame.killer)
            _add(frame, step, guess, closes | (blocks & tables.nodes[target].bit != 0))


cdef inline Candidate take_best(Frame* frame) noexcept nogil:
    """Remove the most promising candidate. A cut-off comes so early that sorting would not pay."""
    cdef int index, best = 0, guess = frame.candidates[0].guess
    for index in range(1, frame.count):
        best = index if frame.candidates[index].guess > guess else best
        guess = max(guess, frame.candidates[index].guess)
    cdef Candidate taken = frame.candidates[best]
    frame.count -= 1
    frame.candidates[best] = frame.candidates[frame.count]
    return taken
