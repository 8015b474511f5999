"""Decodes a pattern into the policy's features, and exposes a step's features to the tuner."""

from array import array

from kmcore.morris.eval.threats cimport compute_threat_info
from kmcore.morris.rules.bitboard cimport contains
from kmcore.morris.rules.board cimport Board
from kmcore.morris.rules.patterns cimport CORNER, MILL_PATTERNS, empty_pattern
from kmcore.morris.rules.step cimport HAND, Step, origin_of, target_of

cdef enum:  # what stands on a partner
    EMPTY
    OURS
    THEIRS
    BOTH_OURS = 2  # the occupancy


cdef struct Mill:  # as one of its nodes sees it
    int occupancy
    int neighbour_count
    int[2] partners


cdef int pair_index(int one, int other) noexcept:
    """The triangular index of an unordered pair."""
    return max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


cdef int kind_of(int pattern) noexcept:
    cdef int kind = NODE_KINDS - 1
    while empty_pattern(kind) > pattern:
        kind -= 1
    return kind


cdef int decode_pattern(int pattern, int player, Mill* mills) noexcept:
    """Fill in the node's mills, and return their number."""
    cdef int kind = kind_of(pattern), digits = pattern - empty_pattern(kind)
    cdef int index, slot, digit, count = 3 if kind >= CORNER else 2
    cdef Mill* mill
    for index in range(count):
        mill = &mills[index]
        for slot in range(2):
            digit = digits % MILL_PATTERNS // 3 if slot else digits % 3
            mill.partners[slot] = EMPTY if not digit else OURS if digit == player + 1 else THEIRS
        mill.occupancy = pair_index(mill.partners[0], mill.partners[1])
        mill.neighbour_count = 2 if index < kind % <int>CORNER else 1
        digits //= MILL_PATTERNS
    return count


cdef void count_pattern_features(int pattern, int player, signed char* counts) noexcept:
    cdef Mill[3] mills
    cdef int one, other, slot, occupancy, count = decode_pattern(pattern, player, mills)
    for one in range(count):
        occupancy = mills[one].occupancy
        counts[BY_KIND + kind_of(pattern) * OCCUPANCIES + occupancy] += 1
        for other in range(one):
            counts[BY_OTHER_MILL + pair_index(occupancy, mills[other].occupancy)] += 1
        for other in range(count):
            for slot in range(mills[other].neighbour_count if other != one else 0):
                counts[BY_NEIGHBOUR + 3 * occupancy + mills[other].partners[slot]] += 1


cdef bint closes_mill(int pattern, int player) noexcept:
    cdef Mill[3] mills
    cdef int index
    for index in range(decode_pattern(pattern, player, mills)):
        if mills[index].occupancy == BOTH_OURS:
            return True
    return False


cdef void count_node_features(
    const Bitboard* motifs, int node, int pattern, int player, signed char* counts
) noexcept:
    cdef int motif
    count_pattern_features(pattern, player, counts)
    for motif in range(MOTIFS):
        counts[PATTERN_FEATURES + motif] = contains(motifs[motif], node)


def policy_features_of(Board board not None, steps):
    """The policy bucket, and for each of `steps` the features of its target and of its origin."""
    cdef const Position* pos = board.pos
    cdef ThreatInfo info
    cdef Bitboard[MOTIFS] motifs
    cdef Step step
    cdef int index, origin, target, pattern, player = pos.side_to_move
    cdef signed char* row
    if not steps or not set(steps) <= set(board.legal_steps()):
        raise ValueError("steps must be legal, and at least one")
    counts = array("b", bytes(len(steps) * 2 * NODE_FEATURES))
    cdef signed char[::1] view = counts
    compute_threat_info(board.tables, pos, &info)
    find_motifs(board.tables, pos, &info, motifs)
    for index, step in enumerate(steps):
        origin, target = origin_of(step), target_of(step)
        pattern, row = pos.patterns[target], &view[2 * index * NODE_FEATURES]
        if origin < HAND:
            pattern -= board.tables.place_values[origin][target] << player
            count_node_features(motifs, origin, pos.patterns[origin], player, row + NODE_FEATURES)
        count_node_features(motifs, target, pattern, player, row)
    return policy_bucket(board.tables, pos, &info), counts.tobytes()
