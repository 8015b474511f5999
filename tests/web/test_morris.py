import re

import pytest
from playwright.sync_api import expect

from kmcore import Morris
from tests.samples import read_lines

GAMES = read_lines("morris-games.jsonl")
HIDDEN = re.compile(r"\baway\b")


def sample(about):
    (row,) = [row for row in GAMES if row.get("about", "").startswith(about)]
    return Morris(**row["options"], position=row["position"]), row["moves"]


def whole_game(board):
    """A short game from the empty board, and its winner's name."""
    game = Morris(board=board)
    while game.turn:
        level = "hard" if game.turn == 1 else "easy"
        game.push(game.best_move(level, seed=len(game.moves), nodes=5000, time_ms=60_000).move)
    return game.moves, {1: "Gold", 2: "Coral"}[game.result.winner]


def front_face(tab):
    return tab[".cube [aria-pressed=true]"]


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
    cube.tab_to(cube["[data-cell]"])
    cube.play(moves[:6], cube.choose_by_keys)
    cube.check_accessibility()
    cube.play(moves[6:])
    cube.expect_status(f"{winner} wins!")


def test_the_cube_turns_by_button_key_and_drag(cube):
    expect(cube.cell("Bd2")).to_have_class(HIDDEN)
    cube.press("B: back face")
    expect(cube.cell("Bd2")).not_to_have_class(HIDDEN)
    expect(cube.cell("Fd2")).to_have_class(HIDDEN)
    for key, face in [("Shift+ArrowLeft", "R"), ("Shift+ArrowUp", "U"), ("d", "D"), ("f", "F")]:
        cube.page.keyboard.press(key)
        expect(front_face(cube)).to_have_text(face)

    start = cube.cell("Fd2").bounding_box()
    x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
    cube.page.mouse.move(x, y)
    cube.page.mouse.down()
    cube.page.mouse.move(x - 160, y, steps=8)
    cube.page.mouse.up()
    expect(front_face(cube)).to_have_text("R")
    cube.play("Rd2")
    assert cube.taken() == {"Rd2": "1"}


def test_the_arrows_go_round_the_cube_and_keep_the_focus_in_view(cube):
    cube.tab_to(cube["[data-cell]"])
    faces = []
    for _ in range(12):
        cube.page.keyboard.press("ArrowRight")
        expect(cube.cell(cube.focused())).not_to_have_class(HIDDEN)
        faces.append(front_face(cube).inner_text())
    assert "".join(dict.fromkeys(faces)) == "FRBL"
    cube.page.keyboard.press("u")
    cube.page.keyboard.press("Space")
    cube.expect_taken(1)
    assert next(iter(cube.taken())).startswith("U")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_opponents_step_is_brought_into_view(visit, motion):
    tab = visit(reduced_motion=motion)
    game = Morris()
    game.play("Fd2 Bb2 Fc5 Bd2")
    tab.load(game, "Computer")
    tab.press("F: front face")
    tab.play("Fe3")
    expect(tab.cell("Bf2")).to_have_attribute("data-owner", "2")
    expect(front_face(tab)).to_have_text("B")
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
    cube.press("Show the cube")
    expect(front_face(cube)).to_have_text("B")


def test_a_square_is_celebrated_and_its_captures_are_marked(tab):
    game, moves = sample("two squares at once")
    tab.load(game)
    tab.play(moves[:1])
    expect(tab["#celebration"]).to_contain_text("Well done, Gold! You closed a square")
    expect(tab["#celebration"]).to_contain_text("four pieces")
    expect(tab.fact(1, "captures")).to_have_text("4")
    expect(tab[".capturable"]).to_have_count(6)
    tab.play(moves[1:4])
    expect(tab["#celebration"]).to_be_visible()
    tab.play(moves[4:])
    expect(tab["#celebration"]).to_be_hidden()
    tab.press("Undo")
    tab.expect_taken(len(game.state().pieces))
    assert tab.stored("morris.shared")["spec"]["moves"] == []


def test_a_ko_has_its_own_message(tab):
    game, moves = sample("KO while placing")
    tab.load(game)
    tab.play(moves)
    expect(tab["#celebration"]).to_contain_text("KO! Gold")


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
    game = Morris(board="classic")
    game.play("a1 b2 a4 d2 a7")
    tab.load(game)
    tab.cell("b2").dblclick(delay=150)
    tab.expect_status("Coral to move")
    tab.play("g7")
    assert tab.stored("morris.shared")["spec"]["moves"][-2:] == ["xb2", "g7"]


def test_a_click_on_a_slanted_face_chooses_the_node_under_it(cube):
    cube.press("U: top face")
    for count, node in enumerate(["Fd6", "Fd2", "Fe3"], 1):
        box = cube.cell(node).locator(".reach").bounding_box()
        cube.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        cube.expect_taken(count)
        assert node in cube.taken()
