"""A game's steps with their players and events, asked for only when they can't be known."""

from kmclient import Client, State
from kmclient.games import PlayedStep


class MoveList:
    """Follows one game at a time. A step that comes alone needs no call, and so delays no board."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._known: tuple[State, list[PlayedStep]] | None = None  # one value, for two threads

    def of(self, state: State) -> list[PlayedStep]:
        steps: list[PlayedStep] | None = None if state.moves else []
        if (known := self._known) and _setup(known[0]) == _setup(state):
            before, played = known
            if before.moves[: len(state.moves)] == state.moves:
                return played[: len(state.moves)]
            if before.turn and before.moves == state.moves[:-1]:
                turn = played[-1].turn + (played[-1].player != before.turn) if played else 1
                steps = [*played, PlayedStep(state.moves[-1], before.turn, turn, state.events)]
        if steps is None:
            steps = self._client.history(state.spec()).steps
        self._known = state, steps
        return steps


def _setup(state: State) -> tuple[object, ...]:
    return state.game, state.options, state.start
