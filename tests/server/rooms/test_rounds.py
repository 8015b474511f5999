"""The series, and the records of earlier rounds."""

import json

from kmcore import read_record
from tests.samples import DATA
from tests.server.calls import ok, refused
from tests.server.sites import play

ONE_BOX = ["a1-b1", "a1-a2", "a2-b2", "b1-b2"]


def get_record(person, **query):
    return person.site.http.get(f"{person.server.url}/v1/rooms/{person.id}/record", params=query)


def rematch(asker, other):
    return other.do("accept", request_id=asker.do("rematch")["request"]["id"])


def test_the_series_follows_every_result_on_every_replica(site, kind):
    host, guest = site.pair(options={"rows": 1, "cols": 1})
    with host.follow(kind) as stream:
        assert play(host, guest, ONE_BOX)["series"] == [0, 1, 0]
        undone = host.do("accept", request_id=guest.do("undo")["request"]["id"])
        assert undone["series"] == [0, 0, 0]
        guest.do("resign")
        assert rematch(host, guest)["series"] == [1, 0, 0]
        assert stream.until(lambda room: room["round"] == 2)["series"] == [1, 0, 0]
        guest.do("accept", request_id=host.do("draw")["request"]["id"])
        rematch(guest, host)
        assert guest.look()["series"] == host.look()["series"] == [1, 0, 1]


def test_the_last_twenty_rounds_have_records_and_the_room_stays_as_the_release_has_it(site):
    host = site.create(mode="computer")
    for _ in range(22):
        host.do("resign")
        host.do("rematch")
    assert host.elsewhere().look()["series"] == [0, 22, 0]
    for number in (3, 22):
        record = ok(get_record(host.elsewhere(), round=number))["record"]
        assert f'[Round "{number}"]\n[Result "0-1"]\n[Termination "resigned"]' in record
    assert '[Round "23"]' in ok(get_record(host))["record"]
    for number in (2, 24):
        refused(get_record(host, round=number), 404, "not_found")
    released = json.loads((DATA / "room-format-1.json").read_bytes())
    assert list(json.loads(site.stored(host.id))) == list(released)


def test_a_name_stays_text_in_a_record(site):
    host = site.create(name='"] [Game "morris"] {\\', moves="a1-b1", clock={"initial_s": 60})
    record = ok(get_record(host))["record"]
    assert '[Player1 "\\"] [Game \\"morris\\"] {\\\\"]' in record
    game = read_record(record)
    assert (game.name, game.moves) == ("dots", ["a1-b1"])
