from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict

from kmcore import Morris
from kmcore.morris.features import PHASE_OF_STAGE, features_of
from kmcore.morris.weights import (
    FEATURES,
    INPUTS,
    LINKS,
    PHASES,
    STAGES,
    TERMS,
    fitted_weights,
    judge_for,
)
from tests.engine.morris.positions import LAYOUTS, classic, cube, games, scattered

RING = "Fc3 Fc4 Fc5 Fd5 Fe5 Fe4 Fe3"
WEIGHTS = {board: fitted_weights(board) for board in LAYOUTS}


def describe(game):
    stage, counts = features_of(game._board)
    return {"stage": STAGES[stage], **dict(zip(FEATURES, counts, strict=True))}


@settings(max_examples=60)
@given(games(), st.integers())
def test_the_counts_kept_up_in_play_match_a_fresh_board_with_colours_swapped(game, seed):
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
            {"stage": "s_b", "own_milled_pieces": 3, "own_running_mills": 1, "own_slides": 9},
        ),
        (
            classic("a1 g7", "b2 b4", hands=(7, 7)),
            {"stage": "early", "own_forks": 2, "foe_open_twos": 1, "foe_threats": 1},
        ),
        (
            classic("a1 a4 d7 e3", "a7 f6 c3"),
            {"stage": "b_f", "own_blocked_twos": 1, "own_pinned_blockers": 1},
        ),
        (cube(RING, "Fa1 Fa4", hands=(9, 9)), {"own_sevens": 1, "foe_frame_pieces": 2}),
        (cube(RING, "Fd3", hands=(9, 9)), {"own_blocked_squares": 1, "own_square_threats": 0}),
        (
            cube(LAYOUTS["cube"].faces["F"][1:], "Bb2", hands=(9, 9)),
            {"own_ko_threats": 1, "own_face_progress": 7, "own_squares": 2},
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
    phase = PHASES[PHASE_OF_STAGE[STAGES.index(stage)]]
    terms = dict(zip(TERMS, weights.evaluation[STAGES.index(stage)], strict=True))
    total = terms["turn"] + sum(
        terms[name + suffix] * min(counts[name], cap)
        for name in FEATURES
        for suffix, cap in (("", 999), (":1", 1), (":2", 2))
    )
    together = 0
    for unit in weights.units:
        links = dict(zip(LINKS, unit, strict=True))
        level = links[f"{stage}:bias"] + sum(links[f"{phase}:{n}"] * counts[n] for n in INPUTS)
        together += min(level, 0) * links[f"{stage}:output"]
    worth = max(-15_000, min((total + together / 1024) / 10, 15_000))
    score = judge_for(game.options.board).evaluate(game._board)
    assert score == pytest.approx(worth * (1 - game._board.quiet / 200), abs=2)


def test_a_lead_counts_and_fades_without_progress():
    def score(**fields):
        game = Morris(position=scattered("cube", (36, 24), seed=1, **fields))
        return judge_for("cube").evaluate(game._board)

    assert score() > score(quiet=80) > 0 > score(turn=2)
