"""The root of the exact search: MTD(f) over book probes and null-window searches.

A position's value is the number of open boxes that its mover takes, under perfect play.
"""

from kmcore.bits cimport bit, pop_lsb64, popcount
from kmcore.budget cimport Budget, check_limits
from kmcore.dots.book.probe cimport Book
from kmcore.dots.rules.bitboard cimport (
    MAX_BOXES, MAX_EDGES, Edges, Grid, boxes_beside, boxes_closed_by, safe_edges, valences_of
)
from kmcore.dots.rules.board cimport Board
from kmcore.dots.search.movegen cimport NO_STEP
from kmcore.dots.search.null_window cimport Solver, init_solver, search_root, step_reaching
from kmcore.dots.search.step_list cimport StepList, append, as_list, legal_steps, read_steps
from kmcore.dots.search.tt cimport TranspositionTable


cdef class ExactSearch:
    """Solves a board, as it stood when this was made.

    When the budget runs out, each method gives what it had proven by then, and no guess.
    """

    cdef Grid grid
    cdef Edges free
    cdef Budget budget
    cdef TranspositionTable table
    cdef Book book
    cdef Solver solver
    cdef bint aborted  # the budget ran out during this call

    def __cinit__(
        self,
        Board board not None,
        Budget budget not None,
        TranspositionTable table not None,
        Book book,
    ):
        self.grid = board.grid
        self.free = board.position.free
        self.budget = budget
        self.table = table
        if book is not None and book.size == (self.grid.rows, self.grid.cols):
            self.book = book
        init_solver(&self.solver, self.grid, table.buckets, &budget.meter)

    @property
    def in_book(self):
        return self.book_has(self.free)

    @property
    def near_book_exit(self):
        """Whether replies to its steps are just out of book, where proofs are at their longest."""
        return self.in_book and not self.book_has_children(self.free & (self.free - 1))

    def solve(self, steps):
        """An optimal step and the value, or None. In book, `steps` are tried in their order."""
        cdef StepList order = read_steps(self.free, steps)
        cdef int value, step
        self.aborted = False
        with nogil:
            value = self.mtdf(self.free)
            step = self.optimal_step(self.free, value, &order)
        return None if self.aborted or step == NO_STEP else (step, value)

    def step_value(self, int step):
        """The boxes that the mover takes by beginning with `step`, or None."""
        cdef Edges child = self.free ^ bit(read_steps(self.free, [step]).edge[0])
        cdef int value
        self.aborted = False
        with nogil:
            value = self.mtdf(child)
        if self.aborted:
            return None
        cdef int captured = self.captured_by(self.free, step)
        return captured + value if captured else self.open_boxes(child) - value

    def steps_reaching(self, steps, int target, int limit):
        """The first `limit` of `steps` worth `target` or more, and whether the search finished."""
        cdef StepList given = read_steps(self.free, steps), found
        cdef int index
        found.count = 0
        self.aborted = False
        with nogil:
            for index in range(given.count):
                if found.count >= limit or self.aborted:
                    break
                if self.step_reaches(self.free, given.edge[index], target) and not self.aborted:
                    append(&found, given.edge[index])
        return as_list(&found), not self.aborted

    def best_trap(self, steps, int value):
        """Of optimal steps that pass the turn, the one after which most replies lose boxes."""
        cdef StepList given = read_steps(self.free, steps)
        cdef int index, mistakes, most = -1, chosen = NO_STEP
        self.aborted = False
        with nogil:
            for index in range(given.count):
                mistakes = self.count_mistakes(self.free ^ bit(given.edge[index]), value, most)
                if mistakes > most and not (index and self.aborted):
                    most, chosen = mistakes, given.edge[index]
                if self.aborted:
                    break
        return chosen

    def principal_variation(self, int step, int value):
        """`step`, which is worth `value`, and optimal play after it. It ends with the book."""
        cdef StepList pv = read_steps(self.free, [step]), order
        cdef Edges free = self.free
        self.aborted = False
        with nogil:
            while True:
                value = self.child_value(free, step, value)
                free ^= bit(step)
                if not free or self.book_has(free) and not self.book_has_children(free):
                    break
                order = legal_steps(free)
                step = self.optimal_step(free, value, &order)
                if self.aborted or step == NO_STEP or check_limits(&self.budget.meter):
                    break
                append(&pv, step)
        return as_list(&pv)

    cdef bint book_has(self, Edges free) noexcept nogil:
        return self.book is not None and self.book.has(free)

    cdef bint book_has_children(self, Edges free) noexcept nogil:
        """The book holds whole plies, so any one child stands for all."""
        return self.book_has(free & (free - 1))

    cdef int open_boxes(self, Edges free) noexcept nogil:
        return popcount(boxes_beside(&self.grid, free))

    cdef int captured_by(self, Edges free, int step) noexcept nogil:
        return popcount(boxes_closed_by(&self.grid, free, bit(step)))

    cdef int child_value(self, Edges free, int step, int value) noexcept nogil:
        """The value of the position after `step`, if the step is worth `value`."""
        cdef int captured = self.captured_by(free, step)
        return value - captured if captured else self.open_boxes(free) - value

    cdef bint reaches(self, Edges free, int target) noexcept nogil:
        """The null-window test: whether the position is worth `target` or more."""
        if self.book_has(free):
            return self.book.probe(free) >= target
        if self.book is not None and self.book.probe_parents(free).lower_bound >= target:
            return True
        cdef bint fails_high = search_root(&self.solver, free, target)
        self.aborted |= self.budget.meter.spent
        return fails_high

    cdef bint step_reaches(self, Edges free, int step, int target) noexcept nogil:
        cdef int child_target = self.child_value(free, step, target)
        if self.captured_by(free, step):
            return self.reaches(free ^ bit(step), child_target)
        return not self.reaches(free ^ bit(step), child_target + 1)

    cdef int mtdf(self, Edges free) noexcept nogil:
        """MTD(f), a box at a time. The first guess is an even split, near which most values lie."""
        cdef int value = (self.open_boxes(free) + 1) // 2
        if self.reaches(free, value):
            while not self.aborted and self.reaches(free, value + 1):
                value += 1
            return value
        value -= 1
        while not self.aborted and not self.reaches(free, value):
            value -= 1
        return value

    cdef int optimal_step(self, Edges free, int value, StepList* order) noexcept nogil:
        cdef int index, step
        if self.aborted or not free:
            return NO_STEP
        if not self.book_has_children(free):
            if not self.book_has(free) or valences_of(&self.grid, free).capturable:
                step = step_reaching(&self.solver, free, value)
                self.aborted |= self.budget.meter.spent
                return step
            self.order_book_exits(free, order)
        for index in range(order.count):
            if self.step_reaches(free, order.edge[index], value):
                return order.edge[index]
        return NO_STEP

    cdef void order_book_exits(self, Edges free, StepList* steps) noexcept nogil:
        """Move ordering at the book's last ply, where each wrong try costs a whole proof.

        Safe edges come first, and then the steps whose children have the best-valued parents.
        """
        cdef Edges safe = safe_edges(&self.grid, free, valences_of(&self.grid, free))
        cdef int[MAX_EDGES] priority
        cdef int index, place, edge
        for index in range(steps.count):
            edge = steps.edge[index]
            priority[edge] = self.book.probe_parents(free ^ bit(edge)).value_sum
            if not safe & bit(edge):
                priority[edge] -= MAX_EDGES * MAX_BOXES
            place = index  # a stable insertion sort
            while place and priority[steps.edge[place - 1]] < priority[edge]:
                steps.edge[place] = steps.edge[place - 1]
                place -= 1
            steps.edge[place] = edge

    cdef int count_mistakes(self, Edges free, int conceded, int to_beat) noexcept nogil:
        """The steps that concede more than `conceded`. It stops once it can't pass `to_beat`."""
        cdef int value = self.open_boxes(free) - conceded, mistakes = 0
        cdef Edges replies = free
        while replies and mistakes + popcount(replies) > to_beat and not self.aborted:
            mistakes += not self.step_reaches(free, pop_lsb64(&replies), value)
            if not self.book_has_children(free):  # polling the clock costs more than a book probe
                self.aborted |= check_limits(&self.budget.meter)
        return mistakes
