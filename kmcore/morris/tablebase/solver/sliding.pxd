"""The passes over a table of the sliding phase, a row at a time."""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from kmcore.bits cimport popcount
from kmcore.morris.tablebase.indexing cimport in_mill, outside_mills, reach
from kmcore.morris.tablebase.nodeset cimport MIN_PIECES, NodeSet, only, pop_node
from kmcore.morris.tablebase.solver.columns cimport up_to
from kmcore.morris.tablebase.solver.context cimport Context
from kmcore.morris.tablebase.solver.foe cimport foe_flies, foe_slides
from kmcore.morris.tablebase.solver.frontier cimport Frontier, extend, pull
from kmcore.morris.tablebase.solver.hero cimport hero_captures
from kmcore.morris.tablebase.solver.simd cimport LANES, Vector, any_bit, splat


cdef struct SlidingTables:
    int pieces  # the most that the foe has
    Vector* wins  # the hero is to move
    Vector* despite_capture  # the foe is about to capture
    Frontier foe_to_move
    Frontier by_capture  # the hero is about to capture
    uint8_t* grew  # for each row of `wins`, since the foe's last pass
    # The rest is for the second run, which finds the wins again in order of distance.
    int distance  # 0 in the first run
    const Vector* all_wins
    uint8_t* distances  # one for each bit of `all_wins`
    size_t* first_distance  # of each row


cdef inline bint hero_pass(
    const Context* at, SlidingTables* tables, int row, Vector* found
) noexcept nogil:
    """Add the wins that have come within one turn. `found` is room for a row."""
    cdef NodeSet origins = at.hero, targets
    cdef int origin, target
    cdef bint news = False
    memset(found, 0, at.vectors * sizeof(Vector))
    while origins:
        origin = pop_node(&origins)
        targets = reach(at.geometry, at.hero, origin)
        while targets:
            target = pop_node(&targets)
            if in_mill(at.geometry, at.hero ^ only(origin) ^ only(target), target):
                news |= pull(at, found, &tables.by_capture, origin, target)
            else:
                news |= pull(at, found, &tables.foe_to_move, origin, target)
    if not (news and add_wins(at, tables, row, found)):
        return False
    tables.grew[row] = True
    if tables.distance:
        record_distances(at, tables, row, <const uint64_t*>found)
    return True


cdef inline bint add_wins(
    const Context* at, SlidingTables* tables, int row, Vector* found
) noexcept nogil:
    """Leave only the new ones in `found`, and say whether there are any."""
    cdef Vector* wins = tables.wins + row * at.vectors
    cdef Vector fresh, anywhere = splat(0)
    cdef size_t vector
    for vector in range(at.vectors):
        fresh = found[vector] & up_to(at.masks, vector, tables.pieces)
        fresh &= ~(wins[vector] | up_to(at.masks, vector, MIN_PIECES - 1))
        found[vector] = fresh
        wins[vector] |= fresh
        anywhere |= fresh
    return any_bit(anywhere)


cdef inline void record_distances(
    const Context* at, SlidingTables* tables, int row, const uint64_t* found
) noexcept nogil:
    cdef const uint64_t* all_wins = <const uint64_t*>(tables.all_wins + row * at.vectors)
    cdef uint8_t* distances = tables.distances + tables.first_distance[row]
    cdef uint8_t distance = tables.distance
    cdef uint64_t fresh, wins
    cdef size_t word
    for word in range(at.vectors * LANES):
        fresh, wins = found[word], all_wins[word]
        while fresh:
            distances[popcount(wins & (fresh - 1) & ~fresh)] = distance
            fresh &= fresh - 1
        distances += popcount(wins)


cdef inline bint foe_pass(
    const Context* at, SlidingTables* tables, int row, Vector* found
) noexcept nogil:
    """Add the positions in which the foe has run out of safe turns."""
    cdef size_t vector, start = row * at.vectors
    cdef const Vector* wins = tables.wins + start
    cdef const Vector* known = tables.foe_to_move.table + start
    tables.foe_to_move.counts[row] = tables.by_capture.counts[row] = 0
    if not tables.grew[row]:
        return False
    tables.grew[row] = False
    foe_slides(at, found, wins, tables.despite_capture + start)
    for vector in range(at.vectors):
        found[vector] &= up_to(at.masks, vector, tables.pieces)
        found[vector] |= up_to(at.masks, vector, MIN_PIECES - 1)
        found[vector] &= ~known[vector]
    foe_flies(at, found, wins, tables.despite_capture + start)
    if not extend(at, &tables.foe_to_move, row, found):
        return False
    if not tables.distance and outside_mills(at.geometry, at.hero) != at.hero:
        hero_captures(at, found, known)
        extend(at, &tables.by_capture, row, found)
    return True
