"""Weaker play: a random bias on each root step, which counts in the choice but not in the score."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport abs

from kmcore.morris.rules.bitboard cimport contains
from kmcore.morris.rules.movegen cimport apply_step
from kmcore.morris.rules.position cimport Position, copy_position
from kmcore.morris.rules.step cimport Step, target_of
from kmcore.morris.search.task cimport Bias, Line
from kmcore.morris.search.units cimport DECISIVE
from kmcore.morris.search.worker cimport Stack, Worker


cdef inline bint is_biased(const Bias* bias) noexcept nogil:
    return bias.noise or bias.greed


cdef inline int score_to_beat(
    const Worker* worker, const Bias* bias, const Line* best, Step step
) noexcept nogil:
    """Above this, `step` displaces `best`. No bias outweighs a forced win or loss."""
    if not is_biased(bias) or abs(best.score) >= DECISIVE:
        return best.score
    cdef int lead = _bias_of(worker, bias, best.steps[0]) - _bias_of(worker, bias, step)
    return max(-<int>DECISIVE, min(best.score + lead, DECISIVE - 1))


cdef inline int _bias_of(const Worker* worker, const Bias* bias, Step step) noexcept nogil:
    """Greed beyond the noise is a margin: of a block over every quiet step, and a mill over it."""
    cdef const Stack* root = &worker.stack[0]
    cdef Position after
    cdef int noise = (_mix(bias.seed + step) >> 32) * bias.noise >> 32
    cdef int forcing = min(noise + bias.greed, max(bias.noise, bias.greed))
    if root.pos.captures_owed:
        return noise
    copy_position(&after, &root.pos)
    apply_step(worker.tables, &after, step)
    if after.captures_owed:
        return forcing + max(0, bias.greed - bias.noise)
    return forcing if contains(root.threats.them.mills, target_of(step)) else noise


cdef inline uint64_t _mix(uint64_t bits) noexcept nogil:
    """The finaliser of SplitMix64, so that a step has the same noise in every iteration."""
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31
