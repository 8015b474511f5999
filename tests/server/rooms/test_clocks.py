"""Clocks on real servers. Long times pass by editing the stored room."""

import pytest

from tests.server.calls import refused
from tests.server.matches import (
    CLOCK,
    TO_A_SECOND_STEP,
    agree,
    edit,
    ending,
    let_pass,
    ms,
    step,
    time_left,
    under_way,
)
from tests.server.sites import clocks, connected, play, site_with
from tests.server.stores.redis.test_replication import frozen
from tests.server.streams import WebSocket

WHOLE = CLOCK["initial_s"] * 1000
INCREMENT = CLOCK["increment_s"] * 1000


def granted(room):
    """All the time that each seat has been given, spent or not."""
    return [left + spent for left, spent in zip(time_left(room), clocks(room), strict=True)]


def test_an_untimed_room_has_none_of_it(site):
    host, _ = site.pair()
    let_pass(host, 10**6)
    room = host.look()
    assert (room["clock"], room["public"], room["metadata"]) == (None, False, None)
    assert (room["status"], room["series"], time_left(room)) == ("playing", [0, 0, 0], [None, None])
    assert [seat["name"] for seat in room["seats"]] == [None, None]


def test_the_movers_clock_runs_from_the_join_with_nobody_connected(site, game):
    host = site.create(**game, clock=CLOCK, require_presence=True)
    let_pass(host, 1000)
    room = host.spectator().look()
    assert (room["clock"], room["require_presence"]) == (CLOCK, False)
    assert (room["status"], time_left(room)) == ("waiting", [WHOLE, WHOLE])
    joined = host.spectator().elsewhere().do("join", invite=host.invite)["room"]
    let_pass(host, 40)
    room = host.spectator().look()
    assert connected(room) == [False, False]
    since_join = ms(room["now"]) - ms(joined["now"]) + 40_000
    assert time_left(room) == [time_left(joined)[0] - since_join, WHOLE]
    moved = host.do("move", move=room["state"]["legal"][0])
    assert (moved["version"], connected(moved)) == (1, [True, False])


def test_the_increment_comes_once_a_turn(site, game):
    host, guest = site.pair(**game, clock=CLOCK)
    *before, earning = TO_A_SECOND_STEP[game["game"]]
    room = play(host, guest, before)
    mover, turns = room["state"]["turn"], [(len(before) + 1) // 2, len(before) // 2]
    assert granted(room) == [WHOLE + INCREMENT * count for count in turns]
    within = play(host, guest, [earning])
    assert (within["state"]["turn"], granted(within)) == (mover, granted(room))
    turns[mover - 1] += 1
    assert granted(step(host, guest)) == [WHOLE + INCREMENT * count for count in turns]


def test_at_zero_every_read_says_that_the_other_player_has_won(site, game):
    host, guest = under_way(site, **game)
    let_pass(host, 280)
    assert ending(guest.look()) is None
    let_pass(host, 30)
    for reader in (guest.spectator(), host.spectator(), host, guest):
        room = reader.look()
        assert (ending(room), room["series"]) == ((2, "timeout"), [0, 1, 0])
        assert (time_left(room)[0], room["version"], room["state"]["legal"]) == (0, 3, [])
    for action in ("undo", "draw", "claim", "resign"):
        guest.cannot(action, "game_over")


def test_a_move_that_is_first_to_meet_the_fallen_flag_is_refused(site):
    host, guest = under_way(site)
    let_pass(host, 310)
    host.cannot("move", "game_over", move="a1-b1")
    assert len(guest.look()["state"]["moves"]) == 2


def test_streams_on_both_replicas_are_told_with_no_call_to_prompt_them(site, kind):
    host, guest = under_way(site)
    let_pass(host, time_left(host.look())[0] / 1000 - 0.7)
    with host.follow(kind) as first, guest.spectator().follow(kind) as second:
        for stream in (first, second):
            opened = stream.room
            room = stream.until(ending)
            assert (ending(room), time_left(room)[0]) == ((2, "timeout"), 0)
            assert ms(room["now"]) - ms(opened["now"]) < 14_000, "only the periodic read told it"


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize(("initial_s", "seconds"), [(40, 41), (3599, 61), (3600, 3601)])
def test_running_out_before_the_first_turn_aborts(site, turns, initial_s, seconds):
    host, guest = site.pair(clock={"initial_s": initial_s})
    play(host, guest, ["a1-b1"][:turns])
    let_pass(host, seconds - 30)
    assert ending(guest.look()) is None
    let_pass(host, 30)
    room = guest.look()
    assert (ending(room), room["series"]) == ((None, "aborted"), [0, 0, 0])
    host.cannot("undo", "game_over")
    assert agree(host, guest, "rematch")["series"] == [0, 0, 0]


def test_an_undo_moves_no_time_and_a_rematch_resets_both_clocks(site):
    host, guest = under_way(site)
    let_pass(host, 100)
    undone = agree(host, guest, "undo")
    assert (undone["state"]["moves"], granted(undone)) == ([], [WHOLE + INCREMENT] * 2)
    assert clocks(undone)[0] >= 100_000
    fresh = agree(guest, host, "rematch")
    assert (granted(fresh), clocks(fresh)[1]) == ([WHOLE, WHOLE], 0)
    let_pass(host, 61)
    assert ending(host.look()) == (None, "aborted")


def test_only_a_game_against_the_computer_can_be_paused(site):
    for person in under_way(site):
        person.cannot("pause", "not_allowed")
    alone = site.create(mode="computer", clock=CLOCK)
    paused = alone.do("pause")
    let_pass(alone, 1000)
    assert time_left(alone.elsewhere().look()) == time_left(paused)
    alone.do("resume")
    let_pass(alone, 61)
    assert ending(alone.look()) == (None, "aborted")


def test_the_computer_plays_on_when_a_delay_has_used_up_its_clock(site, game):
    host = site.create(**game, mode="computer", level="hard", clock=CLOCK)
    host.do("pause")
    edit(host, lambda room: room["seats"][1].update(thinking_ms=WHOLE + INCREMENT, turns=1))
    host.do("resume")
    step(host)
    room = host.until(lambda room: room["version"] == 2)
    assert (ending(room), time_left(room)[1]) == (None, INCREMENT)


@pytest.mark.full
@pytest.mark.parametrize(
    "board", [{"options": {"rows": 5, "cols": 5}}, {"game": "morris"}], ids=["dots", "morris"]
)
def test_the_computer_makes_a_short_clock_last_a_whole_game(site, board):
    host = site.create(**board, mode="computer", level="hard", clock={"initial_s": 10})
    with host.follow(WebSocket) as stream:
        room = stream.room
        while not ending(room):
            version = host.do("move", move=room["state"]["legal"][0])["version"]
            room = stream.until(lambda r, v=version: r["version"] >= v and r["state"]["turn"] != 2)
    assert ending(room)[0] == 2
    assert ending(room)[1] != "timeout"
    assert time_left(room)[1] > 0


@pytest.mark.full
def test_a_clock_runs_on_while_the_store_is_down(tmp_path):
    with site_with("redis", tmp_path) as site:
        host, guest = under_way(site)
        room = host.look()
        let_pass(host, time_left(room)[0] / 1000 - 1)
        with frozen(site.redis):
            refused(guest.spectator().get(), 503, "store_unavailable")
        assert (ending(guest.look()), time_left(host.look())[0]) == ((2, "timeout"), 0)
