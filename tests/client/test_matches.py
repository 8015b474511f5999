import json
from contextlib import closing

import msgspec
import pytest

from kmclient import ApiError, Client, Clock, Room, Spec
from kmclient.rooms import Occupant
from tests.client.matches import API_KEY, SMALL, claim_when_due
from tests.client.stand_in import LOSE, stand_in

CLOCK = Clock(300, 2)


def code_of(call, *arguments):
    with pytest.raises(ApiError) as refusal:
        call(*arguments)
    return refusal.value.code


def test_every_field_of_a_match(client):
    position = client.state(Spec("dots", SMALL, moves="a1-b1")).position
    host = client.create_room(
        "dots",
        SMALL,
        seat="random",
        clock=CLOCK,
        public=True,
        name="Zoë",
        metadata={"table": [7]},
        position=position,
        moves=["a2-b2"],
    )
    assert [seat.clock_ms for seat in host.room.seats] == [300_000, 300_000]
    guest = client.join(host.room.id, name="李")
    room = guest.room
    assert (room.clock, room.public, room.metadata) == (CLOCK, True, {"table": [7]})
    assert (room.state.start, room.state.moves) == (position, ["a2-b2"])
    assert [room.seats[seat.player - 1].name for seat in (host, guest)] == ["Zoë", "李"]
    renamed = client.join(room.id, token=guest.token, name="Li")
    assert renamed.room.seats[guest.player - 1].name == "Li"


def test_a_room_from_before_matches(client):
    room = client.create_room("dots").room
    fields = msgspec.to_builtins(room)
    for name in ("clock", "public", "metadata", "series", "claim_at"):
        del fields[name]
    for seat in fields["seats"]:
        del seat["name"], seat["clock_ms"]
    assert msgspec.convert(fields, Room) == room
    assert Room(*msgspec.structs.astuple(room)[:14]) == room
    assert Occupant(False, False, 0) == room.seats[1]


def test_unicode_line_ends_in_metadata_do_not_break_a_stream(client):
    metadata = {"note": "a\u2028b\u2029c\x85d\ne\r"}
    with closing(client.create_room("dots", metadata=metadata).watch()) as rooms:
        assert next(rooms).metadata == metadata


def test_a_draw_the_series_and_records(client):
    host = client.create_room("dots", name='A "B"')
    guest = client.join(host.room.id, host.invite)
    room = guest.accept(host.draw(version=0).request.id)
    assert (room.state.result.reason, room.series) == ("agreed", (0, 0, 1))
    host.accept(guest.rematch().request.id)
    assert guest.resign().series == (1, 0, 1)
    assert '[Result "1-0"]' in client.room_record(room.id)
    first = client.room_record(room.id, 1)
    assert '[Result "1/2-1/2"]' in first
    assert r'[Player1 "A \"B\""]' in first
    assert code_of(client.room_record, room.id, 3) == "not_found"


def test_a_claim(keyed):
    with Client(keyed.url, api_key=API_KEY) as client:
        host = client.create_room("dots", seat=2, clock=CLOCK)
        client.join(host.room.id, host.invite).move("a1-b1")
        claim_when_due(host)
        result = client.room(host.room.id).state.result
    assert (result.winner, result.reason) == (2, "abandoned")


def test_cancelling_by_token(client):
    first, second = client.create_room("dots"), client.create_room("dots")
    rooms = client.watch(first.room.id)
    next(rooms)
    first.cancel()
    client.cancel(second.room.id, token=second.token)
    assert code_of(list, rooms) == code_of(client.room, second.room.id) == "not_found"
    assert code_of(first.cancel) == "not_found"


def test_cancelling_by_key_alone(keyed):
    with Client(keyed.url, api_key=API_KEY) as site, Client(keyed.url) as stranger:
        host = site.create_room("dots")
        guest = stranger.join(host.room.id, host.invite)
        assert code_of(guest.cancel) == "not_allowed"
        assert code_of(stranger.cancel, host.room.id) == "not_allowed"
        site.cancel(host.room.id)
        assert code_of(site.room, host.room.id) == "not_found"


def test_a_cancel_whose_answer_is_lost_succeeds(server, client):
    host = client.create_room("dots")
    with stand_in(server, LOSE) as proxy, Client(proxy.url) as flaky:
        flaky.cancel(host.room.id, token=host.token)
    assert (len(proxy.calls), code_of(client.room, host.room.id)) == (2, "not_found")


def test_the_lobby_in_pages(client):
    made = [client.create_room("morris", clock=CLOCK, public=True, name=name) for name in "abcd"]
    client.join(made.pop().room.id)
    first = client.lobby("morris", limit=2)
    last = client.lobby("morris", limit=2, cursor=first.next)
    assert (len(first.rooms), last.next) == (2, None)
    listed = {room.id: (room.seats[0].name, room.clock) for room in first.rooms + last.rooms}
    assert listed == {seat.room.id: (name, CLOCK) for seat, name in zip(made, "abc", strict=True)}
    assert [room.seats[0].name for room in client.lobby("morris", status="playing").rooms] == ["d"]


def test_a_match_whose_answer_is_lost_takes_one_seat(server, client):
    clock = Clock(123)
    with stand_in(server, LOSE) as proxy, Client(proxy.url) as flaky:
        first = flaky.match("dots", SMALL, clock=clock, name="first")
    assert len({json.loads(body)["key"] for _, _, body in proxy.calls}) == 1 < len(proxy.calls)
    assert first.room.status == "waiting"
    second = client.match("dots", SMALL, clock=clock)
    assert (second.room.id, second.room.status) == (first.room.id, "playing")
    assert second.room.seats[first.player - 1].name == "first"
