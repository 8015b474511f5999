"""Each board's policy weights, kept as a text table with a name for every row and column."""

from kmcore.morris.eval.weights import SIDES, Matrix, read_table
from kmcore.morris.ordering.policy_features import Motif, PolicyBucket
from kmcore.morris.ordering.weights import classic, cube
from kmcore.morris.values import BoardName

NODE_KINDS = ("bend", "tee", "cross", "corner", "edge")
_OCCUPANCIES = ("0v0", "1v0", "2v0", "0v1", "1v1", "0v2")  # our partners in a mill, then theirs
_NODE_FEATURES = [
    *(f"{kind}_{mill}" for kind in NODE_KINDS for mill in _OCCUPANCIES),
    *(
        f"{mill}_and_{other}"
        for end, mill in enumerate(_OCCUPANCIES, 1)
        for other in _OCCUPANCIES[:end]
    ),
    *(f"{mill}_beside_{node}" for mill in _OCCUPANCIES for node in ("empty", *SIDES)),
    *(motif.lower() for motif in Motif.__members__),
]

# The columns and rows of POLICY.
POLICY_BUCKETS = [name.lower() for name in PolicyBucket.__members__]
POLICY_FEATURES = [f"{end}_{name}" for end in ("to", "from") for name in _NODE_FEATURES]


def policy_weights(board: BoardName) -> Matrix:
    return read_table((cube if board == "cube" else classic).POLICY, POLICY_FEATURES)
