"""What the evaluation counts for each player."""

from libc.stdint cimport int16_t

cpdef enum Stage:
    EARLY  # placing
    MID
    LATE
    # After placing, the states of the mover and then the enemy. Each slides, or is on the
    # brink of flying with just the flying count, or flies.
    S_S
    S_B
    S_F
    B_S
    B_B
    B_F
    F_S
    F_B
    F_F

cpdef enum Feature:  # threats.pxd explains most of the words
    PIECES  # in play, past the losing count
    HAND_PIECES
    CROSSING_PIECES  # on nodes with four neighbours
    SLIDES
    MOBILE_PIECES
    MILLED_PIECES
    OPENERS  # milled pieces that can step out, with no enemy to step in
    OPEN_TWOS
    BLOCKED_TWOS
    PINNED_BLOCKERS
    THREATS
    UNGUARDED_TWOS  # no enemy stands beside the gap
    RUNNING_MILLS  # milled pieces beside the gap of an open two
    APPROACHES  # that a piece can slide to, and so make a threat
    BUILDERS
    FORKS
    # The rest are for the cube alone.
    SPARE_PIECES  # past the flying count
    PIECES_PAST_24  # a lead is worth little to a player who could not then outlast a flier
    PIECES_PAST_30
    LEAD_PIECES
    IDLE_PIECES  # in no mill and no open two
    MOBILE_MILLED_PIECES
    ROOM  # free nodes beside the player's pieces and none of the enemy's
    CLOSABLE_TWOS
    UNGUARDED_CLOSABLE_TWOS
    PINNED_RUNNING_MILLS  # milled pieces beside a pinned blocker
    RENEWING_THREATS  # closing the mill makes another open two
    ANSWERED_THREATS  # blocking it gives the enemy an open two
    QUIET_FORKS  # while the enemy has no threat
    CROSSING_BUILDERS
    FRAME_PIECES  # on the edges of the cube, where each node is in three mills
    CORNER_PIECES  # of the cube
    FRAME_NEIGHBOURS  # pieces beside the frame
    MILLED_FRAME_PIECES
    MOBILE_FRAME_PIECES
    FRAME_BUILDERS
    FRAME_TWOS  # open ones, with the gap on the frame
    FRAME_FORKS
    PAIRED_MILLED_PIECES  # in a mill and in an open two
    SQUARE_THREATS
    # These are too rare for the units to learn from.
    FIVES  # squares with that many pieces and no enemy
    SIXES
    SEVENS
    SQUARES
    BLOCKED_SQUARES  # six or seven pieces and one enemy
    OPENABLE_SQUARES
    FACE_PROGRESS  # pieces past two thirds of a face, less the enemy's there
    KO_THREATS

cdef enum:
    STAGES = 12
    FEATURES = 48
    # The cube also has units, which weigh the features together: see judge.pxd.
    PHASES = 5  # each has its own: placing, then the mover and the enemy sliding or flying
    UNITS = 32
    INPUTS = 40  # the features that they read


cdef extern from "morris/shape.h":
    enum:
        COUNTED "KM_FEATURES"  # how many of them this module counts

ctypedef int16_t Count
