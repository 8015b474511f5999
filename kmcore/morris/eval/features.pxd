"""The evaluation's features, each a count for one side, and the game stages that weigh them."""

from libc.stdint cimport int16_t

cpdef enum Stage:
    PLACE_EARLY
    # At most that many pieces are left in the two hands.
    PLACE_42
    PLACE_18
    PLACE_12
    PLACE_8
    PLACE_6
    PLACE_4
    PLACE_3
    PLACE_2
    PLACE_1
    # After placing, the material buckets of the side to move and then of the enemy. A side on the
    # brink still slides, but is one capture from flying.
    SLIDE_SLIDE
    SLIDE_BRINK
    SLIDE_FLY
    BRINK_SLIDE
    BRINK_BRINK
    BRINK_FLY
    FLY_SLIDE
    FLY_BRINK
    FLY_FLY

cpdef enum Feature:  # threats.pxd defines most of the terms
    MATERIAL  # on the board and in hand, above the losing count
    IN_HAND
    CROSSING_PIECES  # on nodes with four neighbours
    MOBILITY
    MOBILE_PIECES
    MILL_PIECES
    SAFE_MILL_OPENINGS  # mill pieces that can slide out, with no enemy to slide in
    OPEN_TWOS
    BLOCKED_TWOS
    PINNED_BLOCKERS
    MILL_THREATS
    UNDEFENDED_TWOS  # no enemy stands beside the gap
    RUNNING_MILLS  # mill pieces beside the gap of an open two
    POTENTIAL_THREATS  # empty supports that a piece can slide to
    POTENTIAL_TWOS
    FORKS
    # The rest are for the cube alone.
    MATERIAL_OVER_FLYING
    MATERIAL_OVER_24  # a lead is worth little to a side that could not then outlast a flier
    MATERIAL_OVER_30
    MATERIAL_LEAD
    LOOSE_PIECES  # in no mill and no open two
    MOBILE_MILL_PIECES
    SPACE  # empty nodes beside the side's pieces and none of the enemy's
    CLOSABLE_TWOS
    UNDEFENDED_CLOSABLE_TWOS
    PINNED_RUNNING_MILLS  # mill pieces beside a pinned blocker
    THREATS_GAINING_TEMPO  # closing the mill makes another open two
    THREATS_LOSING_TEMPO  # blocking it gives the enemy an open two
    SAFE_FORKS  # while the enemy threatens no mill
    CROSSING_POTENTIAL_TWOS
    EDGE_PIECES  # on the edges of the cube, where each node is in three mills
    CORNER_PIECES  # of the cube
    NEAR_EDGE_PIECES
    EDGE_MILL_PIECES
    MOBILE_EDGE_PIECES
    EDGE_POTENTIAL_TWOS
    EDGE_TWOS  # open ones, with the gap on an edge
    EDGE_FORKS
    MILL_PIECES_IN_TWOS
    SQUARE_THREATS
    # These are too rare for the hidden layer to learn from.
    SQUARE_FIVES  # squares with that many pieces and no enemy
    SQUARE_SIXES
    SQUARE_SEVENS
    SQUARES
    BLOCKED_SQUARES  # six or seven pieces and one enemy
    OPENABLE_SQUARES
    FACE_PROGRESS  # pieces past two thirds of a face, less the enemy's there
    KO_THREATS

cdef enum:
    STAGES = 19
    BUCKETS = 7  # of stages: three while placing, then each side sliding or flying
    FEATURES = 48
    MAX_COUNT = 255


cdef extern from "morris/rules/dimensions.h":
    enum:
        ACTIVE_FEATURES "KM_FEATURES"  # those that this build extracts

ctypedef int16_t Count
