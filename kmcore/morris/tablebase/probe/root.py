"""Root probing: what the tables say of a game's steps, given its history and no-progress count."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from kmcore.morris.rules.board import Board
from kmcore.morris.tablebase.probe.dtc import QUIET_LIMIT, distance, nearest_repetition
from kmcore.morris.tablebase.probe.wdl import Prober
from kmcore.values import Outcome, Player, outcome_for


class Rating(NamedTuple):
    """A position's worth to one player, as 1, 0 or -1.

    `value` leaves the two drawing rules aside. With them, the worth is from `least` to `most`.
    """

    least: int
    most: int
    value: int
    distance: int = 0  # to conversion, in slides and flights

    @property
    def outcome(self) -> Outcome | None:
        return outcome_for(self.least) if self.least == self.most else None

    @property
    def expected(self) -> int:
        """The worth, on the assumption that no doubtful draw comes about."""
        return self.least or self.most

    @property
    def rank(self) -> tuple[int, int]:
        """A win that the rules will spoil is still better than a draw: the loser may slip."""
        return self.least + self.most, self.value

    def __neg__(self) -> "Rating":
        return Rating(-self.most, -self.least, -self.value, self.distance)


class RatedStep(NamedTuple):
    """A step, with the best captures that it earns, and the position at the end of that turn."""

    turn: list[int]
    rating: Rating
    resets_count: bool  # it captures

    @property
    def step(self) -> int:
        return self.turn[0]

    @property
    def progress(self) -> int:
        """More is better. The winner is nearer to conversion, or the loser further from it."""
        if self.rating.value > 0 and self.resets_count:
            return 0
        return -self.rating.value * self.rating.distance


class _NotInTablesError(Exception):
    pass


def rate_steps(
    prober: Prober, board: Board, may_look_ahead: bool = True, among: list[int] | None = None
) -> list[RatedStep] | None:
    """The legal steps or those `among`, best first; or None if the tables lack a position that one
    leads to.

    Where a drawing rule leaves a step's outcome in doubt, it may look at the replies too.
    """
    try:
        return _rate_steps(prober, board, may_look_ahead, among)
    except _NotInTablesError:
        return None


@contextmanager
def after(board: Board, steps: list[int]) -> Iterator[None]:
    """Make legal steps for a while."""
    for step in steps:
        board.push(step)
    try:
        yield
    finally:
        for _ in steps:
            board.pop()


def _rate_steps(
    prober: Prober, board: Board, may_look_ahead: bool, among: list[int] | None = None
) -> list[RatedStep]:
    player, is_capture, rated = board.turn, board.owed > 0, []
    repetition = None if is_capture else nearest_repetition(prober, board)
    for step in among or board.legal_steps():
        with after(board, [step]):
            if board.owed:
                capture = _rate_steps(prober, board, may_look_ahead)[0]
                rated.append(capture._replace(turn=[step, *capture.turn]))
            elif board.ending:
                rated.append(RatedStep([step], _rate_ending(board, player), is_capture))
            else:
                rating = _rate_turn(prober, board, repetition, may_look_ahead)
                rated.append(RatedStep([step], -rating, is_capture))
    return sorted(rated, key=_preference, reverse=True)


def _preference(rated: RatedStep) -> tuple[tuple[int, int], int, int]:
    return rated.rating.rank, rated.progress, -rated.rating.distance


def _rate_ending(board: Board, player: Player) -> Rating:
    value = 0 if board.winner is None else 1 if board.winner == player else -1
    return Rating(value, value, value)


def _rate_turn(
    prober: Prober, board: Board, repetition: int | None, may_look_ahead: bool
) -> Rating:
    """For the player whose turn starts."""
    value = prober.value(board)
    if value is None:
        raise _NotInTablesError
    if not value:
        return Rating(0, 0, 0)
    plies = distance(prober, board)
    if board.quiet + plies > QUIET_LIMIT:
        return Rating(0, 0, value, plies)
    # The winner can shorten the distance at every ply, and so avoid any position that is further.
    may_repeat = repetition is not None and repetition <= plies
    # A count that runs while pieces are in hand can only come from a position string.
    may_run_out = board.quiet + plies == QUIET_LIMIT or (board.quiet and any(board.in_hand))
    if not (may_repeat or may_run_out):
        return Rating(value, value, value, plies)
    if not may_look_ahead:
        return Rating(min(value, 0), max(value, 0), value, plies)
    replies = [reply.rating for reply in _rate_steps(prober, board, may_look_ahead=False)]
    least, most = max(reply.least for reply in replies), max(reply.most for reply in replies)
    return Rating(least, most, value, plies)
