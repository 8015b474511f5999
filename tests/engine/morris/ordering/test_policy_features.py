import pytest

from kmcore.morris.ordering.policy_features import policy_features_of
from kmcore.morris.ordering.weights import POLICY_BUCKETS, POLICY_FEATURES
from tests.engine.morris.positions import classic


def describe(game, move):
    bucket, counts = policy_features_of(game._board, [game._notation.read(move)])
    return {"bucket": POLICY_BUCKETS[bucket], **dict(zip(POLICY_FEATURES, counts, strict=True))}


@pytest.mark.parametrize(
    ("game", "move", "expected"),
    [
        pytest.param(
            classic("a1 a4", "d7 b2", hands=(7, 7)),
            "a7",
            {"bucket": "place", "to_bend_2v0": 1, "to_bend_0v1": 1, "to_0v1_and_2v0": 1},
            id="a placement that closes a mill",
        ),
        pytest.param(
            classic("a1 a4 e3 f6", "b2 c5 g4"),
            "a4-a7",
            {"bucket": "slide_fly", "to_bend_1v0": 1, "to_bend_2v0": 0, "from_tee_1v0": 1},
            id="a slide leaves its target's pattern",
        ),
        pytest.param(
            classic("a1 a4 a7", "b2 b4 e5", hands=(6, 6), owed=1),
            "xb2",
            {"bucket": "x_place", "to_their_threat": 1, "to_bend_0v1": 1},
            id="a capture that stops a mill",
        ),
    ],
)
def test_features(game, move, expected):
    assert describe(game, move).items() >= expected.items()
