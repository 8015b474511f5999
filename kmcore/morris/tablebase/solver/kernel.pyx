"""The solver's Python interface, compiled once for each vector width.

Each method takes a range of rows and releases the GIL. Threads may run the same method on ranges
that don't overlap.
"""

from libc.stdint cimport uint8_t

from kmcore.morris.tablebase.indexing cimport Geometry, classic_geometry
from kmcore.morris.tablebase.nodeset cimport ALL_NODES, NodeSet
from kmcore.morris.tablebase.solver.buffer cimport Buffer
from kmcore.morris.tablebase.solver.columns cimport Masks, fill_masks, vectors_per_row
from kmcore.morris.tablebase.solver.context cimport Context
from kmcore.morris.tablebase.solver.foe cimport foe_captures
from kmcore.morris.tablebase.solver.frontier cimport Frontier, capacity_for
from kmcore.morris.tablebase.solver.placing cimport PlacingTables, answer_placement, place
from kmcore.morris.tablebase.solver.simd cimport Vector
from kmcore.morris.tablebase.solver.sliding cimport SlidingTables, foe_pass, hero_pass

import threading

cdef enum:
    SCRATCH_ROWS = 3  # two for a Context, and one for its caller

cdef const Geometry* geometry = classic_geometry()
cdef Masks masks
fill_masks(&masks)

cdef object this_thread = threading.local()


cdef Context context_for(int count, rows) except *:
    """For a table in which the hero has `count` pieces on the board."""
    cdef Context at
    if not 0 <= rows.start <= rows.stop <= geometry.row_count[count]:
        raise ValueError(f"{rows} is not among the table's rows")
    if not hasattr(this_thread, "scratch"):
        this_thread.scratch = Buffer(SCRATCH_ROWS * vectors_per_row(0) * sizeof(Vector))
    at.geometry, at.masks, at.vectors = geometry, &masks, vectors_per_row(count)
    at.scratch = vectors_of(this_thread.scratch)
    return at


cdef inline void enter(Context* at, int count, int row) noexcept nogil:
    at.hero = geometry.row_sets[count][row]
    at.free = ALL_NODES & ~at.hero


cdef inline Vector* spare_row(const Context* at) noexcept nogil:
    return at.scratch + 2 * at.vectors


cdef inline Vector* vectors_of(Buffer table) noexcept nogil:
    return NULL if table is None else <Vector*>table.start


cdef Buffer new_table(int count):
    return Buffer(geometry.row_count[count] * vectors_per_row(count) * sizeof(Vector))


cdef class Placing:
    """A table in which the hero is to place. `same` is None if the loss of a piece loses."""

    cdef readonly Buffer wins
    cdef list buffers  # what `tables` points to
    cdef PlacingTables tables
    cdef int count

    def __cinit__(self, int pieces, int count, int foe_hand, Buffer more not None, Buffer same):
        self.count, self.wins = count, new_table(count)
        self.buffers = [new_table(count + 1), new_table(count + 1), more, same]
        self.tables.pieces, self.tables.foe_hand = pieces, foe_hand
        self.tables.wins = vectors_of(self.wins)
        self.tables.foe_to_move = vectors_of(self.buffers[0])
        self.tables.by_capture = vectors_of(self.buffers[1])
        self.tables.more, self.tables.same = vectors_of(more), vectors_of(same)

    def foe_pass(self, rows):
        """Over the rows of `more`."""
        cdef Context at = context_for(self.count + 1, rows)
        cdef int row, start = rows.start, stop = rows.stop
        with nogil:
            for row in range(start, stop):
                enter(&at, self.count + 1, row)
                answer_placement(&at, &self.tables, row, spare_row(&at))

    def hero_pass(self, rows):
        cdef Context at = context_for(self.count, rows)
        cdef int row, start = rows.start, stop = rows.stop
        with nogil:
            for row in range(start, stop):
                enter(&at, self.count, row)
                place(&at, &self.tables, row)


cdef class Sliding:
    """A table with both hands empty. `fewer` holds the hero's wins with a piece less, if any."""

    cdef readonly Buffer wins, distances
    cdef Buffer fewer
    cdef dict buffers  # what `tables` points to
    cdef SlidingTables tables
    cdef int count, rows

    def __cinit__(self, int pieces, int count, Buffer fewer):
        self.count, self.rows, self.fewer = count, geometry.row_count[count], fewer
        self.wins, self.buffers = new_table(count), {}
        self.tables.pieces = pieces
        self.tables.wins = vectors_of(self.wins)
        self.tables.despite_capture = <Vector*>self._own("despite_capture", self.wins.size)
        self.tables.by_capture = self._frontier("by_capture")
        self._restart()

    def prepare(self, rows):
        """Must come first."""
        cdef Context at = context_for(self.count, rows)
        cdef int row, start = rows.start, stop = rows.stop
        with nogil:
            for row in range(start, stop):
                enter(&at, self.count, row)
                foe_captures(
                    &at, self.tables.despite_capture + row * at.vectors, vectors_of(self.fewer)
                )

    def hero_pass(self, rows):
        """Say whether it found anything, as `foe_pass` does."""
        return self._run(hero_pass, rows)

    def foe_pass(self, rows):
        return self._run(foe_pass, rows)

    def start_distances(self):
        """With `wins` complete, start again from the captures that keep them."""
        cdef size_t row_size = self.wins.size // self.rows, total = 0
        cdef int row
        self.tables.first_distance = <size_t*>self._own("firsts", self.rows * sizeof(size_t))
        for row in range(self.rows):
            self.tables.first_distance[row] = total
            total += self.wins.count_ones(row * row_size, (row + 1) * row_size)
        self.distances = Buffer(total)
        self.tables.distances = <uint8_t*>self.distances.start
        self.tables.all_wins = vectors_of(self.wins)
        self.tables.wins = <Vector*>self._own("wins_so_far", self.wins.size)
        self.tables.distance = 1
        self._restart()

    def set_distance(self, uint8_t distance):
        """That of the wins which the next hero's pass will find, from 1 up."""
        cdef int row
        self.tables.distance = distance
        for row in range(self.rows if distance == 1 else 0):
            self.tables.by_capture.counts[row] = self.tables.by_capture.capacity + 1

    cdef bint _run(
        self, bint (*run_row)(const Context*, SlidingTables*, int, Vector*) noexcept nogil, rows
    ) except -1:
        cdef Context at = context_for(self.count, rows)
        cdef int row, start = rows.start, stop = rows.stop
        cdef bint found = False
        with nogil:
            for row in range(start, stop):
                enter(&at, self.count, row)
                found |= run_row(&at, &self.tables, row, spare_row(&at))
        return found

    cdef int _restart(self) except -1:
        self.tables.foe_to_move = self._frontier("foe_to_move")
        self.tables.grew = <uint8_t*>self._own("grew", self.rows)
        for row in range(self.rows):
            self.tables.grew[row] = True
        return 0

    cdef Frontier _frontier(self, str name) except *:
        cdef Frontier frontier
        frontier.capacity = capacity_for(vectors_per_row(self.count))
        frontier.table = <Vector*>self._own(name, self.wins.size)
        frontier.counts = <int*>self._own(f"{name} counts", self.rows * sizeof(int))
        frontier.newest = <NodeSet*>self._own(
            f"{name} newest", self.rows * sizeof(NodeSet) * frontier.capacity
        )
        return frontier

    cdef void* _own(self, str name, size_t size) except NULL:
        """Zeroed memory, in place of any under that name."""
        cdef Buffer memory = Buffer(size)
        self.buffers[name] = memory
        return memory.start
