"""Generates whole turns on bare bitboards, for the one-ply search that each probe makes."""

from kmcore.bits cimport lsb64
from kmcore.morris.rules.position cimport Position, Side
from kmcore.morris.rules.step cimport HAND, Step, encode_step
from kmcore.morris.tablebase.indexing cimport Geometry, capturable, in_mill, reach
from kmcore.morris.tablebase.nodeset cimport ALL_NODES, NodeSet, only, pop_node


cdef struct Setup:  # a position at the start of a turn, as its mover sees it
    NodeSet own, foe
    int hand, foe_hand


cdef struct Turns:  # an iterator
    Setup start
    NodeSet origins, targets, victims  # those not yet tried
    NodeSet staying, moved  # the mover's pieces without the one that moves, and with it
    Setup after  # the result of the latest turn


cdef inline Setup setup_of(const Position* pos) noexcept:
    cdef const Side* us = &pos.sides[pos.side_to_move]
    cdef const Side* them = &pos.sides[1 - pos.side_to_move]
    return Setup(<NodeSet>us.pieces, <NodeSet>them.pieces, us.in_hand, them.in_hand)


cdef inline Turns turns_from(Setup start) noexcept:
    cdef Turns turns
    turns.start, turns.staying, turns.moved, turns.victims = start, start.own, 0, 0
    turns.origins = 0 if start.hand else start.own
    turns.targets = ALL_NODES & ~(start.own | start.foe) if start.hand else 0
    turns.after = Setup(0, 0, start.foe_hand, max(start.hand - 1, 0))
    return turns


cdef inline bint next_turn(const Geometry* geometry, Turns* turns) noexcept:
    """Advance `after`. False means that there are no more."""
    cdef int node
    if not turns.victims:
        while not turns.targets:
            if not turns.origins:
                return False
            node = pop_node(&turns.origins)
            turns.staying = turns.start.own ^ only(node)
            turns.targets = reach(geometry, turns.start.own, node) & ~turns.start.foe
        node = pop_node(&turns.targets)
        turns.moved = turns.staying | only(node)
        if in_mill(geometry, turns.moved, node):
            turns.victims = capturable(geometry, turns.start.foe)
    turns.after.own = turns.start.foe ^ (only(pop_node(&turns.victims)) if turns.victims else 0)
    turns.after.foe = turns.moved
    return True


cdef inline Step step_of(const Turns* turns) noexcept:
    """The latest turn's placement, slide or flight."""
    cdef int origin = HAND if turns.start.hand else lsb64(turns.start.own ^ turns.staying)
    return encode_step(origin, lsb64(turns.moved ^ turns.staying))


cdef inline bint captured(const Turns* turns) noexcept:
    return turns.after.own != turns.start.foe
