"""The stored format: a sample of each version stays readable, and damage is left alone."""

import json

import pytest

from kmserver.rooms.state.codec import decode, encode
from kmserver.rooms.state.model import RoomState, SeatState
from kmserver.rooms.state.rounds import Round
from tests.samples import DATA
from tests.server.calls import ok, refused
from tests.server.matches import agree, ending, get_record, time_left, with_key
from tests.server.sites import Person, clocks, connected
from tests.server.streams import Sse

SAMPLE = (DATA / "room-format-1.json").read_bytes().strip()
# The sample was made with these keys, and its secrets follow from them.
CREATE_KEY, MOVE_KEY = "sample-key-of-the-create", "sample-key-of-the-mill"
ID, HOST_TOKEN = "ceb3f11024b0dffbb30f0e9b8e7c7ae9", "3004e491fb6bcfea08a44c877a6ef127"

# A room with every field that came with matches, and its first round as archived.
MATCH, ROUND = (
    (DATA / f"{name}-format-1.json").read_bytes().strip() for name in ("match", "round")
)
STRENGTH = (DATA / "strength-format-1.json").read_bytes().strip()  # with the first's id and host
MATCH_ID = "bf6fa8296828bb267d1bc12cc449c2d5"
MATCH_TOKENS = ["c0d7d81ad612ffda65814169f250b30c", "19959af764bddcf4a6b1636f679b87c5"]


def test_format_1_is_what_is_written():
    assert encode(decode(SAMPLE)) == SAMPLE


def test_a_room_of_format_1_plays_on(site):
    site.store(ID, SAMPLE)
    host = Person(site, 0, ID, HOST_TOKEN)
    room = host.look()
    assert (room["you"], room["version"], room["request"]["kind"]) == (1, 5, "undo")
    assert room["state"]["moves"] == ["a1", "b2", "a4", "b4", "a7", "xb2"]
    assert min(clocks(room)) > 0
    assert host.do("move", move="a7xb2", key=MOVE_KEY)["version"] == 5
    assert site.create(game="morris", options={"board": "classic"}, key=CREATE_KEY).id == ID
    undone = host.elsewhere().do("accept", request_id=room["request"]["id"])
    assert undone["state"]["moves"] == ["a1", "b2", "a4"]


def test_the_samples_of_a_match_are_what_is_written_and_have_every_field():
    assert encode(decode(MATCH)) == MATCH
    assert Round.decode(ROUND).encode() == ROUND
    room = json.loads(STRENGTH) | json.loads(MATCH)
    for kind, fields in [(RoomState, room), (SeatState, room["seats"][1])]:
        assert set(kind.__struct_encode_fields__) - set(fields) == {"unknown_fields"}


def test_a_room_at_a_strength_of_format_1_plays_on(site):
    assert encode(decode(STRENGTH)) == STRENGTH
    site.store(ID, STRENGTH)
    host = Person(site, 0, ID, HOST_TOKEN)
    host.do("move", move="a4")
    room = host.until(lambda room: room["state"]["turn"] == 1)
    assert (room["strength"], room["state"]["moves"][-1]) == (10, "a7")


def test_a_match_of_format_1_plays_on(site):
    site.store(MATCH_ID, MATCH)
    site.archive(MATCH_ID, 1, ROUND)
    host, guest = (Person(site, n, MATCH_ID, token) for n, token in enumerate(MATCH_TOKENS))
    room = host.look()
    assert (room["clock"], room["public"]) == ({"initial_s": 300, "increment_s": 2}, True)
    assert (ending(room), room["round"], room["series"]) == ((1, "abandoned"), 2, [1, 0, 1])
    assert [seat["name"] for seat in room["seats"]] == ["Gold", 'Cora "Ș"']
    assert (room["metadata"], time_left(room)) == ({"cup": [1, "final"]}, [205_500, 298_000])
    first = ok(get_record(guest, round=1))["record"]
    assert '[Date "2026.09.21"]\n[Round "1"]\n[Player1 "Gold"]\n[Player2 "Cora \\"Ș\\""]' in first
    assert first.endswith('[Termination "agreed"]\n\n1. a2-b2\n2. a1-a2\n1/2-1/2\n')
    again = agree(guest, host, "rematch")
    assert (again["state"]["moves"], again["state"]["turn"]) == (["a2-b2"], 1)
    assert again["series"] == [1, 0, 1]
    ok(site.http.post(f"{host.server.url}/v1/rooms/{MATCH_ID}/cancel", headers=with_key("site")))


def edited(**changes):
    return lambda stored: json.dumps(json.loads(stored) | changes).encode()


def with_later_fields(stored):
    room = json.loads(stored) | {"weather": {"wind": 60}, "unknown_fields": [2**70]}
    room["seats"][1]["motto"] = "Ștefan"
    if room["request"]:
        room["request"]["at"] = None
    return json.dumps(room).encode()


def test_fields_of_a_later_release_survive_every_write(site):
    host, guest = site.pair()
    host.do("rematch")
    site.store(host.id, with_later_fields(site.stored(host.id)))
    before = json.loads(site.stored(host.id))
    assert set(guest.do("pause")["request"]) == {"id", "kind", "by"}
    assert json.loads(site.stored(host.id))["request"] == before["request"]
    host.do("resume")
    assert host.do("move", move="a1-b1")["version"] == 1
    after = json.loads(site.stored(host.id))
    assert [list(seat) for seat in after["seats"]] == [list(seat) for seat in before["seats"]]
    assert set(after) == set(before)
    assert (after["weather"], after["unknown_fields"]) == ({"wind": 60}, [2**70])
    assert after["seats"][1]["motto"] == "Ștefan"


def test_a_room_that_uses_nothing_new_has_just_the_fields_of_the_first_release(site):
    host, guest = site.pair(seat="random")
    agree(host, guest, "rematch")
    guest.follow(Sse).close()
    host.until(lambda room: not all(connected(room)))
    guest.do("rematch")
    written, sample = json.loads(site.stored(host.id)), json.loads(SAMPLE)
    assert list(written) == list(sample)
    assert list(written["request"]) == list(sample["request"])
    assert [list(seat) for seat in written["seats"]] == [list(seat) for seat in sample["seats"]]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (edited(format=2, seats="are different now"), "format 2"),
        (lambda stored: stored[:-20], "damaged"),
        (lambda stored: b"\xff\xfe", "damaged"),
        (lambda stored: b"", "damaged"),
        (lambda stored: stored.replace(b'"paused":false,', b""), "paused"),
        (lambda stored: stored.replace(b'"paused"', b'"pausef"'), "paused"),
        (lambda stored: stored.replace(b'"receipts"', b'"receipt"'), "receipts"),
        (lambda stored: edited(round="one")(with_later_fields(stored)), "round"),
        (edited(later=1, seats=[1, 2]), "seats"),
        (edited(expires_at=10**30), "expires_at"),
        (edited(moves="a1-b1 a1-b1"), "step 2"),
        (edited(game="chess"), "chess"),
        (edited(turn=2), "disagree"),
        (edited(id="0" * 32), "disagree"),
        (edited(listed_at=1), "disagree"),
        (edited(start={"position": None, "moves": "a1-b1", "turn": 2}), "disagree"),
        (edited(resigned=1, ending={"winner": 1, "reason": "timeout"}), "disagree"),
        (edited(clock={"initial_s": 0, "increment_s": 0}), "initial_s"),
    ],
)
def test_an_unreadable_room_is_reported_and_left_untouched(site, damage, cause):
    host, guest = site.pair()
    sound = site.stored(host.id)
    site.store(host.id, damage(sound))
    for response in (guest.post("resign"), host.post("move", move="a1-b1"), host.get()):
        assert cause in refused(response, 500, "room_unreadable")["detail"]
    with host.open(Sse) as stream:
        assert stream.next() == ("refused", "room_unreadable")
    assert site.stored(host.id) == damage(sound)
    site.store(host.id, sound)
    host.do("move", move="a1-b1")


def test_a_stream_is_closed_rather_than_sent_an_older_room(site, kind):
    """As after a failover that lost writes, or a backup that was restored."""
    host, guest = site.pair()
    backup = site.stored(host.id)
    with guest.follow(kind) as stream:
        host.do("move", move="a1-b1")
        stream.until(lambda room: room["version"] == 1)
        site.store(host.id, backup)
        host.do("move", move="a1-a2", version=0)
        assert stream.next() is None
    with guest.follow(kind, resume=stream.connection) as again:
        assert again.room["state"]["moves"] == ["a1-a2"]
        assert again.connection == stream.connection


def test_a_stream_whose_opening_was_lost_is_closed_and_not_told_replaced(site, kind):
    host, guest = site.pair()
    with guest.follow(kind) as first:
        backup = site.stored(host.id)
        with guest.elsewhere().follow(kind, resume=first.connection) as resumed:
            assert first.next()[0] == "replaced"
            site.store(host.id, backup)
            host.look()
            assert resumed.next() is None
