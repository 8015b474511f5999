import re

import pytest
from playwright.sync_api import expect

from kmcore import Dots, Morris

BOARDS = {"dots": Dots, "classic": lambda: Morris(board="classic"), "cube": Morris, "net": Morris}
WAYS_BACK = {"Right": "Left", "Left": "Right", "Up": "Down", "Down": "Up"}
NAME_OF_FOCUS = """() => {
    const focused = document.activeElement;
    return focused.closest("#board-area") ? "board" : focused.id || focused.textContent;
}"""


@pytest.fixture(params=BOARDS)
def board(request, tab):
    tab.load(BOARDS[request.param]())
    if request.param == "net":
        tab.press("Unfold")
    return tab


def tab_stops(tab, count):
    stops = []
    for _ in range(count):
        tab.page.keyboard.press("Tab")
        stops.append(tab.page.evaluate(NAME_OF_FOCUS))
    return stops


def test_a_whole_game_against_the_computer_by_keyboard_alone(tab):
    keys = tab.page.keyboard
    assert tab_stops(tab, 13) == [
        *("Dots and boxes", "Moara 3D", "Two players", "Computer", "Online", "show-rules"),
        *("board", "notices", "tip-close", "undo", "hint", "pause", "new-game"),
    ]
    keys.press("Enter")
    expect(tab["select[name=rows]"]).to_be_focused()
    for key in ("2", "Tab", "2", "Tab", "Tab", "Tab", "Space"):
        keys.press(key)
    expect(tab["[data-cell]"]).to_have_count(12)
    tab.focus_on_board()
    while True:
        expect(tab["#status"]).to_contain_text(re.compile("Your turn|The score is"))
        if len(tab.taken()) == 12:
            break
        edge = tab["[data-cell][data-owner='']"].first.get_attribute("data-cell")
        tab.play([edge], tab.choose_by_keys)
    assert sum(int(tab.fact(player, "boxes").inner_text()) for player in (1, 2)) == 4


@pytest.mark.full
def test_the_board_is_one_tab_stop_and_it_works(board):
    board.button("Rules").focus()
    assert tab_stops(board, 2) == ["board", "notices"]
    board.page.keyboard.press("Shift+Tab")
    board.page.keyboard.press("Enter")
    expect(board["[data-cell]:focus"]).to_have_attribute("data-owner", "1")
    board.page.keyboard.press("Shift+Tab")
    expect(board.button("Rules")).to_be_focused()


@pytest.mark.full
def test_the_cursor_comes_back_the_way_that_it_went(board):
    board.focus_on_board()
    went = []
    for way in ["Right"] * 5 + ["Down"] * 3 + ["Left", "Down", "Down", "Left", "Up"]:
        before = board.page.evaluate_handle("document.activeElement")
        face = board[".cube [aria-pressed=true]"].all_inner_texts()
        board.page.keyboard.press(f"Arrow{way}")
        has_moved = before.evaluate("cell => cell !== document.activeElement")
        if has_moved or face != board[".cube [aria-pressed=true]"].all_inner_texts():
            went.append((way, before))
    assert len(went) >= 5
    for way, before in reversed(went):
        board.page.keyboard.press(f"Arrow{WAYS_BACK[way]}")
        assert before.evaluate("cell => cell === document.activeElement")


def test_the_arrows_go_round_the_cube_and_keep_the_focus_in_view(tab):
    tab.load(Morris())
    tab.focus_on_board()
    faces = []
    for _ in range(12):
        tab.page.keyboard.press("ArrowRight")
        expect(tab["[data-cell]:focus:not(.away)"]).to_have_count(1)
        faces.append(tab[".cube [aria-pressed=true]"].inner_text())
    assert "".join(dict.fromkeys(faces)) == "FRBL"
    tab.page.keyboard.press("u")
    tab.page.keyboard.press("Space")
    tab.expect_taken(1)
    assert next(iter(tab.taken())).startswith("U")


@pytest.mark.full
def test_the_move_list_is_one_tab_stop(tab):
    tab.import_file(b"a1-b1 a2-b2 a3-b3")
    expect(tab["#turns button"]).to_have_count(3)
    tab["#language"].focus()
    assert tab_stops(tab, 1) == ["Gold drew a3-b3."]
    tab.page.keyboard.press("ArrowUp")
    tab.page.keyboard.press("Enter")
    tab.expect_taken(2)
    expect(tab["#turns [tabindex='0']"]).to_have_text("Coral drew a2-b2.")
