"""How far an undo goes back."""

from kmclient import Client, State
from kmclient.games import Player


def undo_point(client: Client, state: State, player: Player | None) -> int | None:
    """The steps that are left without the player's last move, or without anyone's."""
    if state.last_move_start is not None:
        return state.undo_to[player - 1] if player else state.last_move_start
    # An older server sends no `undo_to`. A capture goes with its move.
    for kept in reversed(range(len(state.moves))):
        if not state.moves[kept].startswith("x") and (
            not player or client.state(state.spec(state.moves[:kept])).turn == player
        ):
            return kept
    return None
