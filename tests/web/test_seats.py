"""Who has a seat, who only watches, and the ways back to a room."""

import re

import pytest
from playwright.sync_api import expect

from kmclient import Clock, Link

pytestmark = pytest.mark.full


def expect_enabled(tab, names):
    expect(tab["#controls button[aria-disabled=false]:visible"]).to_have_text(names)


def test_a_spectator_is_told_so(pair, visit):
    host, _ = pair
    watcher = visit(host["#watch-link"].input_value())
    watcher.expect_in_each_language("#status", "You are watching. Gold to move.", "Ogl", "Priv")
    expect(watcher["#notices .note:visible"]).to_have_count(0)
    watcher.cell("a1-b1").click(force=True)
    watcher.expect_text("#refusal", "You are watching")
    watcher.check_accessibility()
    watcher.press("Play a game of your own")
    expect(watcher["#lobby"]).to_be_visible()


def test_cleared_site_data_is_named_as_the_likely_cause(pair):
    _, guest = pair
    guest.page.evaluate("localStorage.clear()")
    guest.page.reload()
    guest.expect_status("You are watching. Nobody is at Coral's seat.")
    guest.expect_text("#watching", "If that seat was yours, site data was cleared")
    expect_enabled(guest, ["Play a game of your own"])


def test_a_link_that_lost_its_invite_says_so_and_the_whole_one_seats(tab, visit):
    invite = tab.host_a_room()
    guest = visit(invite.partition("&")[0])
    guest.expect_status("You are watching. One seat is still free.")
    guest.expect_text("#watching", "Ask the host for the whole invite link")
    guest.network_may_fail = True
    guest.page.goto(invite[:-3])
    guest.expect_text("#overlay", "This invite is not valid")
    guest.page.goto(invite)
    expect(guest[".card[data-owner='2'] h2"]).to_have_text("Coral you")


def test_a_replaced_tab_cannot_act(pair, visit):
    host, guest = pair
    host.play("a1-b1")
    guest.press("Offer a draw")
    host.press("Resign")
    second = visit(host.page.url, beside=host)
    second.expect_text("#request", "Coral offers a draw")
    host.expect_text("#overlay", "open in another tab")
    host.confirm()
    expect(host["#refusal"]).to_be_visible()
    expect_enabled(host, [])
    expect(host["#request"]).to_be_hidden()
    second.press("Decline")
    guest.play("a2-b2")


def test_your_rooms_lead_back_to_each_seat(tab, client):
    first = tab.host_a_room(rows=2, cols=3)
    tab.press("New room")
    tab.expect_text("#question", "“Your rooms” in the lobby leads back")
    tab.choose_options(rows=5, cols=5)
    expect(tab["[data-cell]"]).to_have_count(60)
    second = tab["#invite-link"].input_value()
    for board, invite in {"2\u00d73": first, "5\u00d75": second}.items():
        tab.press("Lobby")
        tab["#rooms li"].filter(has_text=board).get_by_role("button", name="Return").click()
        expect(tab["#invite-link"]).to_have_value(invite)


def test_a_room_that_has_gone_can_be_removed_from_the_list(tab, client):
    link = Link.parse(tab.host_a_room())
    tab.press("Computer")
    token = tab.stored(f"seat.{client.url}.{link.room_id}")["token"]
    client.join(link.room_id, token=token).cancel()
    tab.network_may_fail = True
    tab.press("Online")
    tab["#overlay-lobby"].click()
    tab.expect_text("#rooms", "This room has expired")
    tab.press("Remove", "Your rooms")
    tab.expect_text("#no-rooms", "no seat in any room")


def test_a_lone_host_resets_or_closes_the_room(tab, client):
    link = Link.parse(tab.host_a_room())
    expect_enabled(tab, ["Reset"])
    version = client.room(link.room_id).version
    tab.press("Reset")
    tab.wait_for(lambda: client.room(link.room_id).version > version)
    expect(tab["#failure"]).to_be_hidden()
    tab.press("Close room")
    tab.confirm()
    tab.press("Your rooms")
    tab.expect_text("#no-rooms", "no seat in any room")


def test_buttons_that_could_only_fail_are_disabled(pair):
    host, guest = pair
    expect_enabled(host, ["Offer a draw", "Pause", "Resign", "Rematch"])
    host.play("a1-b1")
    expect_enabled(host, ["Undo", "Offer a draw", "Pause", "Resign", "Rematch"])
    expect_enabled(guest, ["Offer a draw", "Pause", "Resign", "Rematch"])
    host.press("Undo")
    for tab in pair:
        expect_enabled(tab, ["Pause", "Resign"])
    host.press("Resign")
    host.confirm()
    for tab in pair:
        expect_enabled(tab, ["Rematch"])


@pytest.mark.parametrize(
    ("button", "report"),
    [
        ("Undo", "Coral declined to take back your move."),
        ("Offer a draw", "Coral declined the draw."),
        ("Rematch", "Coral declined the rematch."),
    ],
)
def test_a_declined_request_is_reported(pair, button, report):
    host, guest = pair
    host.play("a1-b1")
    host.press(button)
    guest.press("Decline")
    host.expect_text("#report", report)
    expect(guest["#report"]).to_be_hidden()
    guest.play("a2-b2")
    expect(host["#report"]).to_be_hidden()


def test_a_request_that_lapses_or_is_withdrawn_is_reported(pair):
    host, guest = pair
    host.play("a1-b1")
    host.press("Undo")
    expect(guest["#request"]).to_be_visible()
    guest.play("a2-b2")
    host.expect_text("#report", "Coral played on")
    guest.press("Rematch")
    expect(host["#request"]).to_be_visible()
    guest.press("Withdraw")
    host.expect_text("#report", "Coral withdrew the request.")


def test_leaving_a_timed_game_asks_first(visit, client):
    host = client.create_room("dots", clock=Clock(3600))
    tab = visit(str(Link(client.url, host.room.id, host.invite)))
    tab.expect_status("Gold to move")
    tab.press("Computer")
    tab.expect_text("#question", "your clock runs on")
    tab.press("Cancel")
    host.move("a1-b1")
    tab.play("a2-b2")


def test_a_move_that_withdraws_the_movers_own_offer_says_so(pair):
    host, _ = pair
    host.press("Offer a draw")
    host.expect_text("#request", "You offered a draw")
    host.play("a1-b1")
    host.expect_text("#report", "Your move withdrew your request.")


def test_an_error_hides_no_request_and_goes_with_the_next_step(pair):
    host, guest = pair
    host.network_may_fail = True
    host.upload(b"a1-b1 a1-b1")
    host.expect_text("#failure", "Step 2")
    guest.press("Offer a draw")
    host.expect_text("#request", "Coral offers a draw")
    expect(host["#failure"]).to_be_visible()
    host.play("a1-b1")
    expect(host["#failure"]).to_be_hidden()


def test_a_reloaded_tab_keeps_to_its_own_game(tab, visit):
    tab.press("Moara 3D", "Two players")
    tab.expect_status("Gold to move")
    lobby = visit(beside=tab)
    lobby.press("Dots and boxes", "Online")
    seated = visit(beside=tab)
    seated.press("Create a room")
    seated.choose_options()
    seated.expect_status("Waiting for an opponent")
    for each in (tab, lobby):
        each.page.reload()
    tab.expect_status("Gold to move. Place")
    expect(lobby["#lobby"]).to_be_visible()
    expect(seated["#overlay"]).to_be_hidden()


def test_your_rooms_say_when_each_was_entered_and_whose_turn_it_is(pair):
    host, _ = pair
    host.play("a1-b1")
    host.press("Lobby")
    host.expect_text("#rooms li", re.compile(r"Coral · \w+ \d+\D+\d+:\d\d.*Coral to move"))
