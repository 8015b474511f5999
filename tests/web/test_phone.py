"""Small screens: everything fits, nothing moves under a finger, and a finger draws edges."""

import pytest
from playwright.sync_api import expect

from kmclient import Clock, Link
from kmcore import Dots, Morris
from tests.web.games import dots_after, morris_sample, played_out
from tests.web.tab import PHONES, middle

pytestmark = pytest.mark.full

OVERFLOWING = """() => [...document.querySelectorAll("html, header, #bar, #cards, #status-area")]
    .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map((e) => e.id || e.tagName)"""
RINGS_OUTSIDE_THE_BOARD = """() => {
    const board = document.querySelector("#board").getBoundingClientRect();
    const isOutside = ({ top, left, bottom, right }) =>
        top < board.top || left < board.left || bottom > board.bottom || right > board.right;
    return [...document.querySelectorAll(".node:not(.away) .halo")]
        .filter((ring) => isOutside(ring.getBoundingClientRect()))
        .map((ring) => ring.parentNode.dataset.cell);
}"""


@pytest.fixture(params=PHONES)
def screen(request):
    return PHONES[request.param]


@pytest.fixture
def phone(visit, screen):
    tab = visit(**screen)
    tab.load(Dots())
    return tab


def expect_one_screen(tab):
    parts = "#board, #status, [data-fact=time] dd, #bar button:visible, header button:visible"
    for part in tab[parts].all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert tab.page.evaluate(OVERFLOWING) == []


def overlap(one, other):
    one, other = one.bounding_box(), other.bounding_box()
    return all(
        one[at] < other[at] + other[size] and other[at] < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


def dot(tab, name):
    return middle(tab[f"[data-dot={name}]"])


@pytest.mark.parametrize("language", ["en", "pl", "ro"])
def test_play_fits_one_screen(visit, client, screen, language):
    tab = visit(locale=language, **screen)
    for game in (Dots(rows=7, cols=7), Morris(), Morris(board="classic")):
        tab.load(game, "computer")
        expect(tab["[data-cell]"]).to_have_count(len(game.legal_moves))
        expect_one_screen(tab)
        assert tab["#board"].bounding_box()["height"] > 320
    host = client.create_room("morris", clock=Clock(3600, 5), name="W" * 30)
    tab.page.goto(str(Link(client.url, host.room.id, host.invite)))
    expect(tab["#resign"]).to_be_enabled()
    expect_one_screen(tab)
    tab.check_accessibility()


@pytest.mark.parametrize("language", ["en", "pl", "ro"])
def test_a_review_fits_one_screen(visit, screen, language):
    tab = visit(locale=language, **screen)
    tab.load(played_out(Dots(rows=2, cols=2), ("easy", "hard")))
    tab["#start-review"].click()
    expect(tab["#review-deciding"]).to_be_visible()
    expect_one_screen(tab)
    expect(tab["#better-line"]).to_be_in_viewport(ratio=0.99)


def test_every_dialog_closes_without_scrolling(phone):
    phone.load(played_out(Dots()), "computer")
    ways_in = [["Moves"], ["Menu"], ["Rules"], ["New game"], ["Level: Medium"]]
    for presses in [*ways_in, ["Online", "Create a room"]]:
        phone.press_anywhere(*presses)
        closer = phone["dialog[open]"].get_by_role("button").filter(has_text="Close")
        closer = closer.or_(phone["dialog[open] #confirm-no"])
        expect(closer).to_be_in_viewport(ratio=1)
        phone.check_accessibility()
        closer.click()
        expect(phone["dialog[open]"]).to_have_count(0)


def test_no_message_moves_or_covers_the_board(phone):
    def places():
        return [phone[part].bounding_box() for part in ("#board", "#bar")]

    before = places()
    phone.press("Hint")
    phone.expect_text("#hint-text", "Try")
    assert places() == before
    phone.network_may_fail = True
    phone.upload(b"a1-b1 a1-b1")
    phone.expect_text("#failure", "Step 2")
    assert places() == before
    game, moves = morris_sample("two squares at once")
    game.play(moves[:1])
    phone.load(game)
    phone.expect_text("#celebration", "square")
    assert places() == before
    assert not any(overlap(phone["#celebration"], phone[part]) for part in ("#board", "header"))


def test_a_double_tap_after_a_hint_draws_one_edge(phone):
    phone.press("Hint")
    phone.expect_text("#hint-text", "Try")
    place = middle(phone.cell("b3-c3").locator(".reach"))
    phone.tap(*place)
    phone.page.touchscreen.tap(*place)
    phone.expect_status("Coral to move")
    phone.tap(*middle(phone.cell("a1-b1").locator(".reach")))
    phone.expect_status("Gold to move")
    assert phone.taken() == {"b3-c3": "1", "a1-b1": "2"}


def test_accept_appears_clear_of_the_controls_and_says_what_a_rematch_loses(visit, client, screen):
    host = client.create_room("morris", seat=2)
    tab = visit(str(Link(client.url, host.room.id, host.invite)), **screen)
    tab.play("Fd2")
    before = tab.face_button("F").bounding_box()
    host.rematch()
    tab.expect_text("#request", "This game would end with no result")
    assert tab.face_button("F").bounding_box() == before
    assert not any(overlap(tab["#request"], tab[part]) for part in ("#board", "#bar"))
    tab.press("Accept")
    tab.expect_text("#question", "This game ends unfinished")
    tab.press("Cancel")
    assert client.room(host.room.id).state.moves == ["Fd2"]


def test_a_tap_on_each_of_two_dots_draws_their_edge(phone):
    phone.tap(*dot(phone, "b2"))
    expect(phone[".dot.selected"]).to_have_attribute("data-dot", "b2")
    expect(phone[".dot.target"]).to_have_count(4)
    phone.tap(*dot(phone, "c2"))
    phone.expect_status("Coral to move")
    assert phone.taken() == {"b2-c2": "1"}


def test_a_tap_in_a_box_or_on_dots_that_no_edge_joins_draws_nothing(phone):
    (left, top), (right, bottom) = dot(phone, "b3"), dot(phone, "c2")
    for place in [((left + right) / 2, (top + bottom) / 2), (left, top), (right, bottom)]:
        phone.tap(*place)
    phone.tap(*middle(phone.cell("a5-b5").locator(".reach")))
    phone.expect_status("Coral to move")
    assert phone.taken() == {"a5-b5": "1"}


def test_a_drag_from_dot_to_dot_draws_their_edge(phone):
    screen = phone.page.context.new_cdp_session(phone.page)

    def drag(*dots):
        for index, (x, y) in enumerate(dot(phone, name) for name in dots):
            kind = "touchMove" if index else "touchStart"
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    drag("a1", "b2")
    drag("d4", "d5", "d4")
    drag("c3", "c2")
    phone.expect_status("Coral to move")
    assert phone.taken() == {"c2-c3": "1"}


def test_a_mouse_drags_an_edge_too(tab):
    tab.load(dots_after("a1-b1"))
    tab.page.mouse.move(*dot(tab, "c3"))
    tab.page.mouse.down()
    tab.page.mouse.move(*dot(tab, "d3"), steps=5)
    expect(tab[".aimed"]).to_have_attribute("data-cell", "c3-d3")
    tab.page.mouse.up()
    tab.expect_status("Gold to move")
    assert tab.taken() == {"a1-b1": "1", "c3-d3": "2"}


def test_the_unfolded_cube_enlarges_the_face_that_is_tapped(phone):
    phone.load(Morris())
    phone.press_anywhere("Unfold")
    phone.tap(*middle(phone.cell("Bd2").locator(".reach")))
    expect(phone[".net .front"]).to_have_attribute("data-face", "B")
    phone.tap(*middle(phone.cell("Bd6").locator(".reach")))
    phone.expect_status("Coral to move")
    assert phone.taken() == {"Bd6": "1"}


def test_an_opponents_action_moves_no_button(visit, client, screen):
    host = client.create_room("dots", name="Anna")
    tab = visit(str(Link(client.url, host.room.id, host.invite)), **screen)
    tab.expect_text(".card[data-owner='1'] small", "Gold")  # as the sentences call her
    host.move("a1-b1")
    tab.play("a2-b2")
    tab.press("Moves")
    line = tab["#turns button"].first
    before = line.bounding_box()
    host.move("a3-b3")
    expect(tab["#turns button"]).to_have_count(3)
    assert line.bounding_box() == before
    tab.press("Close")

    host.resign()
    review = tab.button("Review the game")
    review.wait_for()
    before = review.bounding_box()
    host.rematch()
    expect(tab.button("Accept")).to_be_in_viewport(ratio=0.99)
    assert review.bounding_box() == before


def test_no_ring_of_the_cube_is_cut_off(phone):
    phone.load(Morris())
    for face in "FUD":
        phone.turn_to(face)
        phone.expect_front_face(face)
        assert phone.page.evaluate(RINGS_OUTSIDE_THE_BOARD) == []
