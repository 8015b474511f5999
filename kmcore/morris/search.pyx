"""The search as Python sees it."""

from libc.string cimport memcpy, memset

from typing import NamedTuple

from kmcore.budget cimport Budget, Meter, check_limits
from kmcore.memory cimport Memory
from kmcore.morris.board cimport Board
from kmcore.morris.context cimport MAX_TURNS, WIN, Context
from kmcore.morris.judge cimport Judge
from kmcore.morris.position cimport Position
from kmcore.morris.steps cimport MAX_STEPS, NO_STEP, PLAYING, STEP_BASE, STEP_CODES, Step, is_legal
from kmcore.morris.table cimport AGE_UNIT, WAYS, Entry, Table
from kmcore.morris.task cimport Line, Ranking, Solver, Start, Task

from kmcore.morris.kernels import kernel_for

cdef enum:
    PAGE = 4096
    # How much table a budget can fill.
    BYTES_PER_NODE = 4
    BYTES_PER_SECOND = 16 << 20

cdef double SECONDS_TO_REPORT_LINE = 4e-6  # held back, so that a hint of every step is not late


class Variation(NamedTuple):
    steps: list
    score: int
    win_in: object
    proven: bool


class Analysis(NamedTuple):
    best: list
    extra: object
    turns: int


cdef struct Workspace:
    Context scratch
    Task task
    Entry[WAYS] spare_bucket  # the table, until there has been time to open the real one


cdef variation_of(const Line* line):
    steps = [line.steps[index] for index in range(line.length)]
    win_in = WIN - line.score if line.score > 0 else -WIN - line.score
    return Variation(steps, line.score, win_in if line.forced else None, line.proven)


cdef void note_start(Start* start, const Position* root) noexcept:
    """Copy what the search needs, so that the board may change while it runs."""
    cdef int player, back
    start.mover, start.owed = root.mover, root.owed
    start.quiet, start.reversible = root.quiet, root.reversible
    for player in range(2):
        start.in_hand[player] = root.armies[player].in_hand
        for back in range(root.reversible + 1):
            start.layouts[back].pieces[player] = root[-back].armies[player].pieces
            start.layouts[back].key = root[-back].pieces_key


cdef class Searcher:
    """A table of 2 ** `table_bits` bytes, and room for one search at a time. If `portable`, it
    uses the kernel that runs on any CPU.
    """

    cdef Memory table_memory
    cdef Memory work_memory
    cdef Workspace* work
    cdef size_t touched
    cdef Budget last_budget
    cdef bint busy
    cdef bint portable

    def __cinit__(self, int table_bits, bint portable=False):
        if not 12 <= table_bits <= 32:
            raise ValueError("table_bits must be from 12 to 32")
        self.table_memory = Memory((<size_t>1) << table_bits)
        self.work_memory = Memory(sizeof(Workspace))
        self.work = <Workspace*>self.work_memory.start
        self.portable = portable
        self._forget()

    def analyse(
        self,
        Board board not None,
        Judge judge not None,
        settings,
        Budget budget not None,
        top=1,
        extra=None,
    ):
        """Rank the `top` best steps, or else score the best one and the step `extra`."""
        cdef Solver kernel = kernel_for(board.rules, self.portable)
        cdef Task* task = &self.work.task
        cdef Ranking* ranking = &task.ranking
        cdef bytes noise = budget.rng.randbytes(STEP_BASE)
        cdef Step extra_step = NO_STEP if extra is None else extra
        if board._ending != PLAYING:
            raise ValueError("the game is over")
        if extra is not None and not (
            extra_step < STEP_CODES and is_legal(board.tables, board.now, extra_step)
        ):
            raise ValueError("the extra step is not legal")
        if self.busy:
            raise RuntimeError("this searcher is in use")
        if budget.repeatable and budget is not self.last_budget:
            self._forget()
        self.last_budget = budget
        ranking.wanted = max(1, min(top, MAX_STEPS)) if extra is None else 1
        task.tuning = settings._asdict()
        task.tuning.max_turns = min(task.tuning.max_turns, MAX_TURNS)
        task.weights, task.meter, task.extra = judge.weights, &budget.meter, extra_step
        task.table.age += AGE_UNIT
        memcpy(task.noise, <const char*>noise, STEP_BASE)
        note_start(&task.start, board.now)
        cdef size_t table_size = self._size_for(budget)
        cdef double held_back = SECONDS_TO_REPORT_LINE * (ranking.wanted - 1)
        budget.meter.deadline -= held_back
        self.busy = True
        with nogil:
            self._open_table(task.meter, table_size)
            kernel.solve(task, &self.work.scratch)
        self.busy = False
        budget.meter.deadline += held_back
        best = [variation_of(&ranking.lines[index]) for index in range(ranking.wanted)]
        played = None if extra is None else variation_of(&ranking.extra)
        return Analysis(best, played, ranking.turns)

    cdef void _forget(self) noexcept:
        memset(self.work.spare_bucket, 0, sizeof(self.work.spare_bucket))
        cdef Table* table = &self.work.task.table
        table.entries = self.work.spare_bucket
        table.last_bucket = table.age = 0
        self.touched = 0

    cdef size_t _size_for(self, Budget budget) noexcept:
        """The bytes of table that the budget can fill. The clock has no say if it's repeatable."""
        cdef double wanted = BYTES_PER_NODE * <double>(budget.meter.node_limit - budget.meter.nodes)
        cdef size_t size = PAGE
        if not budget.repeatable:
            wanted = min(wanted, BYTES_PER_SECOND * (budget.meter.deadline - budget.started))
        while size < min(wanted, self.table_memory.size):
            size *= 2
        return size

    cdef void _open_table(self, Meter* meter, size_t wanted) noexcept nogil:
        """Use at least `wanted` bytes of the table, if time allows.

        The first touch of a huge page can take milliseconds. So it is done here, with an eye on
        the clock, and the search is kept to the part that has been touched.
        """
        cdef char* start = <char*>self.table_memory.start
        while self.touched < wanted and not check_limits(meter):
            memset(start + self.touched, 0, PAGE)
            self.touched += PAGE
            if self.touched & (self.touched - 1) == 0:
                self.work.task.table.entries = <Entry*>start
                self.work.task.table.last_bucket = self.touched // (WAYS * sizeof(Entry)) - 1
