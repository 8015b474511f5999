"""The move picker: staged move generation, forcing steps first.

A `width` is the number of quiet steps that the caller means to search. It lets the generators leave
out steps that late move pruning would drop anyway.
"""

from libc.stdint cimport int16_t
from libc.string cimport memset

from kmcore.morris.eval.accumulator cimport Accumulator
from kmcore.morris.eval.threats cimport ThreatInfo, forcing_targets
from kmcore.morris.eval.tuple_tables cimport TupleTables
from kmcore.morris.ordering.history cimport History, history_index, update_history
from kmcore.morris.ordering.movelist cimport (
    BLOCK_BONUS,
    FORCING_SCORE,
    SQUARE_BONUS,
    MoveList,
    ScoredStep,
    finish_list,
    is_forcing,
    pick_best,
    step_of,
    with_score,
)
from kmcore.morris.ordering.policy cimport PolicyWeights, add_bonus, add_motif_bonuses
from kmcore.morris.ordering.policy_features cimport ACTIVE_MOTIFS, find_motifs, policy_bucket
from kmcore.morris.ordering.scoring cimport (
    Scorer,
    generate_drops,
    generate_flights,
    generate_slides,
)
from kmcore.morris.rules.bitboard cimport WIDE, Bitboard, popcount
from kmcore.morris.rules.movegen cimport capturable
from kmcore.morris.rules.position cimport PLACING, SLIDING, Position
from kmcore.morris.rules.step cimport CAPTURE, HAND, NO_STEP, Step, origin_of
from kmcore.morris.rules.tables cimport MAX_NODES, Tables

cdef enum:
    # Special widths:
    MILLS_ONLY = -1
    FORCING_ONLY = 0  # mills and blocks
    FULL_WIDTH = 10000

    LIKELY_TARGETS_PER_STEP = 3

cdef enum PickStage:
    PICK_INIT
    PICK_FORCING
    PICK_ALL


cdef struct MovePicker:  # one for each ply
    const Tables* tables
    const PolicyWeights* policy  # by bucket
    History* history
    const TupleTables* tuples
    const Position* pos
    # These two must be computed before any step is generated.
    const ThreatInfo* threats
    const Accumulator* accumulator
    PickStage stage
    Step killer  # the killer move: the history index of the last step to cut off at this ply
    MoveList moves


cdef inline ScoredStep next_step(MovePicker* picker, int width) noexcept nogil:
    """The best step not yet picked since `stage` was set to PICK_INIT, or END_OF_LIST."""
    if picker.stage == PICK_INIT:
        picker.stage = PICK_ALL
        if forcing_targets(picker.threats) and not picker.pos.captures_owed:
            picker.stage = PICK_FORCING
        generate_moves(picker, width if picker.stage == PICK_ALL else FORCING_ONLY)
    cdef ScoredStep scored = pick_best(&picker.moves)
    if picker.stage == PICK_ALL or is_forcing(scored):
        return scored
    picker.stage = PICK_ALL
    generate_moves(picker, width)
    picker.moves.last_picked = with_score(NO_STEP, FORCING_SCORE)  # skip the forcing steps
    return pick_best(&picker.moves)


cdef inline void record_cutoff(
    MovePicker* picker, int bonus, Step best, const Step* searched, int count
) noexcept nogil:
    """Update the history and the killer move."""
    cdef int16_t* scores = picker.history.scores[picker.pos.side_to_move]
    cdef int phase = picker.threats.us.phase
    update_history(scores, phase, bonus, best, searched, count)
    picker.killer = history_index(best, phase)


cdef inline bint is_late_drop(ScoredStep scored, int move_count, int width) noexcept nogil:
    """Whether it is a quiet placement or a capture, and beyond the width."""
    return move_count >= width and origin_of(step_of(scored)) >= HAND and not is_forcing(scored)


cdef inline void generate_moves(MovePicker* picker, int width) noexcept nogil:
    """Fill the list with every mill, every block unless `width` is MILLS_ONLY, and at least `width`
    quiet steps. Flights start only from the best origins.
    """
    cdef const Tables* tables = picker.tables
    cdef const Position* pos = picker.pos
    cdef const ThreatInfo* info = picker.threats
    cdef const PolicyWeights* policy = &picker.policy[policy_bucket(tables, pos, info)]
    cdef Bitboard[ACTIVE_MOTIFS] motifs
    cdef int16_t[MAX_NODES] bonuses
    cdef Scorer scorer = Scorer(
        tables,
        pos,
        picker.tuples,
        &picker.accumulator.rows[0],
        &policy.lines[pos.side_to_move][0],
        &policy.target.patterns[pos.side_to_move][0],
        &policy.origin.patterns[pos.side_to_move][0],
        &bonuses[0],
        &picker.history.scores[pos.side_to_move][0],
        picker.history.weight,
        picker.killer,
    )
    cdef Bitboard targets = _candidate_targets(tables, pos, info, width)
    cdef Bitboard forcing = targets & forcing_targets(info)
    cdef ScoredStep* end = picker.moves.entries
    memset(bonuses, 0, sizeof(bonuses))
    find_motifs(tables, pos, info, motifs)
    add_motif_bonuses(bonuses, targets, motifs, &policy.target)
    if pos.captures_owed:
        finish_list(&picker.moves, generate_drops(&scorer, CAPTURE, targets, end))
        return

    # MILL_BONUS is already part of the pattern scores.
    if width != MILLS_ONLY:
        add_bonus(bonuses, info.them.mills, BLOCK_BONUS)
    if WIDE:
        add_bonus(bonuses, info.us.squares | info.us.kos, SQUARE_BONUS)
        add_bonus(bonuses, info.us.kos, SQUARE_BONUS)
    if info.us.phase == PLACING:
        finish_list(&picker.moves, generate_drops(&scorer, HAND, targets, end))
        return

    add_motif_bonuses(bonuses, pos.sides[pos.side_to_move].pieces, motifs, &policy.origin)
    if info.us.phase == SLIDING:
        end = generate_slides(&scorer, forcing if width <= FORCING_ONLY else 0, end)
    else:
        end = generate_flights(&scorer, forcing, targets & ~forcing, max(width, 0), &picker.moves)
    finish_list(&picker.moves, end)


cdef inline Bitboard _candidate_targets(
    const Tables* tables, const Position* pos, const ThreatInfo* info, int width
) noexcept nogil:
    if pos.captures_owed:
        return capturable(tables, &pos.sides[1 - pos.side_to_move])
    if width <= FORCING_ONLY:
        return info.us.mills if width == MILLS_ONLY else forcing_targets(info)
    # Forward pruning: skip the nodes far from every piece, if there are enough near them.
    cdef Bitboard likely = info.us.potential_twos | info.them.potential_twos
    if info.us.phase != SLIDING and popcount(likely) >= LIKELY_TARGETS_PER_STEP * width:
        return forcing_targets(info) | likely
    return info.empty
