"""Random histories of a room, checked against a plain model that keeps its own books."""

from functools import partial

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from kmcore import new_game
from kmserver.rooms.repository import Write
from kmserver.rooms.rules import clocks, consent, creation, play, presence, reply, seats
from kmserver.rooms.rules.context import Policy, RuleContext
from kmserver.rooms.rules.transition import no_change, transition
from kmserver.rooms.secrets import idempotency_record
from kmserver.rooms.state.board import Board
from kmserver.rooms.state.codec import decode, encode
from kmserver.rooms.state.model import Start
from kmserver.rooms.state.rounds import add_result

PRESENCE, LIFE = 30_000, 10**9
POLICY = Policy(room_ms=LIFE, presence_ms=PRESENCE, replica="here")
GAMES = [("dots", {"rows": 1, "cols": 2}), ("morris", {"board": "classic", "protect_mills": True})]
TOKENS = {1: "first", 2: "second"}

players = st.sampled_from([1, 2])
lateness = st.sampled_from([None, None, None, 0, 0, 1])  # of the version that a call names


class Rooms(RuleBasedStateMachine):
    """Untimed rooms. test_clocks.py adds time to them."""

    @initialize(
        game=st.sampled_from(GAMES),
        computer=st.sampled_from([False, False, True]),
        strict=st.booleans(),
        join=st.sampled_from([True, True, False]),
        opening=st.sampled_from([0, 0, 1, 3]),
        data=st.data(),
    )
    def open(self, game, computer, strict, join, opening, data):
        self.now, self.board, self.clock = 10**12, Board(), self.choose_clock(data)
        self.rules, self.computer, self.strict = game, computer, strict and not self.clock
        self.steps = []  # each with its player
        for _ in range(opening):
            self.steps.append((self.game().turn, self.game().legal_moves[0]))
        self.opening, moves = list(self.steps), " ".join(self.game().moves)
        start = Start(position=None, moves=moves, turn=self.game().turn) if opening else None
        level = "easy" if computer else None
        plan = creation.Plan(*game, 1, level, strict, self.clock, start=start, owner="site")
        self.room = creation.open_room("id", plan, self.context(), TOKENS[1], "invite", None)
        self.snapshot, self.earlier_winners = Write.of(None, self.room, self.board).new, []
        self.version, self.round, self.expiry = 0, 1, self.now + LIFE
        self.joined, self.paused, self.ending, self.request = computer, False, None, None
        self.here_until, self.thought, self.asked = {1: self.now + PRESENCE, 2: 0}, {1: 0, 2: 0}, {}
        self.streams, self.done, self.keys = {}, [], 0
        if join and not computer:
            self.join()

    def choose_clock(self, data):
        return None

    # The model.

    def game(self):
        game = new_game(*self.rules)
        game.play([step for _, step in self.steps])
        return game

    def is_here(self, player):
        return (self.computer and player == 2) or self.here_until[player] > self.now

    def result(self):
        on_board = self.game().result
        return self.ending or (on_board and (on_board.winner, on_board.reason))

    def winners(self):
        """Of each round that counts in the series."""
        counts = self.result() and self.result()[1] != "aborted"
        return self.earlier_winners + ([self.result()[0]] if counts else [])

    def end(self, winner, reason):
        self.ending = winner, reason
        self.new_version()

    def status(self):
        if not self.joined:
            return "waiting"
        if self.result():
            return "finished"
        return "paused" if self.paused else "playing"

    def blocked(self, late, *statuses):
        if late:
            return "stale_version"
        if self.status() in statuses:
            return {"finished": "game_over"}.get(self.status(), self.status())
        return None

    def new_version(self):
        self.version += 1
        self.paused, self.request = False, None

    def undo_point(self, player):
        made = [n for n, (by, step) in enumerate(self.steps) if by == player and step[0] != "x"]
        return max((n for n in made if n >= len(self.opening)), default=None)

    def grant(self, kind, player):
        if kind == "undo":
            del self.steps[self.undo_point(player) :]
        elif kind == "draw":
            self.ending = None, "agreed"
        else:
            self.earlier_winners = self.winners()
            self.steps, self.ending, self.thought = list(self.opening), None, {1: 0, 2: 0}
            self.round += 1
        self.new_version()

    def greet(self, player):
        if not self.is_here(player):
            self.expiry = self.now + LIFE
        self.here_until[player] = self.now + PRESENCE

    # The real thing.

    def context(self):
        return RuleContext(self.now, POLICY, self.board)

    def apply(self, change, token=None):
        before, stored = self.room, encode(self.room)
        self.room, refusal = transition(before, change, self.context(), token)
        again = transition(decode(stored), change, RuleContext(self.now, POLICY, Board()), token)
        assert (again.room, encode(before)) == (self.room, stored), "a rule is not pure"
        assert self.room.revision == before.revision + (self.room is not before)
        assert self.room.seq >= before.seq
        assert self.room.seq > before.seq or self.seen(self.room) == self.seen(before)
        self.snapshot = Write.of(self.snapshot, self.room, self.board).new
        return refusal and refusal.code

    def seen(self, room):
        connected = [room.is_connected(player) for player in (1, 2)]
        return room.version, room.round, room.moves, room.status, room.request, connected

    def act(self, player, action, refusal, late=None, **fields):
        """Make a call that the model expects to meet `refusal`. True if it went through."""
        if "request_id" not in fields:
            fields["version"] = None if late is None else self.version - late
        self.keys += 1
        record = idempotency_record(f"key {self.keys}", fields)
        token = TOKENS[player]
        change = partial(seats.act, token=token, action=partial(action, **fields), record=record)
        assert self.apply(change, token) == refusal
        self.greet(player)
        if not refusal:
            self.expiry = self.now + LIFE
            self.done = [*self.done[-15:], (player, change)]
        return not refusal

    def seated(self, player):
        return player if self.joined and not self.computer else 1

    # What can happen.

    @precondition(lambda self: not self.joined)
    @rule()
    def join(self):
        assert not self.apply(partial(seats.join, token=TOKENS[2], invite="invite", record=None))
        self.joined = True
        self.greet(2)

    @rule(span=st.sampled_from([1, 999, 9_999, 10_000, PRESENCE - 1, PRESENCE, 10 * PRESENCE]))
    def wait(self, span):
        if self.status() == "playing":
            self.think(self.game().turn, span)
        self.now += span
        assert not self.apply(no_change)

    def think(self, player, span):
        end, needed = self.now + span, [1] if self.computer else [1, 2]
        if self.strict and not (self.computer and player == 2):
            end = min(end, *(self.here_until[each] for each in needed))
        self.thought[player] += max(0, end - self.now)

    @rule(player=players, choice=st.integers(0, 5), late=lateness)
    def move(self, player, choice, late):
        player, game = self.seated(player), self.game()
        step = game.legal_moves[choice % len(game.legal_moves)] if game.legal_moves else "a1"
        refusal = self.blocked(late, "waiting", "paused", "finished")
        if not refusal and game.turn != player:
            refusal = "not_your_turn"
        elif not refusal and self.strict and not self.is_here(3 - player):
            refusal = "opponent_away"
        if self.act(player, play.move, refusal, late, move=step):
            self.stepped(player, step)

    def stepped(self, player, step):
        self.steps.append((player, step))
        self.asked = {}
        self.new_version()

    @rule(choices=st.lists(st.integers(0, 5), min_size=2, max_size=8))
    def play_a_while(self, choices):
        for choice in choices:
            self.computer_replies(overtaken=False)
            self.move(self.game().turn or 1, choice, None)

    @rule(overtaken=st.booleans())
    def computer_replies(self, overtaken):
        is_owed = self.computer and self.status() == "playing" and self.game().turn == 2
        assert reply.is_owed(self.room) == is_owed == (self.room.search is not None)
        if is_owed:
            searched = self.room.but(version=self.version - overtaken)
            step = self.game().legal_moves[0]
            for _ in range(2):  # as from two replicas
                assert not self.apply(partial(reply.deliver, step=step, searched=searched))
            if not overtaken:
                self.stepped(2, step)

    @rule(
        player=players,
        kind=st.sampled_from(["undo", "undo", "rematch", "rematch", "draw"]),
        late=lateness,
    )
    def ask(self, player, kind, late):
        player = self.seated(player)
        statuses = {"undo": ["waiting", "paused"], "draw": ["waiting", "finished"], "rematch": []}
        refusal = self.blocked(late, *statuses[kind])
        if not refusal and kind == "undo":
            nothing = "nothing_to_undo" if self.undo_point(player) is None else None
            refusal = "game_over" if self.ending else nothing
        at_once = self.computer or not self.joined
        if not refusal and not at_once:
            too_soon = (
                "rate_limited" if self.now - self.asked.get((player, kind), 0) < 10_000 else None
            )
            refusal = "request_pending" if self.request else too_soon
        if self.act(player, getattr(consent, kind), refusal, late):
            if at_once:
                self.grant(kind, player)
            else:
                self.request, self.asked[player, kind] = (kind, player), self.now

    @precondition(lambda self: self.request)
    @rule(player=players, agree=st.booleans())
    def answer(self, player, agree):
        kind, asker = self.request
        refusal = None
        if agree:
            own = "no_request" if player == asker else None
            refusal = "paused" if self.paused and kind == "undo" else own
        action = consent.accept if agree else consent.decline
        if self.act(player, action, refusal, request_id=self.room.request.id):
            self.request = None
            if agree:
                self.grant(kind, asker)

    @rule(
        player=players, name=st.sampled_from(["pause", "resume", "resume", "resign"]), late=lateness
    )
    def interrupt(self, player, name, late):
        refusal = self.blocked(late, *([] if name == "resume" else ["waiting", "finished"]))
        if not refusal and name == "pause" and self.clock and not self.computer:
            refusal = "not_allowed"
        if self.act(self.seated(player), getattr(play, name), refusal, late):
            self.paused = name == "pause"
            if name == "resign":
                self.end(3 - self.seated(player), "resigned")

    @rule(player=players, late=lateness)
    def claim(self, player, late):
        player = self.seated(player)
        if self.act(player, play.claim, self.claim_refusal(player, late), late):
            self.forfeit(3 - player, "abandoned")

    def claim_refusal(self, player, late):
        return "not_allowed"

    @rule(player=st.none() | players, key_name=st.sampled_from([None, "site", "other"]))
    def would_cancel(self, player, key_name):
        """Not kept, since nothing could follow."""
        change = partial(creation.cancel, has_seat=bool(player), key_name=key_name)
        token = player and TOKENS[self.seated(player)]
        room, refusal = transition(self.room, change, self.context(), token)
        may = key_name == "site" or bool(player and (self.computer or not self.joined))
        assert (refusal and refusal.code) == (None if may else "not_allowed")
        assert (room.expires_at <= self.now) == may

    @precondition(lambda self: self.done)
    @rule(data=st.data())
    def retry(self, data):
        player, change = data.draw(st.sampled_from(self.done))
        assert not self.apply(change, TOKENS[player])
        self.greet(player)

    @rule(player=players)
    def open_stream(self, player):
        player, name = self.seated(player), f"{len(self.streams):x}"
        assert not self.apply(
            lambda room, context: presence.attach(room, player, context, name, None), TOKENS[player]
        )
        self.greet(player)
        self.streams = {old: None if by == player else by for old, by in self.streams.items()}
        self.streams[name] = player

    @precondition(lambda self: self.streams)
    @rule(data=st.data())
    def close_stream(self, data):
        name = data.draw(st.sampled_from(list(self.streams)))
        assert not self.apply(partial(presence.detach, stream=name))
        if player := self.streams[name]:
            self.here_until[player] = min(self.here_until[player], self.now)
            self.streams[name] = None

    @invariant()
    def room_agrees_with_model(self):
        room = self.room
        assert room.moves.split() == [step for _, step in self.steps]
        assert (room.version, room.round, room.status) == (self.version, self.round, self.status())
        assert (room.request and (room.request.kind, room.request.by)) == self.request
        result = self.snapshot.result
        assert (result and (result.winner, result.reason)) == self.result()
        series = add_result(self.snapshot.earlier_series, result)
        assert series == tuple(self.winners().count(winner) for winner in (1, 2, None))
        assert self.clock or room.expires_at == self.expiry
        for player in (1, 2):
            running = clocks.uncharged_ms(room, self.now) if player == room.turn else 0
            assert room.seat(player).thinking_ms + running == self.thought[player]
            assert room.is_connected(player) == self.is_here(player)


TestRooms = Rooms.TestCase
TestRooms.settings = settings(max_examples=100, stateful_step_count=40)
