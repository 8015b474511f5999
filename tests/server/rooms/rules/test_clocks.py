"""Time is never gained or lost but by the rules.

The rules derive a clock from thinking time and turns. The model counts down, as a chess clock does.
"""

from functools import partial

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from kmserver.rooms import view
from kmserver.rooms.repository import Write
from kmserver.rooms.rules import clocks, consent, creation, play, reply, seats
from kmserver.rooms.rules.context import RuleContext
from kmserver.rooms.rules.transition import no_change, transition
from kmserver.rooms.state.board import Board
from kmserver.rooms.state.model import ClockState
from tests.server.rooms.rules.test_transition import LIFE, POLICY, PRESENCE, Rooms, players

CLOCKS = [(1, 0), (20, 3), (100, 0), (100, 30), (3599, 1), (3600, 0)]


class TimedRooms(Rooms):
    def choose_clock(self, data):
        initial_s, increment_s = data.draw(st.sampled_from(CLOCKS))
        self.clock = ClockState(initial_s=initial_s, increment_s=increment_s)
        self.set_clocks()
        return self.clock

    def set_clocks(self):
        self.left = dict.fromkeys((1, 2), self.clock.initial_s * 1000)
        limit = 60_000 if self.clock.initial_s < 3600 else float("inf")
        self.first_turn_left = dict.fromkeys((1, 2), limit)  # for those still before its end

    def allowed(self, player):
        return min(self.left[player], self.first_turn_left.get(player, float("inf")))

    def think(self, player, span):
        spent = min(span, self.allowed(player))
        self.thought[player] += spent
        self.left[player] -= spent
        if player in self.first_turn_left:
            self.first_turn_left[player] -= spent
        if not self.allowed(player) and not (self.computer and player == 2):
            self.forfeit(player, "timeout")

    def forfeit(self, loser, reason):
        self.end(*((None, "aborted") if loser in self.first_turn_left else (3 - loser, reason)))

    def stepped(self, player, step):
        super().stepped(player, step)
        if self.game().turn != player:
            self.left[player] += self.clock.increment_s * 1000
            self.first_turn_left.pop(player, None)

    def grant(self, kind, player):
        super().grant(kind, player)
        if kind == "rematch":
            self.set_clocks()

    def claim_refusal(self, player, late):
        if self.computer:
            return "not_allowed"
        is_early = self.now < self.here_until[3 - player] + 2 * PRESENCE
        return self.blocked(late, "waiting", "finished") or ("too_early" if is_early else None)

    @precondition(lambda self: self.status() == "playing")
    @rule(short_by=st.sampled_from([1, 1, 0]))
    def wait_for_the_flag(self, short_by):
        self.wait(max(0, self.allowed(self.game().turn) - short_by))

    @precondition(lambda self: self.joined and not self.computer)
    @rule(player=players, short_by=st.sampled_from([1, 0]))
    def wait_and_claim(self, player, short_by):
        self.wait(max(0, self.here_until[3 - player] + 2 * PRESENCE - short_by - self.now))
        self.claim(player, None)

    @rule(lag=st.sampled_from([1, 5000, 10**7]))
    def read_on_a_replica_that_lags(self, lag):
        context = self.context()._replace(now=self.now - lag)
        assert transition(self.room, no_change, context) == (self.room, None)

    @invariant()
    def clocks_agree_with_model(self):
        shown = view.show(self.snapshot, None, self.now, POLICY)
        assert [seat.clock_ms for seat in shown.seats] == [self.left[1], self.left[2]]
        away = [until for until in self.here_until.values() if until <= self.now]
        can_claim = away and self.status() == "playing" and not self.computer
        due = min(away) + 2 * PRESENCE if can_claim else None
        assert (shown.claim_at and round(shown.claim_at.timestamp() * 1000)) == due
        running = self.allowed(self.game().turn) if self.status() == "playing" else None
        assert running is None or self.room.expires_at >= self.now + running + LIFE
        assert self.room.expires_at >= self.expiry


TestTimedRooms = TimedRooms.TestCase
TestTimedRooms.settings = settings(max_examples=100, stateful_step_count=40)

START = 10**12


def at(elapsed_ms):
    return RuleContext(START + elapsed_ms, POLICY, Board())


def timed_room(initial_s, increment_s=0, level=None):
    clock = ClockState(initial_s=initial_s, increment_s=increment_s)
    plan = creation.Plan("dots", {}, 1, level, True, clock)
    room = creation.open_room("id", plan, at(0), "host", "invite", None)
    return room if level else seats.join(room, at(0), "guest", "invite", None)


def move(room, elapsed_ms, step):
    def change(room, context):
        return play.move(room, room.turn, context, step, None)

    return transition(room, change, at(elapsed_ms))


@pytest.mark.parametrize(
    ("initial_s", "limit_ms"),
    [(59, 59_000), (61, 60_000), (3599, 60_000), (3600, 3_600_000), (604_800, 604_800_000)],
)
def test_the_last_moment_for_each_first_turn(initial_s, limit_ms):
    room, began = timed_room(initial_s), 0
    for step in ("a1-b1", "a1-a2"):
        late, refusal = move(room, began + limit_ms, step)
        assert (refusal.code, late.ending.reason) == ("game_over", "aborted")
        began += limit_ms - 1
        room, refusal = move(room, began, step)
        assert refusal is None


def test_a_replica_that_lags_charges_nothing_and_gives_nothing_back():
    room = move(timed_room(100), 5000, "a1-b1").room
    room = move(room, 3000, "a1-a2").room
    assert [clocks.left_ms(room, player) for player in (1, 2)] == [95_000, 100_000]
    assert clocks.flag_at(room) == START + 5000 + 95_000


def test_a_flag_that_only_the_rematch_notices_counts_in_the_series():
    room = move(timed_room(100, level="easy"), 0, "a1-b1").room
    room = transition(room, partial(reply.deliver, step="a1-a2", searched=room), at(0)).room
    old = Write.of(None, room, Board()).new
    room = transition(room, lambda room, c: consent.rematch(room, 1, c, None), at(100_000)).room
    write = Write.of(old, room, Board())
    assert (write.ended.result.reason, write.new.earlier_series) == ("timeout", (0, 1, 0))


@pytest.mark.parametrize(("initial_s", "increment_s"), [(1, 0), (1, 1), (5, 0), (60, 0), (2, 60)])
def test_the_computers_budget_lasts_for_any_number_of_steps_in_a_turn(initial_s, increment_s):
    room = timed_room(initial_s, increment_s, "hard")
    for _ in range(300):
        spent = reply.think_ms(room)
        assert 1 <= spent <= reply.THINK_MS
        room = room.with_seat(2, thinking_ms=room.seat(2).thinking_ms + int(spent))
    assert clocks.left_ms(room, 2) > 0


def test_the_first_moment_for_a_claim():
    def claim(room, context):
        return play.claim(room, 1, context, None)

    room, due = timed_room(3600), 3 * PRESENCE  # the guest's presence, and twice that away
    assert transition(room, claim, at(due - 1), "host").refusal.code == "too_early"
    assert transition(room, claim, at(due), "host").refusal is None
