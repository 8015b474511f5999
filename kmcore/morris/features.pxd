"""What the evaluation counts for each player. Every feature has a weight for each stage."""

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

cpdef enum Feature:  # a name in the singular is 0 or 1
    TURN
    PIECES  # in play, less the flying count
    HAND_PIECES
    NO_SPARE_PIECE  # one capture from the brink, or for a flier from losing
    ONE_SPARE_PIECE
    FEW_SPARE_PIECES
    PIECES_PAST_20  # a lead is worth little to a player who could not then outlast a flier
    PIECES_PAST_24
    PIECES_PAST_28
    PIECES_PAST_32
    LEAD
    LEAD_PIECES  # up to a handful
    RICH_LEAD  # those, times the pieces past 24, over 4
    CROSSING_PIECES  # on nodes with four neighbours
    FRAME_PIECES  # on the edges of the cube, where each node is in three mills
    CORNER_PIECES  # of the cube
    FRAME_NEIGHBOURS  # pieces beside the frame
    MILLED_FRAME_PIECES
    FRAME_BUILDERS  # free nodes of the frame that would make an open two
    FRAME_THREAT
    FRAME_FORK
    MOBILE_FRAME_PIECES
    ODD_FRAME  # the mover would get the last free node of the frame
    SLIDES
    SLIDES_LACKING  # short of a handful: the danger of a blockade
    STUCK_PIECES
    MILLS
    MILLED_PIECES
    OPENABLE_MILL  # a piece can step out, and no enemy can step in
    OPENABLE_MILLS
    OPEN_ONES
    OPEN_TWOS
    APPROACHED_TWOS  # a third piece is within two slides of the gap
    BLOCKED_TWOS
    PINNED_BLOCKERS  # a third piece waits beside the enemy's blocker
    PINNED_RUNNING_MILL  # and that piece stands in a mill
    THREAT
    SECOND_THREAT
    THIRD_THREAT
    UNGUARDED_THREAT  # no enemy stands beside the gap
    RUNNING_MILL
    SECOND_RUNNING_MILL
    RENEWING_THREAT  # closing the mill makes another open two
    ANSWERED_THREAT  # blocking it gives the enemy an open two
    FORK
    SECOND_FORK
    QUIET_FORK  # a fork, while the enemy has no threat
    FIVES  # squares with that many pieces and no enemy
    SIXES
    SEVENS
    BLOCKED_SQUARES  # six or seven pieces and one enemy
    SQUARES
    OPENABLE_SQUARE
    SQUARE_THREAT
    FACE_PROGRESS  # pieces past two thirds of a face, less the enemy's there
    KO_THREAT

cdef enum:
    STAGES = 12
    FEATURES = 56

ctypedef int16_t Count
