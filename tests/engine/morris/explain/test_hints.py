import pytest

from kmcore import Morris
from tests.engine.morris.positions import LAYOUTS, WIDEST, classic, cube

LIMITS = {"nodes": 20_000, "seed": 1, "time_ms": 60_000}
RING = {"Fc3", "Fc4", "Fc5", "Fd5", "Fe5", "Fe4", "Fe3"}
FACE = set(LAYOUTS["cube"].faces["F"])


def reasons(game):
    return {line.move: line.reason for line in game.hint(9999, time_ms=0).moves}


def threats(game, kind):
    found = game.hint(time_ms=0).threats
    return [(threat.player, *threat.at) for threat in found if threat.kind == kind]


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (
            classic("a1 a4 g7", "b2 b4 e5", hands=(6, 6)),
            {
                "a7": "closes_mill",
                "b6": "blocks_mill",
                "g1": "forks",
                "d1": "threatens_mill",
                "c3": "improves_position",
            },
        ),
        (classic("", "", hands=(9, 9)), {"d2": "takes_junction"}),
        (classic("", "d2", hands=(9, 8)), {"d1": "restricts", "b4": "takes_junction"}),
        (classic("", "a1", hands=(9, 8)), {"g1": "spoils_line", "d7": "gains_mobility"}),
        (cube("", "", hands=(42, 42)), {"Fa1": "takes_junction"}),
        (classic("c3", "a1 g7", hands=(7, 7)), {"a7": "blocks_fork"}),
        (classic("a1 d7 e3 f6", "b2 c5 g4 d2"), {"d7-a7": "builds"}),
        (classic("a1 a4 a7", "b2 b4 e5", hands=(6, 6), owed=1), {"xb2": "blocks_mill"}),
        (classic("a1 a4 a7", "b2 b4 e5", hands=(6, 6), owed=1), {"xe5": "captures"}),
        (classic("a1 a4 a7", "b2 b4 e5", owed=1), {"xe5": "wins"}),
        (cube(RING, "Uc3", hands=(9, 9)), {"Fd3": "closes_square"}),
        (cube("Uc3", RING, hands=(9, 9)), {"Fd3": "stops_square"}),
        (cube(RING - {"Fc5"}, "Uc3", hands=(9, 9)), {"Fc5": "closes_mill"}),
        (cube(FACE - {"Fd2"}, "Uc3", hands=(9, 9)), {"Fd2": "ko"}),
        (cube("Uc3", FACE - {"Fd2"}, hands=(9, 9)), {"Fd2": "stops_ko"}),
    ],
)
def test_reasons(game, expected):
    assert reasons(game).items() >= expected.items()


def test_both_sides_threats_are_listed():
    game = classic("a1 a4 g7", "b2 b4 e5", hands=(6, 6))
    assert threats(game, "mill") == [(1, "a7", "a1", "a4"), (2, "b6", "b2", "b4")]
    assert (1, "g1", "a1", "g7") in threats(game, "fork")


def test_a_slider_threatens_only_the_mills_in_reach():
    game = classic("a1 a4 a7 b2 b6 c3", "g1 g4 e3 c5")
    assert threats(game, "running_mill") == threats(game, "mill") == [(1, "b4", "b2", "b6")]


def test_a_sliders_fork_names_the_pieces_of_the_mills_that_it_would_threaten():
    # From b4, the piece can go on to b2 or to b6, and close a mill at either.
    game = classic("a4 d2 f2 d6 f6", "g1 g7 e3 e5")
    assert (1, "b4", "d2", "d6", "f2", "f6") in threats(game, "fork")


@pytest.mark.parametrize("limits", [{"time_ms": 0}, {"nodes": 1}])
def test_even_without_a_search_a_mill_counts_with_its_capture(limits):
    assert classic("a1 a4", "b2 d6", hands=(7, 7)).hint(99, **limits).moves[0].move == "a7"


def test_square_and_ko_threats():
    game = cube(FACE - {"Fd2"}, {"B" + node[1:] for node in RING}, hands=(9, 9))
    assert [(player, node, len(rest)) for player, node, *rest in threats(game, "ko")] == [
        (1, "Fd2", 23)
    ]
    assert [threat[:2] for threat in threats(game, "square")] == [(1, "Fd2"), (2, "Bd3")]


@pytest.mark.parametrize("top", [1, 3, 40, 5000])
@pytest.mark.parametrize("nodes", [1, 20_000])
def test_a_hint_ranks_distinct_legal_steps(top, nodes):
    game = Morris(position=WIDEST)
    lines = game.hint(top, **LIMITS | {"nodes": nodes}).moves
    assert len({line.move for line in lines}) == min(top, len(game.legal_moves))
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
    for line in lines[:40]:
        game.copy().play(line.pv)


def test_a_hint_tells_the_win_from_the_rest():
    best, second = classic("a1 a4 d7 g1", "b2 f4 e5").hint(2, **LIMITS).moves
    assert (best.move, best.reason, best.proven) == ("d7-a7", "closes_mill", True)
    assert second.score < best.score


def test_review_finds_the_step_that_lost():
    game = classic("a1 a4 d7 g1", "b2 f4 e5", turn=2)
    game.play("e5-e4 d7-a7 xb2")
    review = game.review(**LIMITS | {"nodes": 200_000})
    assert [step.verdict for step in review.steps] == ["blunder", "best", "best"]
    assert review.steps[0].best.endswith("-a7")
    assert review.summary.deciding_step == 1


def test_a_review_covers_a_whole_cube_game_and_is_repeatable():
    game = Morris()
    while not game.result:
        game.push(game.best_move("medium", seed=len(game.moves)).move)
    review = game.review(**LIMITS | {"nodes": 100_000})
    assert review == game.review(**LIMITS | {"nodes": 100_000})
    assert [step.move for step in review.steps] == game.moves
    assert len(game.review(time_ms=0).steps) == len(game.moves)
