import pytest

from bench.load.scenarios.positions import BOARDS, positions


@pytest.mark.parametrize("board", ["classic", "cube"])
def test_morris_positions_cover_every_phase_and_captures(board):
    states = [BOARDS[board].start(position.text).state() for position in positions(board)[::7]]
    assert {state.phase[state.turn - 1] for state in states} == {"place", "move", "fly"}
    assert any(state.captures_owed for state in states)


def test_dots_positions_run_from_the_first_edge_to_the_last():
    assert {len(position.moves) for position in positions("dots")} == set(range(40))
