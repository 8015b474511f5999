from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict

from kmcore import Morris
from kmcore.morris.eval.features import Feature, Stage, inputs_of
from tests.engine.morris.positions import LAYOUTS, classic, cube, games, scattered

RING = "Fc3 Fc4 Fc5 Fd5 Fe5 Fe4 Fe3"
NAMES = [f"{side}_{feature.name.lower()}" for side in ("our", "their") for feature in Feature]


def describe(game):
    stage, *numbers = inputs_of(game._board)
    counts = dict(zip(NAMES, numbers, strict=False))
    return {"stage": Stage(stage).name.lower(), **counts, "digits": numbers[len(NAMES) :]}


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
            {"stage": "place_18", "our_forks": 2, "their_open_twos": 1, "their_mill_threats": 1},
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


@pytest.mark.parametrize("in_hand", [*range(1, 10), 12, 13, 18, 19, 42, 43, 84])
def test_a_placing_stage_is_the_least_that_covers_the_hands(in_hand):
    hands = in_hand // 2, (in_hand + 1) // 2
    game = Morris(position=scattered("cube", [42 - hand for hand in hands], seed=0, hands=hands))
    limits = [limit for limit in (1, 2, 3, 4, 6, 8, 12, 18, 42) if in_hand <= limit]
    assert describe(game)["stage"] == f"place_{limits[0] if limits else 'early'}"
