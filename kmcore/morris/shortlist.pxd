"""Narrows a hundred targets, or fifteen fliers, down to the few that look best."""

from libc.stdint cimport int16_t

from kmcore.morris.context cimport Context
from kmcore.morris.cues cimport MARKS, CueWeights, Policy, weigh_marks, weigh_patterns
from kmcore.morris.history cimport KILLER_BONUS, experience
from kmcore.morris.leaders cimport Leaders, enter, leading_nodes, start_leaders
from kmcore.morris.position cimport Position
from kmcore.morris.rules cimport MAX_NODES
from kmcore.morris.sets cimport Nodes, has, pop_first
from kmcore.morris.steps cimport Step, origin_of, step_from, target_of

cdef enum:
    FEWEST_FLIERS = 3  # so that one of them stands outside any given pair
    QUIET_STEPS_PER_FLIER = 6


cdef struct Sheet:  # the notes taken while one list is made
    const Policy* policy
    Nodes[2 * MARKS] marks
    Nodes targets
    Nodes urgent  # the targets that are listed whatever their value
    int16_t[MAX_NODES] values  # of targets and of origins, which are never the same nodes


cdef inline Nodes best_targets(
    const Context* context, int ply, int origin, int width, Sheet* sheet
) noexcept nogil:
    """Value the targets of steps that can reach any of them, and keep the urgent and the best."""
    cdef const Position* position = &context.positions[ply]
    cdef const CueWeights* weights = &sheet.policy.target
    cdef Step killer = context.frames[ply].killer
    cdef Nodes left = sheet.targets
    cdef int target
    weigh_marks(sheet.marks, weights, left, sheet.values)
    if origin_of(killer) == origin and has(left, target_of(killer)):
        sheet.values[target_of(killer)] += KILLER_BONUS
    cdef Leaders leaders
    start_leaders(&leaders, width)
    while left:
        target = pop_first(&left)
        sheet.values[target] += weigh_patterns(context.tables, position, weights, target)
        sheet.values[target] += experience(context, position.mover, step_from(origin, target))
        if sheet.values[target] > leaders.bar and not has(sheet.urgent, target):
            enter(&leaders, target, sheet.values[target])
    return sheet.urgent | leading_nodes(&leaders, sheet.targets)


cdef inline Nodes idle_fliers(
    const Context* context, int ply, int width, Sheet* sheet
) noexcept nogil:
    cdef const Position* position = &context.positions[ply]
    cdef Nodes pieces = position.armies[position.mover].pieces, left = pieces
    cdef Leaders leaders
    cdef int origin
    start_leaders(&leaders, FEWEST_FLIERS + width // QUIET_STEPS_PER_FLIER)
    while left:
        origin = pop_first(&left)
        enter(
            &leaders,
            origin,
            sheet.values[origin]
            + weigh_patterns(context.tables, position, &sheet.policy.origin, origin),
        )
    return leading_nodes(&leaders, pieces)
