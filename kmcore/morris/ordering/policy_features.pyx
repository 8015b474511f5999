"""Exposes the policy's features of steps to the trainer and to tests."""

from array import array

from libc.stdint cimport uint16_t

from kmcore.morris.eval.accumulator cimport Accumulator, refresh_accumulator
from kmcore.morris.eval.evaluate cimport Evaluator
from kmcore.morris.eval.threats cimport compute_threat_info
from kmcore.morris.eval.tuple_tables cimport MAX_LINES, ZERO_ROW, LineEnd, TupleTables, swap_row
from kmcore.morris.rules.bitboard cimport contains
from kmcore.morris.rules.board cimport Board
from kmcore.morris.rules.movegen cimport is_legal
from kmcore.morris.rules.step cimport HAND, STEP_CODES, Step, origin_of, target_of

cdef enum:
    NO_FEATURE = BY_LINE + ZERO_ROW * LINE_WEIGHTS
    TERMS = 2 * (1 + MAX_LINES) + 1  # of a step, besides its motifs

# Where each block of a bucket's weights starts, and other sizes.
LAYOUT = {
    "target_pattern": BY_TARGET_PATTERN,
    "origin_pattern": BY_ORIGIN_PATTERN,
    "line": BY_LINE,
    "target_motif": BY_TARGET_MOTIF,
    "origin_motif": BY_ORIGIN_MOTIF,
    "features": POLICY_FEATURES,
    "terms": TERMS,
}
PATTERN_STARTS = [empty_pattern(kind) for kind in range(NODE_KINDS + 1)]  # by kind of node


cdef struct View:  # a position, as the policy sees it
    const Tables* tables
    const Position* pos
    const TupleTables* tuples
    Accumulator accumulator
    Bitboard[MOTIFS] motifs


cdef int line_feature(const View* view, int line, int slot) noexcept:
    cdef int row = view.accumulator.rows[line]
    return BY_LINE + (swap_row(row) if view.pos.side_to_move else row) * LINE_WEIGHTS + slot


cdef int write_node(const View* view, int node, int pattern, int block, uint16_t* terms) noexcept:
    """Write the features of one end of a step, and return the mask of its motifs."""
    cdef LineEnd line
    cdef int index, mask = 0
    terms[0] = block + (swap_pattern(pattern) if view.pos.side_to_move else pattern)
    for index in range(MAX_LINES):
        line = view.tuples.line_ends[node][index]
        terms[1 + index] = line_feature(view, line.tuple, line.end)
    for index in range(MOTIFS):
        mask |= contains(view.motifs[index], node) << index
    return mask


cdef void write_step(const View* view, Step step, uint16_t* terms) noexcept:
    cdef const Position* pos = view.pos
    cdef int origin = origin_of(step), target = target_of(step), pattern = pos.patterns[target]
    if origin < HAND:
        pattern -= view.tables.place_values[origin][target] << pos.side_to_move
        terms[TERMS + 1] = write_node(
            view, origin, pos.patterns[origin], BY_ORIGIN_PATTERN, &terms[1 + MAX_LINES]
        )
        if pos.sides[pos.side_to_move].phase == SLIDING:
            terms[TERMS - 1] = line_feature(view, view.tuples.line_between[origin][target], ALONG)
    terms[<int>TERMS] = write_node(view, target, pattern, BY_TARGET_PATTERN, terms)


def policy_features_of(Board board not None, Evaluator evaluator not None, steps):
    """The policy bucket, and as uint16 for each of `steps`: the features that it has, and then the
    masks of its target's motifs and its origin's.
    """
    cdef View view
    cdef ThreatInfo info
    cdef Step step
    cdef int index
    features = array("H", [NO_FEATURE] * TERMS + [0, 0]) * len(steps)
    cdef uint16_t[::1] terms = features
    view.tables, view.pos = board.tables, board.pos
    view.tuples = &evaluator.weights.embeddings.tuples
    refresh_accumulator(&evaluator.weights.embeddings, &view.accumulator, board.pos)
    compute_threat_info(board.tables, board.pos, &info)
    find_motifs(board.tables, board.pos, &info, view.motifs)
    for index, step in enumerate(steps):
        if not (step < STEP_CODES and is_legal(board.tables, board.pos, step)):
            raise ValueError(f"step {step} is not legal")
        write_step(&view, step, &terms[index * (TERMS + 2)])
    return policy_bucket(board.tables, board.pos, &info), features.tobytes()
