import pytest
from hypothesis import given

from kmcore import Dots, IllegalMoveError, Result
from tests.engine.dots.model import Model
from tests.engine.dots.positions import played, whole_games


@given(whole_games())
def test_every_step_agrees_with_the_model(whole_game):
    rows, cols, moves = whole_game
    game, model = Dots(rows=rows, cols=cols), Model(rows, cols)
    for move in moves:
        assert game.turn == model.turn
        game.push(move)
        closed = model.push(move)
        state = game.state()
        assert state.position == model.position
        assert sorted(state.legal) == sorted(model.free)
        assert (state.edges, state.boxes, state.scores) == (model.drawn, model.owners, model.scores)
        assert [(event.type, event.at) for event in state.events] == [("box", [b]) for b in closed]
    first, second = model.scores
    winner = 1 if first > second else 2 if second > first else None
    assert (game.turn, game.result) == (None, Result(winner, "all_boxes"))


@given(whole_games())
def test_pop_restores_every_earlier_state(whole_game):
    rows, cols, moves = whole_game
    game, states = Dots(rows=rows, cols=cols), []
    for move in moves:
        states.append(game.state())
        game.push(move)
    for move, state in zip(reversed(moves), reversed(states), strict=True):
        assert game.pop() == move
        assert game.state() == state


def test_one_edge_closes_two_boxes_for_one_further_step():
    game = played("a1-b1 b1-c1 a2-b2 b2-c2 a1-a2 c1-c2 b1-b2")
    assert (game.scores, game.turn) == ([2, 0], 1)
    game.push("e4-e5")
    assert game.turn == 2


def test_an_edge_is_drawn_only_once():
    with pytest.raises(IllegalMoveError, match="step 2, 'b1-a1': that edge is already drawn"):
        played("a1-b1 b1-a1")


@pytest.mark.parametrize(("rows", "cols"), [(4, 4), (1, 5), (5, 2)])
def test_layout_agrees_with_the_model(rows, cols):
    layout, model = Dots(rows=rows, cols=cols).layout(), Model(rows, cols)
    assert layout.edges == model.edges
    assert {box: set(sides) for box, sides in layout.boxes.items()} == model.boxes
    assert len(layout.dots) == (rows + 1) * (cols + 1)
    assert (layout.dots["a1"], layout.dots["c2"]) == ([0, 0], [2, 1])
