"""Keeps the few nodes with the highest values, out of many."""

from libc.limits cimport INT_MAX, INT_MIN

from kmcore.morris.rules cimport MAX_NODES
from kmcore.morris.sets cimport Nodes, only

cdef enum:
    NODE_SPAN = 128


cdef struct Leaders:
    int wanted
    int count
    int bar  # a value must beat this to be worth entering
    int[MAX_NODES + 1] ranks  # falling; each is a value times NODE_SPAN, plus its node


cdef inline void start_leaders(Leaders* leaders, int wanted) noexcept nogil:
    leaders.wanted, leaders.count = wanted, 0
    leaders.bar = INT_MIN if 0 < wanted < MAX_NODES else INT_MAX


cdef inline void enter(Leaders* leaders, int node, int value) noexcept nogil:
    cdef int rank = value * NODE_SPAN + node, index = leaders.count
    while index and leaders.ranks[index - 1] < rank:
        leaders.ranks[index] = leaders.ranks[index - 1]
        index -= 1
    leaders.ranks[index] = rank
    leaders.count += leaders.count < leaders.wanted
    if leaders.count == leaders.wanted:
        leaders.bar = leaders.ranks[leaders.count - 1] // NODE_SPAN


cdef inline Nodes leading_nodes(const Leaders* leaders, Nodes entrants) noexcept nogil:
    cdef Nodes nodes = entrants if leaders.wanted >= MAX_NODES else 0
    cdef int index
    for index in range(leaders.count):
        nodes |= only(leaders.ranks[index] & NODE_SPAN - 1)
    return nodes
