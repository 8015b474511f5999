"""The search as Python sees it."""

from libc.string cimport memcpy, memset

from typing import NamedTuple

from kmcore.budget cimport Budget, Meter, check_limits
from kmcore.memory cimport Memory
from kmcore.morris.board cimport Board
from kmcore.morris.context cimport MAX_DEPTH, MAX_PLY, TURN, WIN, Context, Line
from kmcore.morris.judge cimport Judge
from kmcore.morris.position cimport Position
from kmcore.morris.root cimport Ranking, rank_steps
from kmcore.morris.rules cimport QUIET_LIMIT
from kmcore.morris.steps cimport MAX_STEPS, NO_STEP, PLAYING, STEP_BASE, STEP_CODES, Step, is_legal
from kmcore.morris.table cimport AGE_UNIT, WAYS, Entry, Table

cdef enum:
    PAGE = 4096
    # How much table a budget can fill.
    BYTES_PER_NODE = 16
    BYTES_PER_SECOND = 64 << 20
    MAX_NOISE = 255  # a thirtieth of the range of history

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
    Ranking ranking
    Context context
    Entry[WAYS] spare_bucket  # the table, until there has been time to open the real one


cdef variation_of(const Line* line):
    steps = [line.steps[index] for index in range(line.length)]
    win_in = WIN - line.score if line.score > 0 else -WIN - line.score
    return Variation(steps, line.score, win_in if line.forced else None, line.proven)


cdef class Searcher:
    """A table of 2 ** `table_bits` bytes, and room for one search at a time."""

    cdef Memory table_memory
    cdef Memory work_memory
    cdef Workspace* work
    cdef size_t touched
    cdef Budget last_budget
    cdef bint busy

    def __cinit__(self, int table_bits):
        if not 12 <= table_bits <= 32:
            raise ValueError("table_bits must be from 12 to 32")
        self.table_memory = Memory((<size_t>1) << table_bits)
        self.work_memory = Memory(sizeof(Workspace))
        self.work = <Workspace*>self.work_memory.start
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
        cdef Context* context = &self.work.context
        cdef Ranking* ranking = &self.work.ranking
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
        context.tuning = settings._asdict()
        context.tuning.max_turns = min(context.tuning.max_turns, MAX_DEPTH // TURN)
        context.weights, context.meter = &judge.weights, &budget.meter
        noise = budget.rng.randbytes(STEP_BASE)
        self._set_root(board, noise)
        cdef size_t table_size = self._size_for(budget)
        cdef double held_back = SECONDS_TO_REPORT_LINE * (ranking.wanted - 1)
        budget.meter.deadline -= held_back
        self.busy = True
        with nogil:
            self._open_table(context.meter, table_size)
            rank_steps(context, ranking, extra_step)
        self.busy = False
        budget.meter.deadline += held_back
        best = [variation_of(&ranking.lines[index]) for index in range(ranking.wanted)]
        played = None if extra is None else variation_of(&ranking.extra)
        return Analysis(best, played, ranking.turns)

    cdef void _set_root(self, Board board, const unsigned char* noise):
        """Copy what the search needs, so that the board may change while it runs."""
        cdef Context* context = &self.work.context
        cdef int index, earlier = board.now.reversible
        context.tables = board.tables
        context.positions = context.trail + QUIET_LIMIT
        memcpy(context.positions - earlier, board.now - earlier, (earlier + 1) * sizeof(Position))
        memset(context.history, 0, sizeof(context.history))
        context.table.age += AGE_UNIT
        for index in range(MAX_PLY + 1):
            context.frames[index].killer = NO_STEP
        # A little noise in the history decides between steps that look alike.
        for index in range(STEP_CODES):
            context.history[board.now.mover][index] = noise[index % STEP_BASE] & MAX_NOISE

    cdef void _forget(self) noexcept:
        memset(self.work.spare_bucket, 0, sizeof(self.work.spare_bucket))
        cdef Table* table = &self.work.context.table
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
                self.work.context.table.entries = <Entry*>start
                self.work.context.table.last_bucket = self.touched // (WAYS * sizeof(Entry)) - 1
