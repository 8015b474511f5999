"""What holds for every game."""

import copy
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import asdict, replace

import kmcore
from kmcore.budget import SearchControl

FOREVER = 600_000
MOST_NODES_PER_MS = 40_000  # twice what any search here reaches; a slow machine searches fewer
KINDS = [("dots", {"rows": 5, "cols": 5}), ("morris", {}), ("morris", {"board": "classic"})]


@pytest.fixture(params=KINDS, ids=["dots", "cube", "classic"])
def game(request):
    game = kmcore.new_game(*request.param)
    for seed in range(6):
        game.push(game.best_move("medium", seed=seed).move)
    return game


def repeatable_choice(game):
    return replace(game.best_move(nodes=20_000, seed=7, time_ms=FOREVER), time_ms=0)


def test_a_refused_list_changes_nothing(game):
    before = game.state()
    with pytest.raises(kmcore.InvalidMoveError) as caught:
        game.play([game.legal_moves[0], "nonsense"])
    assert caught.value.step == 8
    assert game.state() == before


def test_an_endless_list_is_refused(game):
    with pytest.raises(kmcore.TooManyStepsError):
        game.play(["a1"] * 10_001)


@pytest.mark.parametrize(
    "duplicate", [kmcore.Game.copy, copy.copy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_goes_its_own_way(game, duplicate):
    before, twin = game.state(), duplicate(game)
    assert twin.state() == before
    while twin.moves:
        twin.pop()
    with pytest.raises(IndexError):
        twin.pop()
    assert game.state() == before


def test_a_finished_game_takes_no_step_and_gives_none(game):
    while game.turn:
        game.push(game.best_move("medium", seed=len(game.moves)).move)
    assert game.legal_moves == []
    with pytest.raises(kmcore.IllegalMoveError, match="already over"):
        game.push(game.moves[0])
    for ask in (game.best_move, game.hint):
        with pytest.raises(kmcore.GameOverError):
            ask()


@pytest.mark.parametrize("nodes", [1, 777])
def test_a_node_limit_is_kept_and_gives_a_legal_step(game, nodes):
    choice = game.best_move(nodes=nodes, time_ms=FOREVER)
    assert choice.move in game.legal_moves
    assert choice.nodes <= nodes


@pytest.mark.parametrize("time_ms", [0, 5])
def test_a_time_limit_is_kept_and_gives_a_legal_step(game, time_ms):
    choice = game.best_move(time_ms=time_ms)
    assert choice.move in game.legal_moves
    assert choice.nodes <= 1 + time_ms * MOST_NODES_PER_MS


def test_the_control_has_the_whole_node_count_however_the_search_ends(game):
    while game.turn:
        control = SearchControl()
        choice = game.best_move(nodes=2000, seed=1, time_ms=FOREVER, cancel=control)
        assert control.nodes == choice.nodes
        game.push(choice.move)


def test_another_thread_runs_during_a_search_and_can_cancel_it(game):
    cancel = kmcore.Cancel()
    timer = threading.Timer(0.05, cancel.set)
    timer.start()
    choice = game.best_move(time_ms=FOREVER, cancel=cancel)
    timer.join()
    assert choice.move in game.legal_moves
    assert choice.time_ms < FOREVER


def test_seed_and_nodes_fix_the_answer_on_any_thread(game):
    alone = repeatable_choice(game)
    game.best_move(nodes=50_000)
    assert repeatable_choice(game) == alone
    with ThreadPoolExecutor(4) as pool:
        assert set(map(repr, pool.map(repeatable_choice, [game.copy() for _ in range(8)]))) == {
            repr(alone)
        }


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("name", kmcore.GAMES)
def test_every_level_varies_by_its_seed_alone(name, level):
    def first_moves():
        return [kmcore.new_game(name).best_move(level, seed=s, nodes=500).move for s in range(12)]

    assert first_moves() == first_moves()
    assert len(set(first_moves())) > 1


@pytest.mark.parametrize(
    "arguments", [{"level": "expert"}, {"nodes": 0}, {"time_ms": -1}, {"time_ms": float("nan")}]
)
def test_a_bad_argument_is_named(game, arguments):
    with pytest.raises(ValueError, match=next(iter(arguments))):
        game.best_move(**arguments)


@pytest.mark.parametrize(
    ("name", "options", "field"),
    [
        ("chess", {}, "game"),
        ("dots", {"rows": 8}, "options.rows"),
        ("dots", {"cols": True}, "options.cols"),
        ("dots", {"position": "0"}, "options.position"),
        ("morris", {"board": "torus"}, "options.board"),
    ],
)
def test_bad_options_name_their_field(name, options, field):
    with pytest.raises(kmcore.InvalidOptionsError) as caught:
        kmcore.new_game(name, options)
    assert caught.value.field == field


def test_arguments_of_the_wrong_type(game):
    with pytest.raises(TypeError, match="a move must be a str, not Choice"):
        game.push(game.best_move("easy"))
    with pytest.raises(TypeError):
        game.hint(2.5)


def test_a_bad_choice_lists_the_good_ones():
    with pytest.raises(kmcore.InvalidOptionsError, match="board: it must be one of: cube, classic"):
        kmcore.Morris(board="Cube")


def test_undo_goes_back_to_before_each_players_last_move(game):
    game = kmcore.new_game(game.name, asdict(game.options))
    expected = [[None, None]]
    while game.turn and len(game.moves) < 120:
        move, points = game.best_move("medium", seed=3).move, expected[-1].copy()
        if not move.startswith("x"):
            points[game.turn - 1] = len(game.moves)
        game.push(move)
        expected.append(points)
    while game.moves:
        assert game.state().undo_to == expected.pop()
        game.pop()
    assert [game.state().undo_to] == expected


def test_a_game_that_starts_with_a_capture_can_be_undone_to_its_start():
    game = kmcore.Morris(board="classic", position="111222.................. 2 6 6 1 0")
    game.push("xa1")
    assert game.state().undo_to == [None, 0]


def test_a_resignation_leaves_nothing_to_do():
    game = kmcore.Morris(board="classic")
    game.play("a1 b2 a4 d2 a7")
    state = game.state().ended_by(kmcore.Result(2, "resigned"))
    assert (state.result.winner, state.result.reason, state.turn) == (2, "resigned", None)
    assert (state.legal, state.captures_owed, state.undo_to) == ([], 0, [None, None])
