"""The options that the first release does not know, in rooms."""

import json

from tests.server.calls import ok, refused
from tests.server.matches import get_record, match, step


def test_the_default_opening_is_left_out_of_rooms_replies_and_records(site):
    host, _ = site.pair(options={"rows": 2, "opening": "empty"})
    assert json.loads(site.stored(host.id))["options"] == {"rows": 2, "cols": 4}
    assert host.look()["state"]["options"] == {"rows": 2, "cols": 4}
    assert "Opening" not in ok(get_record(host))["record"]


def test_the_largest_board_is_played_to_its_end_from_an_opening(site):
    options = {"rows": 7, "cols": 7, "opening": "icelandic"}
    host, guest = site.pair(options=options)
    for _ in range(112 - 14):
        state = step(host, guest)["state"]
    assert (state["options"], sum(state["scores"])) == (options, 49)
    record = ok(get_record(host))["record"]
    replayed = ok(site.http.post(f"{host.server.url}/v1/state", json={"record": record}))
    assert replayed == state | {"tags": {"Date": replayed["tags"]["Date"], "Round": "1"}}


def test_an_opening_that_would_close_a_box_is_refused(site):
    reply = site.post_room(options={"rows": 1, "cols": 1, "opening": "swedish"})
    assert refused(reply, 422, "invalid_request")["field"] == "options.opening"


def test_players_are_matched_by_their_opening(site, wish):
    empty, swedish = (wish | {"options": {"opening": name}} for name in ("empty", "swedish"))
    hosts = [match(site, each).id for each in (swedish, empty)]
    assert [match(site, each).id for each in (swedish, wish)] == hosts
