"""Surveys and evaluates the positions of a search, each as seldom as it can.

Every pass meets most of the last one's positions again, and many are reached in several ways. So a
small cache keeps what is needed to stop at one.
"""

from libc.stdint cimport uint64_t

from kmcore.morris.context cimport Appraisal, Context, Frame
from kmcore.morris.judge cimport evaluate
from kmcore.morris.sets cimport WIDE
from kmcore.morris.table cimport CHECK_SHIFT
from kmcore.morris.threats cimport make_survey

cdef enum:  # the flags of an appraisal
    FILLED = 1
    CAN_CLOSE = 2  # the mover can close a mill
    SQUARE_LOOMS = 4  # the enemy can close a square


cdef inline void survey_once(const Context* context, Frame* frame) noexcept nogil:
    if not frame.surveyed:
        frame.surveyed = True
        make_survey(context.tables, &frame.position, &frame.survey)


cdef inline Appraisal appraise(Context* context, Frame* frame, uint64_t key) noexcept nogil:
    """For a position between turns. Like the table, this trusts hashes."""
    cdef Appraisal* kept = &context.appraisals[key & context.last_appraisal]
    # The table's check, which alone covers the counters, and 16 more bits that pick no slot here.
    cdef unsigned check = (key >> CHECK_SHIFT << 16) | (key >> 24 & 0xFFFF)
    if kept.check != check or not kept.flags:
        survey_once(context, frame)
        kept.check = check
        kept.worth = evaluate(context.tables, context.weights, &frame.position, &frame.survey)
        kept.flags = FILLED | (CAN_CLOSE if frame.survey.own.mills else 0)
        if WIDE and frame.survey.enemy.squares:
            kept.flags |= SQUARE_LOOMS
    return kept[0]
