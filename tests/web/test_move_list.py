"""The last turn in words, the move list, and looking back through it."""

import pytest
from playwright.sync_api import expect

from kmcore import Morris
from tests.web.games import dots_after, morris_after
from tests.web.tab import PHONES

pytestmark = pytest.mark.full

MILL = "Fb2 Bb2 Fe4 Bd2 Fc5 Bf2 xFb2"


def test_the_last_turn_is_in_words_in_each_language(tab):
    tab.load(morris_after(MILL))
    words = "Coral closed a mill at Bf2 and took Fb2."
    tab.expect_in_each_language("#last-turn", words, "młynek na Bf2", "moară la Bf2")
    expect(tab["#turns button"]).to_have_count(6)
    expect(tab["#turns button"].last).to_have_text(words)


def test_a_run_of_boxes_is_one_turn(tab):
    tab.load(dots_after("a1-b1 a2-b2 b1-c1 b2-c2 a1-a2", rows=1, cols=3))
    tab.play("b1-b2 c1-c2 c1-d1")
    tab.expect_text("#last-turn", "Coral took 2 boxes, then drew c1-d1.")
    expect(tab[".recent"]).to_have_count(3)
    played = tab["#turns button"].all_inner_texts()
    tab.page.reload()
    expect(tab["#turns button"]).to_have_text(played)
    tab.press("Undo")
    expect(tab["#turns button"].last).not_to_contain_text("c1-d1")


def test_a_slide_says_where_it_came_from(tab):
    tab.load(Morris(board="classic", position="11..1.........22.22..... 1 0 0 0 0"))
    tab.play("b4-g7")
    tab.expect_text("#last-turn", "Gold moved from b4 to g7.")


def test_choosing_a_turn_shows_it_and_leaves_the_game_as_it_is(tab):
    tab.load(morris_after(MILL))
    tab.turn_to("F")
    tab.choose_turn("Coral placed a piece at Bb2.")
    tab.expect_taken(2)
    tab.expect_front_face("B")
    tab.expect_status("Step 2 of 7.")
    tab.check_accessibility()
    tab.cell("Bd6").click(force=True)
    tab.expect_text("#refusal", "You are looking back")
    tab.press("Back to the game")
    tab.expect_taken(5)
    assert tab.stored("morris.shared")["spec"]["moves"] == MILL.split()


@pytest.mark.parametrize("phone", PHONES)
def test_on_a_phone_the_list_is_one_tap_away(visit, phone):
    tab = visit(**PHONES[phone])
    tab.load(morris_after(MILL))
    expect(tab["#last-turn"]).to_be_in_viewport(ratio=1)
    tab.press("Moves")
    tab.choose_turn("Gold placed a piece at Fe4.")
    expect(tab["#moves-drawer"]).to_be_hidden()
    tab.expect_taken(3)


def test_a_room_plays_on_while_a_seat_looks_back(pair):
    host, guest = pair
    host.play("a1-b1")
    guest.play("a2-b2")
    guest.choose_turn("Gold drew a1-b1.")
    guest.expect_taken(1)
    host.play("b1-c1")
    guest.expect_status("Step 1 of 3. Your turn.")
    guest.press("Back to the game")
    guest.play("b2-c2")
