"""The rules, checked against reference games, published counts and a plain model."""

import json
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmcore import IllegalMoveError, Morris, Result, read_record, write_record
from tests.engine.morris.positions import LAYOUTS, classic, games
from tests.engine.morris.rules.model import Model
from tests.samples import DATA, read_lines

SLIDING = "b4 d6 f4 d2 d7 g4 d3 a4 d5 c4 d1 e4 e5 c5 c3 e3 a7 g7"


def test_the_cube_is_the_reference_cube():
    expected = json.loads((DATA / "cube-board.json").read_text())
    layout = msgspec.to_builtins(Morris().layout())
    assert layout == expected
    assert list(layout["nodes"]) == list(expected["nodes"])


def test_the_classic_board():
    layout = LAYOUTS["classic"]
    assert list(layout.nodes)[:5] == ["a1", "a4", "a7", "b2", "b4"]
    assert (len(layout.nodes), len(layout.lines), len(layout.mills)) == (24, 32, 16)
    assert (layout.aliases, layout.squares, layout.faces) == ({}, [], {})


@pytest.mark.parametrize("sample", read_lines("morris-games.jsonl"))
def test_reference_games(sample):
    game = Morris(**sample["options"], position=sample.get("position"))
    for move, after in zip(sample["moves"], sample["after"], strict=True):
        game.push(move)
        state = game.state()
        assert [state.turn, state.captures_owed, len(state.legal)] == after
    assert msgspec.to_builtins(game.result) == sample["result"]
    assert game.moves == sample["moves"]
    assert read_record(write_record(game)).state() == game.state()


@pytest.mark.parametrize(
    ("moves", "counts"),
    [
        ("", [24, 552, 12_144, 255_024, 5_100_480, 96_223_680]),
        (SLIDING, [6, 40, 225, 1_509, 8_860, 58_018, 366_325, 2_435_703]),
    ],
)
def test_perft(moves, counts):
    game = Morris(board="classic")
    game.play(moves)
    assert [game._board.perft(steps + 1) for steps in range(len(counts))] == counts


@settings(max_examples=120)
@given(games(), st.integers())
def test_play_agrees_with_the_model_and_pop_undoes_it(game, seed):
    rng = Random(seed)
    model = Model(game.options.board, game.options.protect_mills, game.position)
    states = []
    while len(states) < 120:
        state = game.state()
        assert (state.position, set(state.legal)) == (model.position, model.legal())
        assert state.result == (model.result and Result(*model.result))
        assert [(event.type, event.at) for event in state.events] == model.events
        loaded = Morris(**msgspec.structs.asdict(game.options), position=state.position)
        assert loaded.position == state.position
        if state.result:
            assert loaded.result == (None if state.result.reason == "repetition" else state.result)
            break
        states.append(state)
        move = game.best_move(rng.choice(["easy", "medium"]), seed=rng.getrandbits(32)).move
        game.push(move)
        model.push(move)
    for state in reversed(states):
        game.pop()
        assert game.state() == state


def test_a_loaded_position_is_its_own_first_occurrence():
    game = classic("a1 b2 c3 e5", "g7 f6 e3 d7")
    there_and_back = "a1-a4 g7-g4 a4-a1 g4-g7"
    game.play(there_and_back)
    assert game.result is None
    game.play(there_and_back)
    assert game.result == Result(None, "repetition")
    with pytest.raises(IllegalMoveError, match="already over"):
        game.push("a1-a4")


def test_options_are_resolved():
    assert Morris().state().options.protect_mills is False
    assert Morris(board="classic").state().options.protect_mills is True
    assert Morris(protect_mills=True).copy().options.protect_mills is True


def test_state_counts_pieces_and_names_phases():
    state = classic("a1 b2 c3", "g7 f6", hands=(0, 2)).state()
    assert state.pieces == {"a1": 1, "b2": 1, "c3": 1, "f6": 2, "g7": 2}
    assert (state.in_hand, state.on_board, state.phase) == ([0, 2], [3, 2], ["fly", "place"])
