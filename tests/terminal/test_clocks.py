"""How clocks are written, and what km says as they run."""

from argparse import ArgumentTypeError
from datetime import timedelta

import pytest
from msgspec.structs import replace

from kmclient import Clock
from kmclient.terminal.clocks import read_clock, write_clock
from kmclient.terminal.online.reminders import first_turn_warning, reminders_for
from kmclient.terminal.views.room import CLAIM_IS_DUE, describe_claim
from tests.terminal.rooms import HOUR


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("10+5", Clock(600, 5)),
        ("90s+0", Clock(90)),
        ("2h+30", Clock(7200, 30)),
        ("7d+0", Clock(604_800)),
    ],
)
def test_a_clock_is_read_as_it_is_written(text, clock):
    assert (read_clock(text), write_clock(clock)) == (clock, text)


@pytest.mark.parametrize("text", ["", "0", "8d", "5+86401", "5+", "-5", "1.5", "5|3"])
def test_what_is_no_clock(text):
    with pytest.raises(ArgumentTypeError, match=r"write it as 10\+5|a clock is from"):
        read_clock(text)


@pytest.fixture(scope="module")
def room(client):
    """As Gold sees it, on the first turn."""
    host = client.create_room("dots", clock=HOUR, seat=2)
    return client.join(host.room.id, host.invite).room


def test_only_the_player_on_the_clock_is_warned(room):
    gold, coral = room.seats
    short = replace(room, clock=Clock(300), seats=(replace(gold, clock_ms=45_000), coral))
    assert reminders_for(short) == [(15, "You have 30 s left."), (35, "You have 10 s left.")]
    assert [line.plain for line in first_turn_warning(short)] == [
        "A first turn that takes 60 s aborts the game."
    ]
    assert list(first_turn_warning(room)) == []
    assert reminders_for(replace(short, you=2)) == reminders_for(replace(short, you=None)) == []


def test_a_claim_is_counted_down_from_the_servers_time(room):
    gold, coral = room.seats
    due = room.now + timedelta(seconds=20)
    left = replace(room, claim_at=due, seats=(gold, replace(coral, connected=False)))
    assert reminders_for(left)[0] == (20, CLAIM_IS_DUE)
    [early], [late] = (describe_claim(left, timedelta(seconds=each)) for each in (5, 20))
    assert early.plain.endswith(", in 15 s.")
    assert late.plain == CLAIM_IS_DUE
    assert list(describe_claim(replace(left, you=None), timedelta())) == []
