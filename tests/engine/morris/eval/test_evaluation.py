from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict

from kmcore import Morris
from kmcore.morris.eval.features import INPUT_BUCKET_OF_STAGE, features_of
from kmcore.morris.eval.weights import CONNECTIONS, FEATURES, INPUT_BUCKETS, INPUTS, STAGES, TERMS
from kmcore.morris.search.networks import fitted_weights, networks_for
from tests.engine.morris.positions import LAYOUTS, classic, cube, games, scattered

RING = "Fc3 Fc4 Fc5 Fd5 Fe5 Fe4 Fe3"
WEIGHTS = {board: fitted_weights(board) for board in LAYOUTS}


def describe(game):
    stage, counts = features_of(game._board)
    return {"stage": STAGES[stage], **dict(zip(FEATURES, counts, strict=True))}


@settings(max_examples=60)
@given(games(), st.integers())
def test_the_incrementally_updated_counts_match_a_fresh_board_with_colours_swapped(game, seed):
    rng = Random(seed)
    for _ in range(60):
        if game.result:
            break
        marks, turn, first, second, owed, quiet = game.position.split()
        swapped = f"{marks} {turn}".translate(str.maketrans("12", "21"))
        twin = Morris(**asdict(game.options), position=f"{swapped} {second} {first} {owed} {quiet}")
        assert describe(twin) == describe(game)
        game.push(game.best_move(rng.choice(["easy", "medium"]), seed=rng.getrandbits(32)).move)


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (
            classic("a1 a4 a7 b2 b6 c3", "g1 g4 e3 c5"),
            {
                "stage": "slide_brink",
                "our_mill_pieces": 3,
                "our_running_mills": 1,
                "our_mobility": 9,
            },
        ),
        (
            classic("a1 g7", "b2 b4", hands=(7, 7)),
            {"stage": "place_early", "our_forks": 2, "their_open_twos": 1, "their_mill_threats": 1},
        ),
        (
            classic("a1 a4 d7 e3", "a7 f6 c3"),
            {"stage": "brink_fly", "our_blocked_twos": 1, "our_pinned_blockers": 1},
        ),
        (cube(RING, "Fa1 Fa4", hands=(9, 9)), {"our_square_sevens": 1, "their_edge_pieces": 2}),
        (cube(RING, "Fd3", hands=(9, 9)), {"our_blocked_squares": 1, "our_square_threats": 0}),
        (
            cube(LAYOUTS["cube"].faces["F"][1:], "Bb2", hands=(9, 9)),
            {"our_ko_threats": 1, "our_face_progress": 7, "our_squares": 2},
        ),
    ],
)
def test_features(game, expected):
    assert describe(game).items() >= expected.items()


@settings(max_examples=100)
@given(games())
def test_the_evaluation_is_the_named_weights_times_the_counts(game):
    """In Python's integers, so a sum that outgrew its bits would show."""
    counts, weights = describe(game), WEIGHTS[game.options.board]
    stage = counts["stage"]
    bucket = INPUT_BUCKETS[INPUT_BUCKET_OF_STAGE[STAGES.index(stage)]]
    terms = dict(zip(TERMS, weights.linear[STAGES.index(stage)], strict=True))
    total = terms["tempo"] + sum(
        terms[name + suffix] * min(counts[name], cap)
        for name in FEATURES
        for suffix, cap in (("", 999), (":1", 1), (":2", 2))
    )
    hidden = 0
    for neuron in weights.hidden:
        into = dict(zip(CONNECTIONS, neuron, strict=True))
        total_in = into[f"{stage}:bias"] + sum(into[f"{bucket}:{n}"] * counts[n] for n in INPUTS)
        hidden += min(total_in, 0) * into[f"{stage}:output"]
    raw_eval = max(-15_000, min((total + hidden / 1024) / 10, 15_000))
    score = networks_for(game.options.board).evaluator.evaluate(game._board)
    assert score == pytest.approx(raw_eval * (1 - game._board.quiet / 200), abs=2)


def test_a_lead_counts_and_is_damped_without_progress():
    def score(**fields):
        game = Morris(position=scattered("cube", (36, 24), seed=1, **fields))
        return networks_for("cube").evaluator.evaluate(game._board)

    assert score() > score(quiet=80) > 0 > score(turn=2)
