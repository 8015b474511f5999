"""Validates the server's answers, with the local engine as the test oracle."""

from typing import Any

from bench.load.client.http import Json
from bench.load.outcomes import FailedError
from bench.load.scenarios.positions import Board, Position
from kmcore import Game, MoveError


def check_choice(board: Board, position: Position, choice: Json) -> None:
    """The move is one legal step, and so is each step of the principal variation."""
    game = board.start(position.text)
    play_steps(game, [choice["move"], *choice["pv"][1:]])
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
    state = room["state"]
    check_moves(game, state)
    for step in state["moves"][len(game.moves) :]:
        if computer is None or game.turn != computer:
            raise FailedError("a room has a move that nobody made")
        play_steps(game, [step])
    if (state["position"], state["turn"]) != (game.position, game.turn):
        raise FailedError("a room's position does not follow from its moves")


def check_moves(game: Game[Any], state: Json) -> None:
    known = game.moves
    if state["moves"][: len(known)] != known:
        raise FailedError("a room has lost or changed a move")


def check_lobby(status: str, limit: int, lobby: Json) -> None:
    rooms = lobby["rooms"]
    if len(rooms) > limit or len({room["id"] for room in rooms}) < len(rooms):
        raise FailedError("the lobby's page is too long, or has a room twice")
    for room in rooms:
        is_full = all(seat["taken"] for seat in room["seats"])
        if room["status"] != status or is_full != (status == "playing") or not room["clock"]:
            raise FailedError(f"the lobby lists a room that is no {status} timed game")


def check_match(board: Board, clock: Json, name: str, seat: Json) -> None:
    room = seat["room"]
    if not (board.is_played_in(room["state"]) and room["clock"] == clock and room["public"]):
        raise FailedError("a match gave a room of another kind")
    if room["you"] != seat["seat"] or room["seats"][seat["seat"] - 1]["name"] != name:
        raise FailedError("a match gave somebody else's seat")


def play_steps(game: Game[Any], steps: list[str]) -> None:
    try:
        game.play(steps)
    except MoveError:
        raise FailedError("the answer has an illegal step") from None
