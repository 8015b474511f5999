"""The search's move generation, which scores each step as it writes it.

A score is the sum of the policy, the history and the killer bonus. Each generator appends at `end`,
and returns the new end.
"""

from libc.stdint cimport int16_t, int8_t, uint16_t, uint64_t

from kmcore.bits cimport pop_lsb64
from kmcore.morris.eval.tuple_tables cimport MAX_LINES, LineEnd, TupleTables
from kmcore.morris.ordering.history cimport history_score
from kmcore.morris.ordering.movelist cimport (
    MoveList,
    ScoredStep,
    finish_list,
    pick_best,
    step_of,
    with_score,
)
from kmcore.morris.ordering.policy_features cimport ALONG, LINE_WEIGHTS
from kmcore.morris.rules.bitboard cimport Bitboard, node_bb, pop_lsb, popcount
from kmcore.morris.rules.position cimport Position
from kmcore.morris.rules.step cimport HAND, Step, encode_step, target_of
from kmcore.morris.rules.tables cimport SLIDE_WORDS, Node, Slide, Tables

cdef enum:
    KILLER_BONUS = 48
    MIN_FLIERS = 3  # so that one of them stands outside any given open two
    QUIET_STEPS_PER_FLIER = 6


cdef struct Scorer:  # what the scores of one list are made from
    const Tables* tables
    const Position* pos
    const TupleTables* tuples
    const uint16_t* rows  # by tuple
    const int8_t* by_line
    const int16_t* by_target_pattern
    const int16_t* by_origin_pattern
    const int16_t* bonuses  # by node: targets and origins are never the same nodes
    const int16_t* history
    int history_weight
    Step killer


cdef inline int _line_score(const Scorer* scorer, int line, int slot) noexcept nogil:
    return scorer.by_line[scorer.rows[line] * LINE_WEIGHTS + slot]


cdef inline int _node_score(const Scorer* scorer, int node) noexcept nogil:
    """All but its pattern's weight."""
    cdef const LineEnd* lines = scorer.tuples.line_ends[node]
    cdef int index, score = scorer.bonuses[node]
    for index in range(MAX_LINES):
        score += _line_score(scorer, lines[index].tuple, lines[index].end)
    return score


cdef inline int _origin_score(const Scorer* scorer, int origin) noexcept nogil:
    return scorer.by_origin_pattern[scorer.pos.patterns[origin]] + _node_score(scorer, origin)


cdef inline int _target_score(const Scorer* scorer, int target, int place_value) noexcept nogil:
    """`place_value` is the origin's in the target's pattern, from which the piece is taken out."""
    cdef const Position* pos = scorer.pos
    return scorer.by_target_pattern[pos.patterns[target] - (place_value << pos.side_to_move)]


cdef inline int _bonus(const Scorer* scorer, Step index, int target) noexcept nogil:
    """`index` is the step's in the history."""
    return (
        _node_score(scorer, target)
        + history_score(scorer.history, scorer.history_weight, index)
        + (KILLER_BONUS if index == scorer.killer else 0)
    )


cdef inline ScoredStep* generate_drops(
    const Scorer* scorer, int origin, Bitboard targets, ScoredStep* end
) noexcept nogil:
    """Placements or captures: the steps that name one node."""
    cdef int target
    cdef Step step
    while targets:
        target = pop_lsb(&targets)
        step = encode_step(origin, target)
        end[0] = with_score(step, _target_score(scorer, target, 0) + _bonus(scorer, step, target))
        end += 1
    return end


cdef inline ScoredStep* generate_slides(
    const Scorer* scorer, Bitboard only_to, ScoredStep* end
) noexcept nogil:
    """Those to some empty nodes or, if `only_to` is 0, all."""
    cdef const Position* pos = scorer.pos
    cdef uint64_t[SLIDE_WORDS] wanted
    cdef uint64_t slides
    cdef const Node* node
    cdef Slide slide
    cdef Step step
    cdef int word, line, score
    for word in range(SLIDE_WORDS):
        wanted[word] = 0 if only_to else ~pos.blocked_slides[word]
    while only_to:
        node = &scorer.tables.nodes[pop_lsb(&only_to)]
        for word in range(SLIDE_WORDS):
            wanted[word] |= node.slides_to[word]
    for word in range(SLIDE_WORDS):
        slides = pos.sides[pos.side_to_move].slides[word] & wanted[word]
        while slides:
            slide = scorer.tables.slides[word][pop_lsb64(&slides)]
            step = encode_step(slide.origin, slide.target)
            score = _origin_score(scorer, slide.origin)
            score += _target_score(scorer, slide.target, slide.place_value)
            line = scorer.tuples.line_between[slide.origin][slide.target]
            score += _line_score(scorer, line, ALONG)
            end[0] = with_score(step, score + _bonus(scorer, step, slide.target))
            end += 1
    return end


cdef inline ScoredStep* generate_flights(
    const Scorer* scorer, Bitboard forcing, Bitboard quiet, int width, MoveList* moves
) noexcept nogil:
    """Forward pruning, since flights can number 1,500. Origins and targets are ranked apart, and
    the best origins paired with the forcing targets and the best `width` quiet ones.

    `moves` is scratch space for the ranking, and is then filled from its start.
    """
    cdef Bitboard origins, fliers = _best_fliers(scorer, width, moves), targets = forcing | quiet
    cdef ScoredStep* end = moves.entries
    cdef int origin, target, score, bonus
    if popcount(quiet) > width:
        targets = forcing | _best_nodes(moves, generate_drops(scorer, HAND, quiet, end), width)
    while targets:
        target = pop_lsb(&targets)
        bonus = _bonus(scorer, encode_step(HAND, target), target)
        origins = fliers
        while origins:
            origin = pop_lsb(&origins)
            score = _target_score(scorer, target, scorer.tables.place_values[origin][target])
            score += bonus + _origin_score(scorer, origin)
            end[0] = with_score(encode_step(origin, target), score)
            end += 1
    return end


cdef inline Bitboard _best_fliers(
    const Scorer* scorer, int width, MoveList* scratch
) noexcept nogil:
    cdef Bitboard pieces = scorer.pos.sides[scorer.pos.side_to_move].pieces
    cdef ScoredStep* end = scratch.entries
    cdef int origin, wanted = MIN_FLIERS + width // QUIET_STEPS_PER_FLIER
    if popcount(pieces) <= wanted:
        return pieces
    while pieces:
        origin = pop_lsb(&pieces)
        end[0] = with_score(encode_step(HAND, origin), _origin_score(scorer, origin))
        end += 1
    return _best_nodes(scratch, end, wanted)


cdef inline Bitboard _best_nodes(MoveList* scratch, ScoredStep* end, int count) noexcept nogil:
    cdef Bitboard nodes = 0
    finish_list(scratch, end)
    for _ in range(count):
        nodes |= node_bb(target_of(step_of(pick_best(scratch))))
    return nodes
