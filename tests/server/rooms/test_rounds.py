"""The series, and the records of earlier rounds."""

import json
from datetime import UTC, datetime

import pytest

from kmcore import read_record
from tests.samples import DATA
from tests.server.calls import ok, refused
from tests.server.matches import agree, edit, get_record, let_pass, under_way
from tests.server.sites import play

ONE_BOX = ["a1-b1", "a1-a2", "a2-b2", "b1-b2"]


def test_the_series_follows_every_result_on_every_replica(site, kind):
    host, guest = site.pair(options={"rows": 1, "cols": 1})
    with host.follow(kind) as stream:
        assert play(host, guest, ONE_BOX)["series"] == [0, 1, 0]
        undone = host.do("accept", request_id=guest.do("undo")["request"]["id"])
        assert undone["series"] == [0, 0, 0]
        guest.do("resign")
        assert agree(host, guest, "rematch")["series"] == [1, 0, 0]
        assert stream.until(lambda room: room["round"] == 2)["series"] == [1, 0, 0]
        guest.do("accept", request_id=host.do("draw")["request"]["id"])
        agree(guest, host, "rematch")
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


def tags(response):
    lines = ok(response)["record"].partition("\n\n")[0].splitlines()
    return dict(line[1:-2].split(' "', 1) for line in lines)


def test_a_record_has_the_names_date_and_result_of_its_own_round(site, game):
    host, guest = under_way(site, **game, name="Gold")
    moves = host.look()["state"]["moves"]
    assert "Result" not in tags(get_record(host))
    began = datetime(2001, 2, 3, 23, 59, tzinfo=UTC)
    edit(host, lambda room: room.update(began_at=int(began.timestamp() * 1000)))
    let_pass(host, 310)
    present = get_record(guest)
    expected = {"Date": "2001.02.03", "Round": "1", "Player1": "Gold", "TimeControl": "300+7"}
    expected |= {"Result": "0-1", "Termination": "timeout"}
    assert expected.items() <= tags(present).items()
    assert read_record(ok(present)["record"]).moves == moves
    today = agree(host, guest, "rematch")["now"][:10].replace("-", ".")
    guest.do("join", name="Coral")
    assert ok(get_record(host, round=1)) == ok(present)
    assert {"Date": today, "Player2": "Coral"}.items() <= tags(get_record(host, round=2)).items()


def test_an_aborted_or_unfinished_round_has_a_record_but_adds_nothing(site):
    host, guest = under_way(site)
    agree(host, guest, "rematch")
    let_pass(host, 61)
    agree(guest, host, "rematch")
    assert agree(host, guest, "draw")["series"] == [0, 0, 1]
    found = [tags(get_record(guest, round=number)) for number in (1, 2, 3)]
    assert [(each.get("Result"), each.get("Termination")) for each in found] == [
        (None, None),
        ("*", "aborted"),
        ("1/2-1/2", "agreed"),
    ]
    refused(get_record(host, round=0), 422, "invalid_request")


def test_a_rematch_by_a_server_of_the_first_release_loses_only_its_own_round(site):
    host = site.create(mode="computer")
    host.do("resign")
    host.do("rematch")
    edit(host, lambda room: room.update(round=3))
    assert host.elsewhere().look()["series"] == [0, 1, 0]
    refused(get_record(host, round=2), 404, "not_found")
    host.do("resign")
    assert host.do("rematch")["series"] == [0, 2, 0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format":1', b'"format":2', "format"),
        (b'"format":1,', b"", "format"),
        (b"}", b"", "damaged"),
        (b'"moves":""', b'"moves":"a1-b1 a1-b1"', "replayed"),
    ],
)
def test_a_damaged_round_is_reported(site, old, new, cause):
    host = site.create()
    host.do("rematch")
    site.archive(host.id, 1, site.archived(host.id, 1).replace(old, new))
    assert cause in refused(get_record(host, round=1), 500, "room_unreadable")["detail"]
