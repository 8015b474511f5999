"""Exact answers about one position, from the book where it reaches and by proof elsewhere."""

from kmcore.bits cimport bit, pop_lowest, popcount
from kmcore.budget cimport Budget, check_limits
from kmcore.dots.board cimport Board
from kmcore.dots.book.lookup cimport Book
from kmcore.dots.grid cimport (
    MAX_BOXES, MAX_EDGES, Edges, Grid, boxes_beside, boxes_closed_by, safe_edges, take_census
)
from kmcore.dots.proof cimport NO_STEP, Prover, can_take, start_prover, step_that_takes
from kmcore.dots.table cimport Table


cdef struct Steps:
    int count
    int[MAX_EDGES] edge


cdef class Oracle:
    """Speaks in the boxes that the mover takes from here on.

    When the budget runs out, each method gives what it had established by then, and no guess.
    """

    cdef Grid grid
    cdef Edges free
    cdef Budget budget
    cdef Table table
    cdef Book book
    cdef Prover prover
    cdef bint gave_up  # an answer was cut short by the budget

    def __cinit__(
        self, Board board not None, Budget budget not None, Table table not None, Book book
    ):
        self.grid = board.grid
        self.free = board.now.free
        self.budget = budget
        self.table = table
        if book is not None and book.size == (self.grid.rows, self.grid.cols):
            self.book = book
        start_prover(&self.prover, self.grid, table.buckets, &budget.meter)

    @property
    def in_book(self):
        return self.covers(self.free)

    @property
    def near_books_end(self):
        """Whether replies to its steps lie just past the book, where each takes a long proof."""
        return self.in_book and not self.covers_steps(self.free & (self.free - 1))

    def best(self, steps):
        """An optimal step and what it takes, or None. The book tries `steps` in their order."""
        cdef Steps order = self.read_steps(steps)
        cdef int takes, step
        self.gave_up = False
        with nogil:
            takes = self.value(self.free)
            step = self.best_step(self.free, takes, &order)
        return None if self.gave_up or step == NO_STEP else (step, takes)

    def takes_after(self, int step):
        """What the mover takes by beginning with `step`, or None."""
        cdef Edges child = self.free ^ bit(self.read_steps([step]).edge[0])
        cdef int takes
        self.gave_up = False
        with nogil:
            takes = self.value(child)
        if self.gave_up:
            return None
        cdef int closed = self.closed_by(self.free, step)
        return closed + takes if closed else self.open_boxes(child) - takes

    def steps_taking(self, steps, int wanted, int most):
        """The first `most` of `steps` that take `wanted` or more, and whether that was settled."""
        cdef Steps given = self.read_steps(steps), found
        cdef int index
        found.count = 0
        self.gave_up = False
        with nogil:
            for index in range(given.count):
                if found.count >= most or self.gave_up:
                    break
                if self.step_takes(self.free, given.edge[index], wanted) and not self.gave_up:
                    append(&found, given.edge[index])
        return as_list(&found), not self.gave_up

    def most_treacherous(self, steps, int takes):
        """Of optimal steps that pass the turn, the one after which most replies lose boxes."""
        cdef Steps given = self.read_steps(steps)
        cdef int index, errors, most = -1, chosen = NO_STEP
        self.gave_up = False
        with nogil:
            for index in range(given.count):
                errors = self.count_errors(self.free ^ bit(given.edge[index]), takes, most)
                if errors > most and not (index and self.gave_up):
                    most, chosen = errors, given.edge[index]
                if self.gave_up:
                    break
        return chosen

    def line(self, int step, int takes):
        """`step`, which takes `takes`, and optimal play after it up to the book's end."""
        cdef Steps line = self.read_steps([step]), order
        cdef Edges free = self.free
        self.gave_up = False
        with nogil:
            while True:
                takes = self.takes_next(free, step, takes)
                free ^= bit(step)
                if not free or self.covers(free) and not self.covers_steps(free):
                    break
                order = all_steps(free)
                step = self.best_step(free, takes, &order)
                if self.gave_up or step == NO_STEP or check_limits(&self.budget.meter):
                    break
                append(&line, step)
        return as_list(&line)

    cdef Steps read_steps(self, steps) except *:
        cdef Steps listed
        cdef Edges unlisted = self.free
        listed.count = 0
        for step in steps:
            if not (0 <= step < MAX_EDGES and unlisted & bit(step)):
                raise ValueError(f"edge {step} is not free")
            unlisted ^= bit(step)
            append(&listed, step)
        return listed

    cdef bint covers(self, Edges free) noexcept nogil:
        return self.book is not None and self.book.covers(free)

    cdef bint covers_steps(self, Edges free) noexcept nogil:
        return self.covers(free & (free - 1))

    cdef int open_boxes(self, Edges free) noexcept nogil:
        return popcount(boxes_beside(&self.grid, free))

    cdef int closed_by(self, Edges free, int step) noexcept nogil:
        return popcount(boxes_closed_by(&self.grid, free, bit(step)))

    cdef int takes_next(self, Edges free, int step, int takes) noexcept nogil:
        """What the next player to move takes, if the mover takes `takes` through `step`."""
        cdef int closed = self.closed_by(free, step)
        return takes - closed if closed else self.open_boxes(free) - takes

    cdef bint mover_takes(self, Edges free, int wanted) noexcept nogil:
        if self.covers(free):
            return self.book.takes(free) >= wanted
        if self.book is not None and self.book.parents(free).floor >= wanted:
            return True
        cdef bint takes = can_take(&self.prover, free, wanted)
        self.gave_up |= self.budget.meter.spent
        return takes

    cdef bint step_takes(self, Edges free, int step, int wanted) noexcept nogil:
        cdef int next_wanted = self.takes_next(free, step, wanted)
        if self.closed_by(free, step):
            return self.mover_takes(free ^ bit(step), next_wanted)
        return not self.mover_takes(free ^ bit(step), next_wanted + 1)

    cdef int value(self, Edges free) noexcept nogil:
        """Walk out from an even split, near which most values lie."""
        cdef int takes = (self.open_boxes(free) + 1) // 2
        if self.mover_takes(free, takes):
            while not self.gave_up and self.mover_takes(free, takes + 1):
                takes += 1
            return takes
        takes -= 1
        while not self.gave_up and not self.mover_takes(free, takes):
            takes -= 1
        return takes

    cdef int best_step(self, Edges free, int takes, Steps* order) noexcept nogil:
        cdef int index, step
        if self.gave_up or not free:
            return NO_STEP
        if not self.covers_steps(free):
            if not self.covers(free) or take_census(&self.grid, free).ready:
                step = step_that_takes(&self.prover, free, takes)
                self.gave_up |= self.budget.meter.spent
                return step
            self.order_by_parents(free, order)
        for index in range(order.count):
            if self.step_takes(free, order.edge[index], takes):
                return order.edge[index]
        return NO_STEP

    cdef void order_by_parents(self, Edges free, Steps* steps) noexcept nogil:
        """At the book's end each wrong try costs a whole search, so guess well. Safe edges lead."""
        cdef Edges safe = safe_edges(&self.grid, free, take_census(&self.grid, free))
        cdef int[MAX_EDGES] promise
        cdef int index, place, edge
        for index in range(steps.count):
            edge = steps.edge[index]
            promise[edge] = self.book.parents(free ^ bit(edge)).total
            if not safe & bit(edge):
                promise[edge] -= MAX_EDGES * MAX_BOXES
            place = index
            while place and promise[steps.edge[place - 1]] < promise[edge]:
                steps.edge[place] = steps.edge[place - 1]
                place -= 1
            steps.edge[place] = edge

    cdef int count_errors(self, Edges free, int conceded, int to_beat) noexcept nogil:
        cdef int takes = self.open_boxes(free) - conceded, errors = 0
        cdef Edges replies = free
        while replies and errors + popcount(replies) > to_beat and not self.gave_up:
            errors += not self.step_takes(free, pop_lowest(&replies), takes)
            if not self.covers_steps(free):  # the clock is slower to read than the book
                self.gave_up |= check_limits(&self.budget.meter)
        return errors


cdef inline void append(Steps* steps, int edge) noexcept nogil:
    steps.edge[steps.count] = edge
    steps.count += 1


cdef Steps all_steps(Edges free) noexcept nogil:
    cdef Steps steps
    steps.count = 0
    while free:
        append(&steps, pop_lowest(&free))
    return steps


cdef list as_list(const Steps* steps):
    return [steps.edge[index] for index in range(steps.count)]
