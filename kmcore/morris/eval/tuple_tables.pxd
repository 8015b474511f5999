"""The n-tuples of tuples.py, as look-up tables. Their layout is the same in every build.

What stands on a tuple's nodes is a base-3 number, with the digits of rules/patterns.pxd. Together
with the tuple's kind it selects a *row* of the evaluation's weights, and one of the policy's.
"""

from libc.stdint cimport uint16_t, uint8_t

from kmcore.morris.rules.step cimport STEP_BASE

cdef enum:
    TUPLE_SIZE = 7
    ROWS_PER_KIND = 2187  # 3 ** TUPLE_SIZE
    TUPLE_KINDS = 7
    ZERO_ROW = TUPLE_KINDS * ROWS_PER_KIND  # has no weights: it is the row of the padding tuples
    ROWS = ZERO_ROW + 1
    MAX_TUPLES = 224
    MAX_MEMBERSHIPS = 32  # of one node
    MAX_LINES = 4  # that meet at one node


cdef struct Membership:  # of a node in a tuple
    uint16_t tuple
    uint16_t place_value


cdef struct LineEnd:
    uint8_t tuple
    uint8_t end  # whether the node is the tuple's first or its second


cdef struct TupleTables:
    uint16_t[MAX_TUPLES] empty_rows
    uint8_t[STEP_BASE] membership_counts  # by node, like the rest
    Membership[STEP_BASE][MAX_MEMBERSHIPS] memberships
    LineEnd[STEP_BASE][MAX_LINES] line_ends  # filled up with a padding tuple
    uint8_t[STEP_BASE][STEP_BASE] line_between


cdef class Tuples:
    cdef TupleTables tables
    cdef readonly int count


cdef inline int swap_digits(int number) noexcept nogil:
    """The base-3 number for the same pieces with their colours swapped."""
    cdef int swapped = 0, place_value = 1
    while number:
        swapped += (3 - number % 3) % 3 * place_value
        number, place_value = number // 3, place_value * 3
    return swapped


cdef inline int swap_row(int row) noexcept nogil:
    return row - row % ROWS_PER_KIND + swap_digits(row % ROWS_PER_KIND)
