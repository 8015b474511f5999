"""The working memory of one search. It is allocated once, and used by one thread."""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from kmcore.budget cimport Meter
from kmcore.morris.eval.accumulator cimport Accumulator, update_accumulator
from kmcore.morris.eval.cache cimport EvalCache, EvalEntry, eval_slot, is_eval_hit, store_eval
from kmcore.morris.eval.evaluate cimport EvalWeights, evaluate
from kmcore.morris.eval.threats cimport ThreatInfo, compute_threat_info
from kmcore.morris.ordering.history cimport History
from kmcore.morris.ordering.movepick cimport MovePicker
from kmcore.morris.rules.position cimport Position
from kmcore.morris.rules.step cimport Step
from kmcore.morris.rules.tables cimport NO_PROGRESS_LIMIT, Tables
from kmcore.morris.search.task cimport MAX_PV, Line, Params, RootPosition
from kmcore.morris.search.tt cimport TranspositionTable
from kmcore.morris.search.units cimport MAX_PLY, MAX_TURNS

cdef enum:
    MAX_LMR_MOVE_COUNT = 31  # later steps are reduced no further
    REPETITION_FILTER_SIZE = 4096
    ROOT_KEY = NO_PROGRESS_LIMIT  # the root's index in `keys`, after the game's earlier positions


cdef struct Stack:  # one ply of the search stack: `ss` is the current one, and `ss + 1` its child
    Position pos
    Accumulator accumulator
    ThreatInfo threats
    int ply
    Step last_step  # that led here
    bint is_prepared  # whether `accumulator` and `threats` have been computed
    Line pv
    MovePicker picker


cdef struct Worker:
    const Tables* tables
    const EvalWeights* eval_weights
    const RootPosition* root
    Meter* meter
    bint repeatable
    Params params
    TranspositionTable tt
    uint64_t[ROOT_KEY + MAX_PLY + 1] keys  # of the pieces, for repetition detection
    uint8_t[REPETITION_FILTER_SIZE] repetition_filter  # see make_move.pxd
    uint8_t[MAX_TURNS + 1][MAX_LMR_MOVE_COUNT + 1] reductions  # by turns and move count
    History history
    EvalCache eval_cache
    Stack[MAX_PLY + 1] stack


cdef inline void prepare(const Worker* worker, Stack* ss) noexcept nogil:
    """Compute what evaluation and move generation need. That is done lazily, since a hit in either
    hash table can make it needless. The parent must be prepared.
    """
    if ss.is_prepared:
        return
    ss.is_prepared = True
    update_accumulator(
        &worker.eval_weights.embeddings,
        &ss.accumulator,
        &ss[-1].accumulator,
        ss.last_step,
        ss[-1].pos.side_to_move,
    )
    compute_threat_info(worker.tables, &ss.pos, &ss.threats)


cdef inline int raw_eval_of(const Worker* worker, Stack* ss) noexcept nogil:
    prepare(worker, ss)
    return evaluate(worker.tables, worker.eval_weights, &ss.pos, &ss.threats, &ss.accumulator)


cdef inline EvalEntry cached_eval(Worker* worker, Stack* ss, uint64_t key) noexcept nogil:
    """The static evaluation of a position in which no capture is owed."""
    cdef EvalEntry* entry = eval_slot(&worker.eval_cache, key)
    if not is_eval_hit(entry, key):
        store_eval(entry, key, raw_eval_of(worker, ss), &ss.threats)
    return entry[0]


cdef inline void update_pv(Line* pv, Step step, const Line* child_pv) noexcept nogil:
    pv.length = min(child_pv.length + 1, MAX_PV)
    pv.steps[0] = step
    memcpy(pv.steps + 1, child_pv.steps, (MAX_PV - 1) * sizeof(Step))
