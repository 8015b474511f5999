"""Fills in the tables of tuple_tables.pxd."""

from collections import Counter

from kmcore.morris.eval.tuples import tuples_of

ROW_COUNT = ROWS
KIND_ROW_COUNT = ROWS_PER_KIND


cdef int add_memberships(TupleTables* tables, int number, nodes) except -1:
    cdef int node, count, place_value = 1
    for node in nodes:
        count = tables.membership_counts[node]
        if count == MAX_MEMBERSHIPS:
            raise ValueError(f"node {node} is in too many tuples")
        tables.memberships[node][count] = Membership(number, place_value)
        tables.membership_counts[node] += 1
        place_value *= 3
    return 0


cdef int add_lines(TupleTables* tables, tuples) except -1:
    """A line on an edge of the cube has a tuple on each of two faces. The last stands for it."""
    cdef int node, slot, end
    for node in range(STEP_BASE):
        for slot in range(MAX_LINES):
            tables.line_ends[node][slot] = LineEnd(len(tuples), 0)
    lines = {each.nodes[:2]: number for number, each in enumerate(tuples) if each.is_line}
    slots = Counter()
    for line, number in lines.items():
        for end in range(2):
            node = line[end]
            tables.line_between[node][<int>line[1 - end]] = number
            tables.line_ends[node][<int>slots[node]] = LineEnd(number, end)
            slots[node] += 1
    return 0


cdef class Tuples:
    def __cinit__(self, topology):
        cdef int number
        tuples = tuples_of(topology)
        self.count = len(tuples)
        if self.count >= MAX_TUPLES or tuples[-1].kind >= TUPLE_KINDS:
            raise ValueError("the board has too many tuples")
        for number in range(MAX_TUPLES):
            self.tables.empty_rows[number] = ZERO_ROW
        for number, each in enumerate(tuples):
            self.tables.empty_rows[number] = each.kind * ROWS_PER_KIND
            add_memberships(&self.tables, number, each.nodes)
        add_lines(&self.tables, tuples)
