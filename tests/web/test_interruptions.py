"""Slow replies, failed requests and hasty clicks."""

import pytest
from playwright.sync_api import expect


def let_go(tab, held):
    """Release late replies, and give the page longer than it would take to act on one."""
    for route in held:
        route.continue_()
    tab.page.wait_for_timeout(800)


@pytest.mark.parametrize("presses", [["Undo"], ["New game", "Start"], ["Two players"]])
def test_a_late_reply_of_the_computer_is_dropped(tab, presses):
    held = tab.hold("ai/move")
    tab.play("a1-b1")
    tab.wait_for(lambda: held)
    tab.press(*presses)
    tab.expect_status("Draw an edge")
    let_go(tab, held)
    assert tab.taken() == {}


def test_a_late_hint_is_dropped(tab):
    held = tab.hold("ai/hint")
    tab.press("Two players", "Hint")
    tab.play("a1-b1")
    let_go(tab, held)
    expect(tab["#hint-text"]).to_be_hidden()


def test_a_step_is_pending_at_once_and_the_next_is_refused_until_it_is_confirmed(tab):
    tab.press("Two players")
    tab.expect_status("Gold to move")
    held = tab.hold("state")
    tab.cell("a1-b1").dblclick()
    expect(tab[".pending"]).to_have_attribute("data-cell", "a1-b1")
    tab.expect_status("the connection is slow")
    tab.cell("a2-b2").click(force=True)
    tab.expect_text("#refusal", "the last step is still on its way")
    let_go(tab, held)
    tab.expect_status("Coral to move")
    assert tab.taken() == {"a1-b1": "1"}
    expect(tab[".pending"]).to_have_count(0)


def test_a_step_in_a_room_is_pending_at_once(tab, visit):
    tab.press("Moara 3D")
    visit(tab.host_a_room())
    tab.expect_status("Your turn")
    held = tab.hold("rooms/*/move")
    tab.click("Fd2")
    expect(tab[".pending.arriving"]).to_have_attribute("data-cell", "Fd2")
    tab.cell("Fd6").click(force=True)
    tab.expect_text("#refusal", "still on its way")
    let_go(tab, held)
    tab.expect_status("Coral to move")
    tab.cell("Fd6").click(force=True)
    tab.expect_text("#refusal", "it is not your turn")
    assert tab.taken() == {"Fd2": "1"}


def test_a_reply_that_never_comes_does_not_freeze_the_board(pair):
    host, guest = pair
    host.page.route("**/move", lambda route: route.fetch(), times=1)
    host.play("a1-b1")
    guest.play("a2-b2")
    # Sooner than the page would give up on the reply.
    expect(host.cell("b1-c1")).to_have_attribute("aria-disabled", "false", timeout=10_000)
    host.play("b1-c1")
    expect(host["#failure"]).to_be_hidden()


def test_thinking_and_unreachable_are_said_only_while_they_are_true(tab):
    tab.network_may_fail = True
    for path in ("ai/move", "games"):
        tab.page.route(f"**/v1/{path}", lambda route: route.abort())
    tab.play("a1-b1")
    tab.expect_text("#failure", "can't be reached")
    expect(tab["#status"]).to_have_text("The computer has not answered.")
    tab.page.unroute_all()
    tab.expect_status("Your turn")
    expect(tab["#failure"]).to_be_hidden()


@pytest.mark.parametrize("path", ["state", "ai/move"])
def test_a_failed_request_says_so_and_can_be_retried(tab, path):
    tab.network_may_fail = True
    tab.hold("games")  # or the page would find the server again by itself
    tab.page.route(f"**/v1/{path}", lambda route: route.abort(), times=1)
    tab.click("a1-b1")
    expect(tab.page.get_by_role("alert")).to_contain_text("The server can't be reached.")
    tab.check_accessibility()
    tab.press("Try again")
    tab.expect_taken(2)
    expect(tab["#failure"]).to_be_hidden()


def test_a_busy_server_is_asked_again_a_few_times_before_the_player_is_told(tab):
    def refuse(times):
        busy = {"status": 503, "code": "overloaded", "detail": "busy", "retry_after": 0.05}
        tab.page.route(
            "**/ai/move", lambda route: route.fulfill(status=503, json=busy), times=times
        )

    tab.network_may_fail = True
    refuse(4)
    tab.click("a1-b1")
    expect(tab.page.get_by_role("alert")).to_contain_text("The server is busy.")
    refuse(3)
    tab.press("Try again")
    tab.expect_taken(2)


def test_a_save_outlasts_a_server_that_is_down(tab):
    tab.press("Two players")
    tab.play("a1-b1")
    tab.network_may_fail = True
    tab.hold("games")
    tab.page.route("**/v1/state", lambda route: route.fulfill(status=502, body="<html>"), times=1)
    tab.page.reload()
    tab.press("Try again")
    tab.expect_taken(1)


def test_a_double_click_on_a_button_over_the_board_plays_nothing(tab):
    tab.press("Two players", "Pause")
    tab["#overlay-action"].dblclick(delay=150)
    tab.play("a1-b1")
    assert tab.taken() == {"a1-b1": "1"}


@pytest.mark.parametrize(("button", "edges"), [("Pause", 2), ("Undo", 1)])
def test_pause_keeps_a_move_under_way_and_undo_takes_back_only_that(tab, button, edges):
    tab.press("Two players")
    tab.play("a1-b1")
    held = tab.hold("state")
    tab.click("a2-b2")
    tab.wait_for(lambda: held)
    tab.press(button)
    let_go(tab, held)
    assert len(tab.taken()) == edges


def test_the_keyboard_returns_to_the_board_after_a_pause(tab):
    tab.press("Pause")
    tab["#overlay-action"].press("Enter")
    expect(tab["[data-cell]:focus"]).to_have_count(1)


@pytest.mark.full
@pytest.mark.parametrize("is_online", [False, True])
def test_a_step_that_failed_stays_pending_until_it_gets_through(tab, visit, is_online):
    if is_online:
        visit(tab.host_a_room())
        tab.expect_status("Your turn")
    else:
        tab.press("Two players")
        tab.expect_status("Gold to move")
    tab.network_may_fail = True
    tab.page.route("**/v1/**", lambda route: route.abort())
    tab.click("a1-b1")
    tab.expect_status("The server has not confirmed the step.")
    tab.cell("a5-b5").click(force=True)
    tab.expect_text("#refusal", "still on its way")
    expect(tab[".pending"]).to_have_attribute("data-cell", "a1-b1")
    tab.page.unroute_all()
    tab.expect_status("Coral to move")
    assert tab.taken() == {"a1-b1": "1"}


@pytest.mark.full
@pytest.mark.parametrize("button", ["Undo", "Pause"])
def test_a_press_is_refused_while_an_undo_is_on_its_way(tab, button):
    tab.press("Two players")
    tab.play("a1-b1 a2-b2")
    held = tab.hold("state")
    tab.press("Undo")
    tab.wait_for(lambda: held)
    tab.button(button).click(force=True)
    tab.expect_text("#refusal", "the server has yet to answer")
    let_go(tab, held)
    tab.expect_status("Coral to move")
    assert tab.taken() == {"a1-b1": "1"}


@pytest.mark.full
def test_every_wait_for_the_server_is_told(tab):
    tab.press("Two players")
    tab.play("a1-b1 a2-b2")
    for path in ("state", "lobby/match"):
        tab.hold(path)
    tab.choose_turn("Gold drew a1-b1.")
    tab.expect_text("#slow", "the connection is slow")
    tab.expect_status("Step 2 of 2")  # which is still on the board
    tab.press("Back to the game")
    expect(tab["#slow"]).to_be_hidden()
    for wait in (lambda: tab.upload(b"a1-b1"), tab.page.reload):
        wait()
        expect(tab["#slow"]).to_be_visible()
    tab.press("Online")
    expect(tab["#slow"]).to_be_hidden()
    tab.press("Play a stranger")
    expect(tab["#slow"]).to_be_visible()
