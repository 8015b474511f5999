"""Validates the server's answers, with the local engine as the test oracle."""

from typing import Any

from bench.load.client.http import Json
from bench.load.outcomes import FailedError
from bench.load.scenarios.positions import Board, Position
from kmcore import Game, MoveError


def check_choice(board: Board, position: Position, choice: Json) -> None:
    """The move is one legal step, and so is each step of the principal variation."""
    game = board.start(position.text)
    _play(game, [choice["move"], *choice["pv"][1:]])
    if game.moves != choice["pv"] or choice["pv"][0] != choice["move"]:
        raise FailedError("the answer's pv does not begin with its move")


def check_hint(board: Board, position: Position, top: int, hint: Json) -> None:
    moves = [ranked["move"] for ranked in hint["moves"]]
    if len(set(moves)) != len(moves):
        raise FailedError("a hint names a step twice")
    # Listing the legal steps is slow, so it is done only for a short hint.
    if len(moves) != top and len(moves) != min(top, len(board.start(position.text).legal_moves)):
        raise FailedError(f"a hint has {len(moves)} steps, where {top} were asked for")
    for ranked in hint["moves"]:
        check_choice(board, position, ranked)


def check_room(game: Game[Any], room: Json, *, computer: int | None = None) -> None:
    """Check that the room holds `game`, and bring that up to date with the computer's steps."""
    state, known = room["state"], game.moves
    if state["moves"][: len(known)] != known:
        raise FailedError("a room has lost or changed a move")
    for step in state["moves"][len(known) :]:
        if computer is None or game.turn != computer:
            raise FailedError("a room has a move that nobody made")
        _play(game, [step])
    if (state["position"], state["turn"]) != (game.position, game.turn):
        raise FailedError("a room's position does not follow from its moves")


def _play(game: Game[Any], steps: list[str]) -> None:
    try:
        game.play(steps)
    except MoveError:
        raise FailedError("the answer has an illegal step") from None
