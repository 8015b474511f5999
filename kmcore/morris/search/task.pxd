"""A search's input and output. Their layout is the same in every build of the kernel."""

from libc.stdint cimport uint64_t, uint8_t

from kmcore.budget cimport Meter
from kmcore.morris.eval.evaluate cimport EvalWeights
from kmcore.morris.ordering.policy cimport PolicyWeights
from kmcore.morris.rules.step cimport MAX_STEPS, STEP_BASE, Step
from kmcore.morris.rules.tables cimport NO_PROGRESS_LIMIT
from kmcore.morris.search.tt cimport TranspositionTable


cdef extern from *:
    ctypedef unsigned long long WideBitboard "unsigned __int128"

cdef enum:
    MAX_PV = 31


cdef struct Params:  # params.py explains each
    int max_turns
    int qsearch_turns
    int aspiration_delta
    int history_weight
    int block_depth
    int iir_depth
    bint lmp
    int lmp_base
    int lmp_growth
    int lmp_forcing_percent
    int lmp_captures
    int lmp_root_factor
    int lmr_scale
    int lmr_policy
    int lmr_forcing_percent
    int lmr_eval
    int futility_turns
    int rfp_margin
    int fp_margin
    int probcut_margin
    bint early_stop
    int settle_turns
    int stable_percent
    int unstable_percent
    int one_sided_score
    int forced_percent
    int forced_margin


cdef struct PastPosition:  # enough of one for repetition detection
    WideBitboard[2] pieces
    uint64_t key


cdef struct RootPosition:
    PastPosition[NO_PROGRESS_LIMIT + 1] past  # by plies before the root, which is at 0
    int[2] in_hand
    int side_to_move
    int captures_owed
    int no_progress
    int reversible_plies


cdef struct Line:  # a principal variation and its score
    int score
    int length
    Step[MAX_PV] steps
    bint verified  # the win or loss that the score claims is forced
    bint proven  # and it can come no sooner


cdef struct Bias:  # in hundredths of a piece; all zero at full strength
    int noise  # each root step gains a uniform random amount below this
    int greed  # and one that closes or blocks a mill gains this too
    uint64_t seed


cdef struct RootMoves:
    int multi_pv  # how many of the best steps to score exactly
    int completed_turns  # the depth of the last complete iteration
    int candidate_count  # 0 leaves the choice among all legal steps
    Step[MAX_STEPS] candidates  # distinct legal steps, like UCI's searchmoves
    Step excluded  # NO_STEP, or a step to leave out, if it is not the only one
    Bias bias
    Line[MAX_STEPS] lines  # the best first


cdef struct Task:
    const EvalWeights* eval_weights
    const PolicyWeights* policy
    Meter* meter
    bint repeatable  # the answer must not depend on the clock
    Params params
    TranspositionTable tt
    RootPosition root
    uint8_t[STEP_BASE] noise  # by target: seeds the history, to break ties at random
    RootMoves root_moves


cdef class BaseKernel:
    cdef void run(self, Task* task, void* scratch) noexcept nogil
