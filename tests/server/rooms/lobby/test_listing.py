import pytest

from tests.server.calls import ok, refused
from tests.server.matches import (
    GAMES,
    agree,
    get_lobby,
    let_pass,
    listed,
    listed_ids,
    new_clock,
    step,
)
from tests.server.sites import Person, connected, site_with


@pytest.fixture
def clock():
    return new_clock()


def test_a_summary_has_what_the_manual_says_and_no_secret(site, game, clock):
    host = site.create(**game, clock=clock, public=True, name="Gold", seat=2, metadata={"cup": 1})
    site.create(**game, clock=clock)
    assert listed(site, clock) == [
        {
            "id": host.id,
            "game": game["game"],
            "options": host.look()["state"]["options"],
            "status": "waiting",
            "mode": "online",
            "clock": clock,
            "seats": [{"taken": False, "name": None}, {"taken": True, "name": "Gold"}],
            "custom_start": False,
            "steps": 0,
            "metadata": {"cup": 1},
        }
    ]


def test_a_room_moves_between_the_lists_as_its_status_changes(site, clock):
    def lists():
        return [len(listed(site, clock, status=status)) for status in ("waiting", "playing")]

    host = site.create(clock=clock, public=True, moves="a1-b1")
    assert lists() == [1, 0]
    guest = Person(site, 1, host.id, host.spectator().do("join")["token"])
    step(host, guest)
    assert lists() == [0, 1]
    [summary] = listed(site, clock, status="playing")
    assert (summary["steps"], summary["custom_start"]) == (2, True)
    host.do("resign")
    assert lists() == [0, 0]
    agree(host, guest, "rematch")
    assert lists() == [0, 1]
    let_pass(host, clock["initial_s"])  # a flag that nobody has read
    assert lists() == [0, 0]


def test_a_public_game_against_the_computer_can_be_watched_but_not_joined(site, clock):
    host = site.create(clock=clock, public=True, mode="computer")
    assert listed(site, clock) == []
    assert [room["mode"] for room in listed(site, clock, status="playing")] == ["computer"]
    host.spectator().cannot("join", "room_full")


def test_a_waiting_room_is_listed_only_while_its_host_is_connected(site, clock, kind):
    host = site.create(clock=clock, public=True)
    with host.follow(kind):
        assert listed_ids(site, clock) == [host.id]
    host.until(lambda room: not any(connected(room)))
    assert listed_ids(site, clock) == []
    host.look()
    assert listed_ids(site, clock) == [host.id]
    let_pass(host, 31)
    assert listed_ids(site, clock) == []
    host.elsewhere().look()
    assert listed_ids(site, clock) == [host.id]
    host.do("cancel")
    assert listed_ids(site, clock) == []


def test_pages_are_oldest_first_and_can_be_of_one_game(site, clock):
    games = [GAMES["morris" if number % 3 else "dots"] for number in range(21)]
    ids = [site.create(**game, clock=clock, public=True).id for game in games]
    assert listed_ids(site, clock) == listed_ids(site, clock, limit=4) == ids
    assert listed_ids(site, clock, game="dots", limit=1) == ids[::3]
    first = ok(get_lobby(site))
    assert (len(first["rooms"]), first["next"] is None) == (20, False)


def test_a_cursor_outlives_its_room(site, clock):
    hosts = [site.create(game="morris", clock=clock, public=True) for _ in range(3)]
    page = {"rooms": [{"id": None}], "next": None}
    while page["rooms"][0]["id"] != hosts[0].id:
        cursor = {"cursor": page["next"]} if page["next"] else {}
        page = ok(get_lobby(site, game="morris", limit=1, **cursor))
    hosts[0].do("cancel")
    rest = ok(get_lobby(site, game="morris", limit=2, cursor=page["next"]))
    assert ([room["id"] for room in rest["rooms"]], rest["next"]) == (
        [h.id for h in hosts[1:]],
        None,
    )


def test_a_damaged_room_is_left_out_and_left_alone(site, clock):
    damaged, sound = (site.create(clock=clock, public=True) for _ in range(2))
    site.store(damaged.id, b"{")
    assert listed_ids(site, clock) == [sound.id]
    assert site.stored(damaged.id) == b"{"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("limit", 0),
        ("limit", 101),
        ("status", "finished"),
        ("game", "chess"),
        ("cursor", "~"),
        ("cursor", "0" * 47 + "\n"),
    ],
)
def test_a_bad_query_is_refused_by_name(site, field, value):
    assert refused(get_lobby(site, **{field: value}), 422, "invalid_request")["field"] == field


@pytest.mark.full
def test_stale_entries_make_a_short_page_and_are_cleared(tmp_path, clock):
    with site_with("redis", tmp_path, replicas=1) as site:
        for _ in range(300):
            lost = site.create(clock=clock, public=True, mode="computer")
            site.redis.ask("DEL", f"km:room:{{{lost.id}}}")
        live = site.create(clock=clock, public=True, mode="computer")
        first = ok(get_lobby(site, status="playing"))
        assert first["rooms"] == []
        second = ok(get_lobby(site, status="playing", cursor=first["next"]))
        assert ([room["id"] for room in second["rooms"]], second["next"]) == ([live.id], None)
        assert ok(get_lobby(site, status="playing")) == second
