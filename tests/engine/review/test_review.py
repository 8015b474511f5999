from random import Random

import pytest

from kmcore import Dots, Morris
from tools.calibration.boards import BOARDS

LIMITS = {"nodes": 300_000, "seed": 1, "time_ms": 60_000}


def whole_game(board, seed):
    game, rng = BOARDS[board](), Random(seed)
    while game.turn:
        game.push(game.best_move("medium", seed=rng.getrandbits(32)).move)
    return game


def classic(moves):
    game = Morris(board="classic")
    game.play(moves)
    return game


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("nodes", [1, 300_000])
def test_a_reviews_fields_agree_with_each_other_and_with_the_game(board, nodes):
    game, replay = whole_game(board, seed=2), BOARDS[board]()
    review = game.review(**LIMITS | {"nodes": nodes})
    for step in review.steps:
        is_fault = step.verdict != "best"
        assert (step.loss > 0, step.best != step.move, bool(step.pv)) == (is_fault,) * 3
        assert step.loss <= 2000
        assert step.chance == {"win": 1, "draw": 0.5, "loss": 0}.get(step.outcome, step.chance)
        assert step.outcome or (0 < step.chance < 1 and not step.proven)
        assert step.reason
        assert step.best_reason
        assert step.pv[:1] == [step.best] * is_fault
        assert step.player == replay.turn
        replay.copy().play(step.pv)
        replay.push(step.move)
    last, summary = review.steps[-1], review.summary
    assert last.chance == {None: 0.5, last.player: 1}.get(game.result.winner, 0)
    assert all(0 < each <= 100 for each in summary.accuracy)
    if summary.deciding_step:
        assert review.steps[summary.deciding_step - 1].verdict == "blunder"


def test_a_standard_opening_has_no_fault():
    review = classic("d2 d6 f4 b4").review(**LIMITS)
    assert [step.verdict for step in review.steps] == ["best"] * 4
    assert (review.summary.deciding_step, review.summary.accuracy) == (None, [100, 100])


def test_a_player_who_is_lost_is_not_blamed_again():
    game = classic(
        "f2 c4 g1 a1 b4 d6 e4 f4 g7 g4 d3 d2 b6 d5 d7 b2 a7 xc4 a4 b4-c4 b2-b4 e4-e3 d5-e5 c4-c3"
        " xg4 e5-e4 g7-g4 b4-c4 d7-g7 xc4 a1-d1 g7-d7 a4-b4 c3-c4 b4-a4 b6-b4 d6-d5 g4-g7 xa4"
    )
    review = game.review(**LIMITS)
    assert review.summary.deciding_step == 16  # by the tablebase, the only step that lost value
    assert "blunder" not in [step.verdict for step in review.steps[16:]]


def test_no_step_decides_a_game_that_its_player_had_long_lost():
    game = classic(
        "f4 c3 e4 g4 f6 f2 d6 b6 d5 d7 e5 e3 c5 xe3 e3 d3 b2 d2 b4 xd3 c5-c4 b4-a4 c4-c5 xb6"
        " b2-b4 c5-c4 a4-a7 c4-c5 xd7 a7-a4 c5-c4 a4-a1 c4-c5 xf2 a1-a4 d2-f2 xb4 a4-a1 f2-d2"
        " g4-g1 d2-f2 xe3 c3-d1 xd6 f6-d6 g1-f6 c5-c4 f6-g1 xf4 c4-c5 xd1"
    )
    review = game.review(**LIMITS)
    assert review.summary.deciding_step <= 27  # by the tablebase, it is 25
    assert {step.verdict for step in review.steps[30:]} == {"best"}


def test_a_missed_double_deal_is_named_with_its_line():
    game = Dots(rows=2, cols=3)
    game.play("a1-b1 b1-c1 c1-d1 a2-b2 b2-c2 c2-d2 a3-b3 b3-c3 c3-d3 a1-a2 b1-b2 c1-c2")
    step = game.review().steps[-1]
    assert (step.reason, step.best, step.best_reason) == ("take_box", "d1-d2", "double_deal")
    assert (step.verdict, step.pv[:2], step.proven) == ("blunder", ["d1-d2", "c1-c2"], True)


def test_boxes_lost_without_changing_the_outcome_are_only_an_inaccuracy():
    games = [whole_game("dots-4x4", seed) for seed in range(4)]
    steps = [step for game in games for step in game.review(time_ms=60_000).steps]
    assert {step.verdict for step in steps if step.loss and step.outcome == "win"} == {"inaccuracy"}


def test_a_forced_win_is_one_step_further_off_for_each_step_back():
    steps = whole_game("classic", seed=1).review(**LIMITS).steps
    assert [step.score for step in steps[-2:]] == [29_998, 29_999]


@pytest.mark.parametrize("board", BOARDS)
def test_a_review_repeats_whatever_time_it_has_to_spare(board):
    game = whole_game(board, seed=3)
    first = game.review(**LIMITS)
    game.copy().review(time_ms=20)
    assert first == game.review(**LIMITS | {"time_ms": 600_000})


def test_no_step_is_given_a_share_of_the_time(monkeypatch):
    """Such a share can run out in a moment's stall, however much time is left in all."""
    game, left = whole_game("classic", seed=3), []
    search = Morris._best_line

    def noting(self, budget, avoid):
        left.append(budget.nodes_left(nodes_per_ms=0.001))
        return search(self, budget, avoid)

    monkeypatch.setattr(Morris, "_best_line", noting)
    game.review(**LIMITS)
    assert min(left[:10]) > 30


def test_a_game_with_no_steps():
    review = Dots().review()
    assert (review.steps, review.summary.deciding_step) == ([], None)


def test_a_forced_win_is_still_proven_after_the_one_longest_defence():
    game = Morris(board="classic", position="22..11...11..1.1.1.11.22 1 0 0 1 10")
    game.play("xa1 a4-g1")
    assert [step.outcome for step in game.review(**LIMITS).steps] == ["win", "loss"]
