"""The games.* operations: the rules, with nothing stored."""

from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct

from kmcore import GAMES, Game, InvalidOptionsError, InvalidRecordError, Level, Player, new_game
from kmcore.history import history_sliced
from kmcore.record import decode_record_sliced, resignation, write_record_sliced
from kmcore.registry import find_game
from kmcore.values import History
from kmserver import wire
from kmserver.operations.board_params import BoardParams, given_options, params_for_game
from kmserver.operations.caller import Caller
from kmserver.operations.operation import Operation, Params
from kmserver.operations.spec import SPEC_ERRORS, Spec
from kmserver.problems import ProblemError, from_engine
from kmserver.shapes import AnyLayout, AnyState, GameName


class GameInfo(Struct):
    """A game, with a JSON Schema of its options.

    `level_strengths` has the strength that each level is nearest to, on the default board.
    """

    game: GameName
    title: str
    options: dict[str, Any]
    levels: list[Level]
    level_strengths: dict[Level, int]


class Games(Struct):
    """`needs_api_key` means that this caller, for lack of a key, can't search or make a room."""

    games: list[GameInfo]
    needs_api_key: bool


class Levels(Struct):
    """The strength that each level is nearest to, on one board."""

    level_strengths: dict[Level, int]


class Record(Struct):
    """A game as text, to be saved in a file."""

    record: str


class NoParams(Params, frozen=True):
    pass


class RecordParams(Spec, frozen=True, kw_only=True):
    resigned: Annotated[Player | None, Meta(description="The player who gave up, if any.")] = None


class DecodeParams(Params, frozen=True, kw_only=True):
    file: Annotated[bytes, Meta(description="The bytes of a record file, in base 64.")]


def _options_schema(kind: type[Struct]) -> dict[str, Any]:
    definitions: dict[str, dict[str, Any]] = msgspec.json.schema(kind)["$defs"]
    return definitions[kind.__name__]


_GAMES = [
    GameInfo(
        game.name,
        game.title,
        _options_schema(game.options_type),
        list(get_args(Level)),
        new_game(game.name).level_strengths,
    )
    for game in GAMES.values()
]


async def list_games(params: NoParams, caller: Caller) -> Games:
    """List the games, with their options and levels."""
    return Games(_GAMES, caller.lacks_key)


async def board(params: BoardParams, caller: Caller) -> AnyLayout:
    """Get the geometry of a board, for drawing it."""
    return _empty_board(params).layout()


async def levels(params: BoardParams, caller: Caller) -> Levels:
    """Get the strength that each level is nearest to, on a board."""
    return Levels(_empty_board(params).level_strengths)


def _empty_board(params: BoardParams) -> Game[Any]:
    try:
        find_game(params.game)
    except InvalidOptionsError as error:
        raise ProblemError("not_found", str(error), field="game") from None
    return new_game(params.game, given_options(params))


async def state(params: Spec, caller: Caller) -> AnyState:
    """Play a list of moves, and get the state that they lead to.

    Nothing is stored. To play on, add one of the `legal` steps to `moves` and call again.
    """
    game = await caller.run_sliced(params.replay())
    return game.state()


async def history(params: Spec, caller: Caller) -> History:
    """Get each step of a game with its player, its turn's number and its events."""
    game = await caller.run_sliced(params.replay())
    steps = (await caller.run_sliced(history_sliced(game))).steps
    encoded: Any = await caller.run_sliced(wire.encode_sliced(steps))
    return History(encoded)


async def record(params: RecordParams, caller: Caller) -> Record:
    """Write a game as a record, which any call that takes `record` reads back."""
    game = await caller.run_sliced(params.replay())
    writing = write_record_sliced(game, resignation(game, params.resigned))
    return Record(await caller.run_sliced(writing))


async def decode(params: DecodeParams, caller: Caller) -> Record:
    """Get the text of a record file that is in UTF-8, UTF-16, UTF-32 or a Windows code page."""
    try:
        return Record(await caller.run_sliced(decode_record_sliced(params.file)))
    except InvalidRecordError as error:
        raise from_engine(error, "file") from None


OPERATIONS = [
    Operation("games.list", "GET /v1/games", list_games, example={}),
    Operation(
        "games.board",
        "GET /v1/games/{game}/board",
        board,
        example={"game": "dots", "rows": 2, "cols": 3},
        errors=["not_found"],
        narrow=params_for_game,
    ),
    Operation(
        "games.levels",
        "GET /v1/games/{game}/levels",
        levels,
        example={"game": "dots", "rows": 5, "cols": 5},
        errors=["not_found"],
        narrow=params_for_game,
    ),
    Operation(
        "games.state",
        "POST /v1/state",
        state,
        example={"game": "dots", "moves": ["a1-b1", "a1-a2", "a2-b2", "b1-b2"]},
        errors=SPEC_ERRORS,
    ),
    Operation(
        "games.history",
        "POST /v1/history",
        history,
        example={"game": "dots", "moves": ["a1-b1", "a1-a2", "a2-b2", "b1-b2"]},
        errors=SPEC_ERRORS,
    ),
    Operation(
        "games.record",
        "POST /v1/record",
        record,
        example={"game": "dots", "moves": "a1-b1 a1-a2", "resigned": 1},
        errors=[*SPEC_ERRORS, "game_over"],
    ),
    Operation("games.decode", "POST /v1/record/decode", decode, example={"file": "YTGWYjE="}),
]
