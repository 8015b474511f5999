import re

import pytest
from playwright.sync_api import expect

from kmcore import Morris
from tests.web.games import morris_after, morris_sample, played_out
from tests.web.tab import middle

HIDDEN = re.compile(r"\baway\b")


def whole_game(board):
    """A short game from the empty board, and its winner's name."""
    game = played_out(Morris(board=board))
    return game.moves, {1: "Gold", 2: "Coral"}[game.result.winner]


@pytest.fixture
def cube(tab):
    tab.press("Two players", "Moara 3D")
    tab.expect_status("Place a piece")
    return tab


@pytest.mark.full
def test_a_whole_game_on_the_cube(cube):
    moves, winner = whole_game("cube")
    cube.play(moves)
    cube.expect_status(f"{winner} wins!")
    cube.press("Review the game")
    expect(cube["#plot polyline"]).to_be_visible()


def test_a_whole_game_on_the_classic_board(cube):
    cube.press("New game")
    cube.choose_options(board="classic")
    expect(cube["[data-cell]"]).to_have_count(24)
    moves, winner = whole_game("classic")
    cube.focus_on_board()
    cube.play(moves[:6], cube.choose_by_keys)
    cube.check_accessibility()
    cube.play(moves[6:])
    cube.expect_status(f"{winner} wins!")


def test_the_cube_turns_by_button_key_and_drag(cube):
    expect(cube.cell("Bd2")).to_have_class(HIDDEN)
    cube.press("B: back face")
    expect(cube.cell("Bd2")).not_to_have_class(HIDDEN)
    expect(cube.cell("Fd2")).to_have_class(HIDDEN)
    cube.focus_on_board()
    for key, face in [("Shift+ArrowLeft", "R"), ("Shift+ArrowUp", "U"), ("d", "D"), ("f", "F")]:
        cube.page.keyboard.press(key)
        cube.expect_front_face(face)

    x, y = middle(cube.cell("Fd2").locator(".reach"))
    cube.page.mouse.move(x, y)
    cube.page.mouse.down()
    cube.page.mouse.move(x - 160, y, steps=8)
    cube.page.mouse.up()
    cube.expect_front_face("R")
    cube.play("Rd2")
    assert cube.taken() == {"Rd2": "1"}


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_opponents_step_is_brought_into_view(visit, motion):
    tab = visit(reduced_motion=motion)
    tab.load(morris_after("Fd2 Bb2 Fc5 Bd2"), "computer")
    tab.play("Fe3")
    expect(tab.cell("Bf2")).to_have_attribute("data-owner", "2")
    tab.expect_front_face("B")
    expect(tab.cell("Bf2")).not_to_have_class(HIDDEN)


def test_the_unfolded_view_shows_a_shared_node_on_each_of_its_faces(cube):
    cube.check_accessibility()
    cube.press("Unfold")
    expect(cube[".net svg"]).to_have_count(6)
    cube.play("Fg7 Bd2")
    expect(cube["[data-cell=Fg7][data-owner='1']"]).to_have_count(3)
    boxes = [face.bounding_box() for face in cube[".net svg"].all()]
    assert len({(box["x"], box["y"]) for box in boxes}) == 6
    cube.check_accessibility()
    cube.page.reload()
    cube.press("Unfold")
    cube.expect_front_face("B")


def test_a_squares_message_counts_the_captures_until_they_are_made(tab):
    game, moves = morris_sample("two squares at once")
    tab.load(game)
    tab.play(moves[:1])
    tab.expect_text("#celebration", "Well done, Gold! You closed a square, and have 4 pieces")
    expect(tab.fact(1, "captures")).to_have_text("4")
    expect(tab[".capturable"]).to_have_count(6)
    tab.play(moves[1:2])
    tab.page.reload()
    tab.expect_text("#celebration", "have 3 pieces to take")
    tab.play(moves[2:4])
    tab.expect_text("#celebration", "have 1 piece to take")
    tab.play(moves[4:])
    expect(tab["#celebration"]).to_be_hidden()
    tab.press("Undo")
    tab.expect_taken(len(game.state().pieces))
    assert tab.stored("morris.shared")["spec"]["moves"] == []


def test_a_squares_message_promises_no_more_pieces_than_there_are(tab):
    game, moves = morris_sample("a square is owed only what the enemy has")
    tab.load(game)
    tab.play(moves[:1])
    tab.expect_text("#celebration", "have 2 pieces to take")


def test_a_squares_message_goes_when_the_game_ends(tab):
    game, moves = morris_sample("the game ends in the middle of four captures")
    tab.load(game)
    tab.play(moves[:2])
    tab.expect_text("#celebration", "You closed a square")
    tab.play(moves[2:])
    tab.expect_status("wins")
    expect(tab["#celebration"]).to_be_hidden()


def test_a_ko_has_its_own_message(tab):
    game, moves = morris_sample("KO while placing")
    tab.load(game)
    tab.play(moves)
    tab.expect_text("#celebration", "KO! Gold")
    tab.press("Review the game")
    tab["#review-step"].fill("0")
    tab.expect_taken(len(game.state().pieces))
    expect(tab["#celebration"]).to_be_hidden()


def test_a_selected_piece_marks_its_targets(tab):
    tab.load(Morris(board="classic", position="11..1.........22.22..... 1 0 0 0 0"))
    expect(tab.fact(1, "fly")).to_have_text("yes")
    expect(tab.fact(2, "fly")).to_have_text("no")
    tab.play("b4-g7")
    expect(tab[".target"]).to_have_count(0)
    tab.click("d7")
    expect(tab[".target"]).to_have_count(2)
    expect(tab.cell("d6")).to_have_attribute("aria-label", "d6, free, can be played")
    tab.press("Hint")
    expect(tab["#hint-text"]).to_contain_text(re.compile(r"Try \w\d-\w\d\. \w"))


def test_a_hint_tells_a_known_outcome(tab):
    tab.load(Morris(board="classic", position="11........1....2.2.2.... 1 0 0 0 0"))
    tab.press("Hint")
    expect(tab["#hint-text"]).to_contain_text("With perfect play you win.")


def test_a_double_click_on_a_capture_is_not_also_the_other_players_move(tab):
    tab.load(morris_after("a1 b2 a4 d2 a7", board="classic"))
    tab.cell("b2").dblclick(delay=150)
    tab.expect_status("Coral to move")
    tab.play("g7")
    assert tab.stored("morris.shared")["spec"]["moves"][-2:] == ["xb2", "g7"]


def test_a_click_on_a_slanted_face_chooses_the_node_under_it(cube):
    cube.press("U: top face")
    for count, node in enumerate(["Fd6", "Fd2", "Fe3"], 1):
        cube.page.mouse.click(*middle(cube.cell(node).locator(".reach")))
        cube.expect_taken(count)
        assert node in cube.taken()
