import json

import httpx
from playwright.sync_api import expect

from tools.processes import Server


def test_a_game_through_a_reload_a_second_tab_and_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        host = visit(server.url)
        invite = host.host_a_room(rows=1, cols=2)
        assert "invite=" in invite.partition("#")[2]
        host.check_accessibility()
        guest = visit(invite)
        host.play("a1-b1")
        guest.play("b1-c1")
        expect(host["#hint"]).to_be_hidden()

        host.page.reload()
        host.play("a2-b2")

        second = visit(invite, beside=guest)
        expect(guest["#overlay"]).to_contain_text("open in another tab")
        second.play("b2-c2")

        for tab in (host, second):
            tab.network_may_fail = True
        server.kill()
        host.expect_status("Reconnecting")
        server.start()
        host.play("a1-a2")
        expect(guest["#overlay"]).to_contain_text("open in another tab")

        guest.press("Play here")
        expect(second["#overlay"]).to_contain_text("open in another tab")
        guest.play("b1-b2 c1-c2")
        host.expect_status("Coral wins")
        host.press("Review the game")
        expect(host["#plot polyline"]).to_be_visible()


def test_the_invite_link_is_copied_and_leads_the_host_back_to_the_seat(tab, visit):
    invite = tab.host_a_room()
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.press("Copy the invite link")
    expect(tab["[data-copy=invite-link]"]).to_have_text("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == invite
    again = visit(invite, beside=tab)
    again.expect_status("Waiting for an opponent")
    expect(again[".card h2"]).to_have_text(["Gold you", "Coral free seat"])


def test_an_absent_opponent_is_shown_and_waited_for(pair):
    host, guest = pair
    guest.press("Computer")
    host.expect_status("Coral is away")
    expect(host.cell("a1-b1")).to_have_attribute("aria-disabled", "true")
    guest.press("Online")
    host.play("a1-b1")
    guest.expect_taken(1)


def test_undo_and_rematch_need_consent(pair):
    host, guest = pair
    host.play("a1-b1")
    host.press("Undo")
    expect(guest["#request"]).to_contain_text("Gold asks to take back a move")
    expect(host.button("Accept")).to_be_hidden()
    guest.check_accessibility()
    guest.press("Decline")
    expect(host["#request"]).to_be_hidden()
    guest.play("a2-b2")
    guest.press("Undo")
    host.press("Accept")
    guest.expect_taken(1)
    guest.press("Rematch")
    host.press("Accept")
    host.confirm()
    guest.expect_taken(0)
    host.expect_status("Your turn")


def test_either_seat_pauses_and_resigning_asks_first(pair):
    host, guest = pair
    guest.press("Pause")
    expect(host["#overlay"]).to_contain_text("paused")
    host["#overlay-action"].click()
    host.press("Resign", "Cancel")
    host.play("a1-b1")
    host.press("Resign")
    host.confirm()
    guest.expect_status("Coral wins! Gold resigned.")
    assert '[Termination "resigned"]' in guest.exported()


def test_a_move_whose_reply_was_lost_is_not_made_twice(pair):
    host, guest = pair
    host.network_may_fail = True
    host.page.route("**/move", lambda route: (route.fetch(), route.abort()), times=1)
    host.play("a1-b1")
    guest.play("a2-b2")
    host.play("b1-c1")
    expect(host["#failure"]).to_be_hidden()


def test_a_full_room_says_so_and_can_be_watched(tab, visit):
    tab.press("Moara 3D")
    invite = tab.host_a_room(board="cube")
    visit(invite).expect_status("Gold to move")
    late = visit("about:blank")
    late.network_may_fail = True
    late.page.goto(invite)
    expect(late["#overlay"]).to_contain_text("This room is full")
    late.press("Watch the game")
    watcher = visit(tab["#watch-link"].input_value())
    tab.play("Bd2")
    for spectator in (late, watcher):
        spectator.expect_taken(1)
        spectator.expect_front_face("B")
        expect(spectator["[data-cell][aria-disabled=false]"]).to_have_count(0)
        expect(spectator["#resign"]).to_be_hidden()


def test_an_expired_room_says_so(visit, tmp_path):
    with Server(tmp_path, room_ttl=3) as server:
        tab = visit(server.url, network_may_fail=True)
        tab.press("Online", "Create a room", "Start")
        expect(tab["#overlay"]).to_contain_text("This room has expired")
        tab.page.reload()
        expect(tab["#overlay"]).to_contain_text("This room has expired")
        expect(tab.button("Create a room")).to_be_visible()


def test_a_seat_of_format_1_opens(visit, server):
    seat = httpx.post(f"{server.url}/v1/rooms", json={"game": "dots"}).json()
    room, secrets = seat["room"]["id"], {"token": seat["token"], "invite": seat["invite"]}
    items = {
        "kmcore.preferences": {"format": 1, "mode": "online"},
        f"kmcore.dots.online.{server.url}": {"format": 1, "id": room},
        f"kmcore.seat.{server.url}.{room}": {"format": 1, **secrets},
    }
    texts = {key: json.dumps(value) for key, value in items.items()}
    tab = visit(script=f"Object.assign(localStorage, {json.dumps(texts)})")
    expect(tab["#invite-link"]).to_have_value(f"{server.url}/#room={room}&invite={seat['invite']}")


def test_a_resignation_is_not_carried_into_the_next_round(pair):
    host, guest = pair
    host.play("a1-b1")
    host.press("Rematch", "Resign")
    guest.press("Accept")
    guest.confirm()
    host.expect_taken(0)
    host.confirm()
    host.expect_text("#refusal", "the game had moved on")
    host.play("b1-c1")
    guest.expect_status("Your turn")


def test_watching_another_room_keeps_the_way_back_to_ones_own(tab, visit, server):
    invite = tab.host_a_room()
    other = httpx.post(f"{server.url}/v1/rooms", json={"game": "dots"}).json()["room"]["id"]
    tab.page.goto(f"{server.url}/#room={other}")
    expect(tab["#watch-link"]).to_have_value(f"{server.url}/#room={other}")
    tab.press("Computer", "Online")
    expect(tab["#invite-link"]).to_have_value(invite)
