"""Endings off the board, such as resigning. A state follows from its steps, and so lacks them."""

from msgspec.structs import replace

from kmclient import State
from kmclient.games import Result


def ended_by(state: State, result: Result) -> State:
    return replace(state, turn=None, legal=[], result=result, undo_to=(None, None))
