import json

import pytest

from tests.engine.morris.positions import position
from tests.server.streams import WebSocket

COMPUTER = {"mode": "computer"}


@pytest.mark.parametrize(("strength", "level"), [(1, "easy"), (9, "medium"), (16, "hard")])
def test_a_room_plays_at_a_strength_and_names_the_nearest_level(site, strength, level):
    host = site.create(**COMPUTER, strength=strength, seat=2)
    room = host.until(lambda room: room["state"]["turn"] == 2)
    assert (room["strength"], room["level"], len(room["state"]["moves"])) == (strength, level, 1)
    assert host.elsewhere().do("rematch")["strength"] == strength


def test_a_strength_is_played_and_not_its_nearest_level(site):
    """Strength 2 is nearest to easy, which takes a win in one turn less than half of the time."""
    start = position("classic", "a1 a4 d7 g1", "b2 f4 e5")
    game = {"game": "morris", "options": {"board": "classic"}, "position": start}
    for _ in range(8):
        host = site.create(**COMPUTER, **game, strength=2, seat=2)
        assert host.until(lambda room: room["state"]["turn"] != 1)["status"] == "finished"


def test_a_level_and_a_strength_replace_each_other_and_streams_hear_of_it(site):
    host = site.create(**COMPUTER, strength=8)
    with host.elsewhere().follow(WebSocket) as stream:
        assert host.do("level", strength=9)["level"] == "medium"
        stream.until(lambda room: room["strength"] == 9)
    room = host.do("level", level="easy")
    assert (room["level"], room["strength"]) == ("easy", None)
    assert "strength" not in json.loads(site.stored(host.id))  # so older servers can read it


def test_one_of_the_two_is_needed_and_only_against_the_computer(site):
    host = site.create(**COMPUTER)
    for fields in ({}, {"level": "easy", "strength": 3}, {"strength": 21}):
        host.cannot("level", "invalid_request", 422, **fields)
    online = site.create(strength=5)
    assert online.look()["strength"] is None
    online.cannot("level", "invalid_request", 422, strength=5)
