"""The root of the exact search: MTD(f) over book probes and null-window searches.

A position's value is the number of open boxes that its mover takes, under perfect play.
"""

from kmcore.budget cimport Budget, check_limits
from kmcore.dots.book.probe cimport MAX_RESIDUAL_PLIES, Book, ValueRange
from kmcore.dots.rules.bitboard cimport Edges, Grid, boxes_beside, boxes_closed_by
from kmcore.dots.rules.bitset cimport MAX_EDGES, bit, pop_lsb, popcount
from kmcore.dots.rules.board cimport Board
from kmcore.dots.search.base_kernel cimport BaseKernel
from kmcore.dots.search.movegen cimport NO_STEP
from kmcore.dots.search.step_list cimport StepList, append, as_list, read_step, read_steps


cdef class ExactSearch:
    """Solves a board, as it stood when this was made.

    When the budget runs out, each method gives what it had proven by then, and no guess.
    """

    cdef Grid grid
    cdef Edges free
    cdef Budget budget
    cdef BaseKernel kernel
    cdef Book book
    cdef ValueRange[MAX_EDGES] proven  # by step
    cdef Edges looked_up  # the steps whose range has what the book knows
    cdef bint aborted  # the budget ran out during this call

    def __cinit__(self, Board board not None, BaseKernel kernel not None, Book book):
        self.grid = board.grid
        self.free = board.position.free
        self.kernel, self.budget = kernel, kernel.budget
        if book is not None and book.size == (self.grid.rows, self.grid.cols):
            self.book = book
        cdef int step, boxes = self.open_boxes(self.free)
        for step in range(MAX_EDGES):
            self.proven[step] = ValueRange(0, boxes)

    @property
    def plies_to_book_exit(self):
        """For how many more steps the book has every value. Out of book it is negative."""
        return -self.plies_beyond_book(self.free)

    @property
    def near_book(self):
        """Whether the book knows most of the steps, while the others take the longest proofs."""
        return self.is_near_book()

    def value_range(self, int step):
        """The least and the most that the step can be worth, by all that has been proven."""
        cdef ValueRange proven = self.proven[read_step(self.free, step)]
        return proven.least, proven.most

    def solve(self, steps, int first_target):
        """The first of the best of `steps`, and the value, or None. They must include a best."""
        cdef StepList order = read_steps(self.free, steps), found
        cdef ValueRange known = self.look_up(self.free)
        cdef int target = min(max(first_target, known.least), known.most)
        cdef int best = NO_STEP, least = -1
        self.aborted = False
        with nogil:
            while least < known.most and not self.aborted:
                found = self.find_steps(&order, target, 1)
                if found.count:
                    best, least, target = found.edge[0], target, target + 1
                else:
                    known.most = target = target - 1
        return None if self.aborted or best == NO_STEP else (best, least)

    def step_value(self, int step):
        """The boxes that the mover takes by beginning with `step`, or None."""
        cdef const ValueRange* proven = &self.proven[read_step(self.free, step)]
        cdef int target = (self.open_boxes(self.free) + 1) // 2  # most values lie near it
        self.aborted = False
        with nogil:
            while proven.least < proven.most and not self.aborted:
                self.test_step(step, min(max(target, proven.least + 1), proven.most))
        return None if self.aborted else proven.least

    def steps_reaching(self, steps, int target, int limit):
        """Up to `limit` of `steps` worth `target` or more, and whether the search finished."""
        cdef StepList given = read_steps(self.free, steps), found
        self.aborted = False
        with nogil:
            found = self.find_steps(&given, target, limit)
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
        cdef StepList pv = read_steps(self.free, [step])
        cdef Edges free = self.free
        cdef bint near_book = self.is_near_book()
        with nogil:
            while True:
                value = self.child_value(free, step, value)
                free ^= bit(step)
                if not free or near_book and self.plies_beyond_book(free) >= 0:
                    break
                if near_book:
                    step = self.book_step(free, value)
                else:
                    step = self.kernel.step_reaching(free, value)
                if step == NO_STEP or check_limits(&self.budget.meter):
                    break
                append(&pv, step)
        return as_list(&pv)

    cdef StepList find_steps(self, const StepList* steps, int target, int limit) noexcept nogil:
        """Those that the book vouches for come first, where asking it is cheap."""
        cdef StepList found, unknown
        cdef int index, step
        cdef bint asks_book = self.is_near_book()
        found.count = unknown.count = 0
        for index in range(steps.count):
            step = steps.edge[index]
            if found.count < limit and asks_book and self.look_up_step(step) >= target:
                append(&found, step)
            else:
                append(&unknown, step)
        for index in range(unknown.count):
            if found.count < limit and not self.aborted:
                if self.test_step(unknown.edge[index], target):
                    append(&found, unknown.edge[index])
        return found

    cdef bint test_step(self, int step, int target) noexcept nogil:
        """Whether a step at the root is proven to be worth `target`. What it shows is kept."""
        cdef ValueRange* proven = &self.proven[step]
        cdef bint reached
        self.look_up_step(step)
        if proven.least < target <= proven.most:
            reached = self.search_step(self.free, step, target)
            if reached and not self.aborted:
                proven.least = target
            elif not self.aborted:
                proven.most = target - 1
        return proven.least >= target

    cdef int look_up_step(self, int step) noexcept nogil:
        """The least that a step at the root is known to be worth."""
        if not self.looked_up & bit(step):
            self.looked_up |= bit(step)
            self.proven[step] = self.step_in_book(self.free, step)
        return self.proven[step].least

    cdef bint search_step(self, Edges free, int step, int target) noexcept nogil:
        """The null-window test: whether the step is worth `target` or more."""
        cdef bint passes_turn = not self.captured_by(free, step)
        cdef int child_target = self.child_value(free, step, target) + passes_turn
        cdef bint fails_high = self.kernel.reaches(free ^ bit(step), child_target)
        self.aborted |= self.budget.meter.spent
        return fails_high != passes_turn

    cdef int count_mistakes(self, Edges free, int conceded, int to_beat) noexcept nogil:
        """The steps that concede more than `conceded`. It stops once it can't pass `to_beat`."""
        cdef int value = self.open_boxes(free) - conceded, mistakes = 0
        cdef Edges replies = free
        while replies and mistakes + popcount(replies) > to_beat and not self.aborted:
            if self.plies_beyond_book(free) < 0:
                mistakes += self.step_in_book(free, pop_lsb(&replies)).least < value
            else:
                mistakes += not self.search_step(free, pop_lsb(&replies), value)
                self.aborted |= check_limits(&self.budget.meter)
        return mistakes

    cdef int book_step(self, Edges free, int value) noexcept nogil:
        cdef Edges steps = free
        cdef int step
        while steps:
            step = pop_lsb(&steps)
            if self.step_in_book(free, step).least >= value:
                return step
        return NO_STEP

    cdef ValueRange step_in_book(self, Edges free, int step) noexcept nogil:
        cdef ValueRange child = self.look_up(free ^ bit(step))
        cdef int captured = self.captured_by(free, step), boxes = self.open_boxes(free)
        if captured:
            return ValueRange(captured + child.least, captured + child.most)
        return ValueRange(boxes - child.most, boxes - child.least)

    cdef ValueRange look_up(self, Edges free) noexcept nogil:
        if self.book is None:
            return ValueRange(0, self.open_boxes(free))
        return self.book.probe(free)

    cdef bint is_near_book(self) noexcept nogil:
        return self.plies_beyond_book(self.free) < MAX_RESIDUAL_PLIES

    cdef int plies_beyond_book(self, Edges free) noexcept nogil:
        return MAX_EDGES if self.book is None else self.book.plies_beyond(free)

    cdef int open_boxes(self, Edges free) noexcept nogil:
        return popcount(boxes_beside(&self.grid, free))

    cdef int captured_by(self, Edges free, int step) noexcept nogil:
        return popcount(boxes_closed_by(&self.grid, free, bit(step)))

    cdef int child_value(self, Edges free, int step, int value) noexcept nogil:
        """The value of the position after `step`, if the step is worth `value`."""
        cdef int captured = self.captured_by(free, step)
        return value - captured if captured else self.open_boxes(free) - value
