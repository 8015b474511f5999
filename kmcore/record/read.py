"""Reads records: ours, Sanmill's and PlayOK's, with one game or several."""

import operator
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from kmcore import foreign
from kmcore.errors import GameError, InvalidRecordError, MoveError, TooManyStepsError
from kmcore.game import Game
from kmcore.movetext import Movetext
from kmcore.record.diagnosis import not_text, other_format
from kmcore.record.encoding import decode_record_sliced
from kmcore.record.setup import has_numbered_points, set_up, tags_to_read
from kmcore.registry import new_game
from kmcore.replay import MAX_STEPS, play_sliced, read_movetext, steps_of
from kmcore.slicing import Sliced, map_sliced, run_to_end
from kmcore.tags import read_tags

Options = Mapping[str, object]

_GAMES_PER_SLICE = 500
_MOVES_PER_SLICE = 400


def read_record(
    record: str | bytes,
    game: str | None = None,
    options: Options | None = None,
    *,
    number: int | None = None,
) -> Game[Any]:
    """Replay a record. `game` and `options` fill in for tags that it lacks.

    If it has several games, `number` must pick one, from 1.
    """
    return run_to_end(read_record_sliced(_text_of(record), game, options, number))


def read_records(
    record: str | bytes, game: str | None = None, options: Options | None = None
) -> list[Game[Any]]:
    """Replay every game of a record."""
    text = _text_of(record)
    if foreign.is_fen(text):
        return [read_record(text)]
    parts = run_to_end(_split(text))
    numbers = range(1, len(parts) + 1)
    return [run_to_end(_read_part(text, parts, number, game, options)) for number in numbers]


def read_record_sliced(
    record: str, game: str | None, options: Options | None, number: int | None = None
) -> Sliced[Game[Any]]:
    parts = yield from _split(record)
    if number is None and len(parts) > 1:
        failure = other_format(record, parts[0], has_read_a_step=False)
        raise failure or InvalidRecordError.of("several_games", count=len(parts))
    if number is not None and not 1 <= operator.index(number) <= len(parts):
        raise InvalidRecordError.of("no_such_number", number=number, count=len(parts))
    if foreign.is_fen(record):
        beside = dict(options or {}) if game in (None, "morris") else {}
        return new_game("morris", beside | {"board": "classic"}, record)
    return (yield from _read_part(record, parts, number or 1, game, options))


def _text_of(record: str | bytes) -> str:
    return run_to_end(decode_record_sliced(record)) if isinstance(record, bytes) else record


def _split(record: str) -> Sliced[list[Movetext]]:
    if failure := not_text(record):
        raise failure
    parts = [(yield from read_movetext(record))]
    while start := parts[-1].next_game:
        parts.append(Movetext(record, MAX_STEPS + 1, start))
        if len(parts) % _GAMES_PER_SLICE == 0 or len(parts[-1].moves) > _MOVES_PER_SLICE:
            yield
    return parts


def _read_part(
    record: str, parts: list[Movetext], number: int, game: str | None, options: Options | None
) -> Sliced[Game[Any]]:
    text = parts[number - 1]
    if parts[0].has_tags and not text.has_tags:
        raise InvalidRecordError.of("game_lacks_tags", number=number)
    if not text.moves and (failure := other_format(record, text, has_read_a_step=False)):
        raise failure
    try:
        replayed = yield from _replay(text, game, options)
    except TooManyStepsError:
        raise
    except GameError as error:
        has_read_a_step = isinstance(error, MoveError) and error.step != 1
        if failure := other_format(record, text, has_read_a_step=has_read_a_step):
            raise failure from None
        if len(parts) > 1:
            error.args = (f"game {number}: {error}",)
            error.values = {**error.values, "number": number}
        raise
    return replayed


def _replay(text: Movetext, game: str | None, options: Options | None) -> Sliced[Game[Any]]:
    tags = yield from read_tags(text, tags_to_read())
    try:
        replayed = set_up(tags, game, options)
    except GameError:
        text.check_syntax(len(text.moves) + 1)  # it is the cause of any tag that seems missing
        raise
    moves = text.moves
    if has_numbered_points(tags):
        moves = yield from map_sliced(foreign.from_playok, moves, _MOVES_PER_SLICE)
    steps = steps_of(replayed, text, moves)
    try:
        yield from play_sliced(replayed, steps)
    except MoveError as error:
        yield from play_sliced(replayed, steps[: (error.step or 1) - 1])
        yield from _locate(error, replayed, text, moves)
        raise
    return replayed


def _locate(error: MoveError, game: Game[Any], text: Movetext, moves: list[str]) -> Sliced[None]:
    """Files number turns, and errors steps, so add the turn and the line. `game` is just before."""
    made = len(game._steps)
    turn = game._turn_numbers()[-1]
    yield
    counts = yield from map_sliced(
        lambda move: len(game._notation.split([move], MAX_STEPS)), moves, _MOVES_PER_SLICE
    )
    line = text.line_of(next(at for at, steps in enumerate(accumulate(counts)) if steps > made))
    error.args = (f"{error} (turn {turn}, on line {line})",)
    error.values = {**error.values, "turn": turn, "line": line}
