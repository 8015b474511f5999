"""The search's Python interface. It owns the transposition table, and releases the GIL once."""

from typing import NamedTuple

from libc.string cimport memcpy, memset

from kmcore.budget cimport Budget, Meter, check_limits
from kmcore.memory cimport Memory
from kmcore.morris.eval.evaluate cimport Evaluator
from kmcore.morris.ordering.policy cimport Policy
from kmcore.morris.rules.board cimport Board
from kmcore.morris.rules.movegen cimport generate_legal, is_legal
from kmcore.morris.rules.outcome cimport ONGOING
from kmcore.morris.rules.position cimport Position
from kmcore.morris.rules.step cimport MAX_STEPS, NO_STEP, STEP_BASE, STEP_CODES, Step
from kmcore.morris.search.task cimport BaseKernel, Bias, Line, RootMoves, RootPosition, Task
from kmcore.morris.search.tt cimport BUCKET_SIZE, GENERATION_DELTA, TranspositionTable, TTEntry
from kmcore.morris.search.units cimport MAX_TURNS, WIN
from kmcore.morris.search.worker cimport Worker

from kmcore.morris.search.dispatch import kernel_for

cdef enum:
    MAX_BIAS = 1 << 24
    PAGE = 4096
    # How much of the transposition table a budget can fill.
    BYTES_PER_NODE = 4
    BYTES_PER_SECOND = 16 << 20

# Move overhead: time kept back to report each further line, so that a wide hint is not late.
cdef double OVERHEAD_SECONDS_PER_LINE = 4e-6


class Variation(NamedTuple):
    steps: list
    score: int
    win_in: object
    proven: bool


class Analysis(NamedTuple):
    best: list
    turns: int


cdef struct Workspace:
    Worker worker
    Task task
    TTEntry[BUCKET_SIZE] fallback_bucket  # the table, until there has been time to grow it


cdef variation_of(const Line* line):
    steps = [line.steps[index] for index in range(line.length)]
    win_in = WIN - line.score if line.score > 0 else -WIN - line.score
    return Variation(steps, line.score, win_in if line.verified else None, line.proven)


cdef void copy_root(RootPosition* root, const Position* pos) noexcept:
    """Copy what the search needs, so that the board may change while it runs."""
    cdef int player, back
    root.side_to_move, root.captures_owed = pos.side_to_move, pos.captures_owed
    root.no_progress, root.reversible_plies = pos.no_progress, pos.reversible_plies
    for player in range(2):
        root.in_hand[player] = pos.sides[player].in_hand
        for back in range(pos.reversible_plies + 1):
            root.past[back].pieces[player] = pos[-back].sides[player].pieces
            root.past[back].key = pos[-back].pieces_key


cdef int check_legal(Board board, Step step) except -1:
    if not (step < STEP_CODES and is_legal(board.tables, board.pos, step)):
        raise ValueError(f"step {step} is not legal")
    return 0


cdef bint has_one_step(Board board) noexcept:
    cdef Step[MAX_STEPS] steps
    return generate_legal(board.tables, board.pos, steps) == 1


cdef int set_candidates(RootMoves* root_moves, Board board, among) except -1:
    root_moves.candidate_count = 0
    for step in set(among or ()):
        check_legal(board, step)
        root_moves.candidates[root_moves.candidate_count] = step
        root_moves.candidate_count += 1
    return 0


cdef class Searcher:
    """A transposition table of 2 ** `tt_bits` bytes, and room for one search at a time. If
    `portable`, it uses the kernel that runs on any CPU.
    """

    cdef Memory tt_memory
    cdef Memory work_memory
    cdef Workspace* work
    cdef size_t tt_cleared  # bytes
    cdef Budget last_budget
    cdef bint busy
    cdef bint portable

    def __cinit__(self, int tt_bits, bint portable=False):
        if not 12 <= tt_bits <= 32:
            raise ValueError("tt_bits must be from 12 to 32")
        self.tt_memory = Memory((<size_t>1) << tt_bits)
        self.work_memory = Memory(sizeof(Workspace))
        self.work = <Workspace*>self.work_memory.start
        self.portable = portable
        self._clear_tt()

    def analyse(
        self,
        Board board not None,
        networks,
        params,
        Budget budget not None,
        top=1,
        among=None,
        excluded=None,
        int noise=0,
        int greed=0,
    ):
        """Rank the `top` best steps (MultiPV), of those `among` if they are given.

        A search for one step, among all, may instead leave one `excluded`, or be biased by `noise`
        and `greed` (bias.pxd). The excluded step comes back if all others lose, and a quicker
        forced win that verification comes upon is reported whatever its first step.
        """
        cdef BaseKernel kernel = kernel_for(board.rules, self.portable)
        cdef Evaluator evaluator = <Evaluator?>networks.evaluator
        cdef Policy policy = <Policy?>networks.policy
        cdef Task* task = &self.work.task
        cdef RootMoves* root_moves = &task.root_moves
        cdef bytes history_noise = budget.rng.randbytes(STEP_BASE)
        if board.outcome != ONGOING:
            raise ValueError("the game is over")
        if excluded is not None and (noise or greed):
            raise ValueError("a search may have an exclusion or a bias, not both")
        if (excluded is not None or noise or greed) and (top > 1 or among):
            raise ValueError("an exclusion or a bias needs a search for one step among all")
        if not (0 <= noise <= MAX_BIAS and 0 <= greed <= MAX_BIAS):
            raise ValueError(f"a bias must be from 0 to {MAX_BIAS}")
        if self.busy:
            raise RuntimeError("this searcher is in use")
        if excluded is not None:
            check_legal(board, excluded)
        set_candidates(root_moves, board, among)
        if budget.repeatable and budget is not self.last_budget:
            self._clear_tt()
        self.last_budget = budget
        root_moves.multi_pv = max(1, min(top, MAX_STEPS))
        root_moves.excluded = NO_STEP if excluded is None or has_one_step(board) else excluded
        root_moves.bias = Bias(noise, greed, budget.rng.getrandbits(64) if noise else 0)
        task.params = params._asdict()
        task.params.max_turns = min(task.params.max_turns, MAX_TURNS)
        task.eval_weights, task.policy = evaluator.weights, policy.weights
        task.meter, task.repeatable = &budget.meter, budget.repeatable
        task.tt.generation += GENERATION_DELTA
        memcpy(task.noise, <const char*>history_noise, STEP_BASE)
        copy_root(&task.root, board.pos)
        cdef size_t tt_size = self._tt_size_for(budget)
        cdef double overhead = OVERHEAD_SECONDS_PER_LINE * (root_moves.multi_pv - 1)
        budget.meter.deadline -= overhead
        self.busy = True
        with nogil:
            self._grow_tt(task.meter, tt_size)
            kernel.run(task, &self.work.worker)
        self.busy = False
        budget.meter.deadline += overhead
        best = [variation_of(&root_moves.lines[index]) for index in range(root_moves.multi_pv)]
        return Analysis(best, root_moves.completed_turns)

    cdef void _clear_tt(self) noexcept:
        """Lazily: `_grow_tt` zeroes the pages that the next search will use."""
        memset(self.work.fallback_bucket, 0, sizeof(self.work.fallback_bucket))
        cdef TranspositionTable* tt = &self.work.task.tt
        tt.entries = self.work.fallback_bucket
        tt.mask = tt.generation = 0
        self.tt_cleared = 0

    cdef size_t _tt_size_for(self, Budget budget) noexcept:
        """The bytes that the budget can fill. The clock has no say in a repeatable search."""
        cdef double wanted = BYTES_PER_NODE * <double>budget.meter.node_limit
        cdef size_t size = PAGE
        if not budget.repeatable:
            wanted = min(wanted, BYTES_PER_SECOND * (budget.meter.deadline - budget.started))
        while size < min(wanted, self.tt_memory.size):
            size *= 2
        return size

    cdef void _grow_tt(self, Meter* meter, size_t wanted) noexcept nogil:
        """Use at least `wanted` bytes of the table, if time allows.

        The page fault on a huge page can take milliseconds. So pages are pre-faulted here, between
        polls of the clock, and the search is kept to those that are.
        """
        cdef char* start = <char*>self.tt_memory.start
        while self.tt_cleared < wanted and not check_limits(meter):
            memset(start + self.tt_cleared, 0, PAGE)
            self.tt_cleared += PAGE
            if self.tt_cleared & (self.tt_cleared - 1) == 0:
                self.work.task.tt.entries = <TTEntry*>start
                self.work.task.tt.mask = self.tt_cleared // (BUCKET_SIZE * sizeof(TTEntry)) - 1
