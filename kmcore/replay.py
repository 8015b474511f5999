"""Plays a list or a text of moves: all of them, or none on an error. A part of `Game`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import repeat, takewhile
from typing import TYPE_CHECKING, Any

from kmcore.errors import IllegalMoveError, InvalidMoveError, TooManyStepsError
from kmcore.movetext import Movetext, looks_like_json
from kmcore.slicing import Sliced, map_sliced
from kmcore.tags import contradiction

if TYPE_CHECKING:
    from kmcore.game import Game

DRAWS_BY_RULE = "repetition", "no_progress"  # other programs play on past these
MAX_STEPS = 10_000  # the rules end every game well before this

_NO_STEP = -1
_LOOKUPS_PER_SLICE = 1000  # steps that are spelled as the notation's table has them
_PARSES_PER_SLICE = 200
_SHORT_TEXT = 16_384  # characters; tokenizing a longer one is a slice by itself


def play_sliced(game: Game[Any], moves: str | Iterable[str]) -> Sliced[None]:
    """`Game.play`, in time slices. Closing it early takes its steps back."""
    if isinstance(moves, str):
        text = yield from read_movetext(moves)
        if (text.is_malformed or not text.moves) and looks_like_json(moves):
            raise InvalidMoveError.of("json_moves").at_step(len(game._steps) + 1, moves)
        if text.has_tags or text.is_malformed or text.next_game:
            given = steps_of(game, text, text.moves)
            text.check_is_last(len(game._steps) + len(given) + 1)
            yield from _check_tags(game, text)
        else:
            given = text.moves
    else:
        given = moves if isinstance(moves, list) else list(moves)
    if len(given) > _LOOKUPS_PER_SLICE:
        _check_count(len(given))
        given = _split(game, given, MAX_STEPS)  # so that too many are refused before any is made
        yield
    before = len(game._steps)
    try:
        # Fast path: legal steps in the notation's table go in without a line of Python for each.
        made = 0
        while made < len(given):
            end = made + _LOOKUPS_PER_SLICE
            numbers = map(game._notation.steps.get, map(str, given[made:end]), repeat(_NO_STEP))
            game._steps += takewhile(game._board.push, numbers)
            made = len(game._steps) - before
            if made < end:
                break
            yield
        if made < len(given):
            rest = _split(game, given[made:], MAX_STEPS - made)
            yield from map_sliced(partial(_parse_and_push, game), rest, _PARSES_PER_SLICE)
    except BaseException:
        for _ in range(len(game._steps) - before):
            game._board.pop()
        del game._steps[before:]
        raise


def read_movetext(text: str) -> Sliced[Movetext]:
    """Tokenize no further than the limit on steps."""
    if is_long := len(text) > _SHORT_TEXT:
        yield
    found = Movetext(text, MAX_STEPS + 1)
    _check_count(len(found.moves))
    if is_long:
        yield
    return found


def steps_of(game: Game[Any], text: Movetext, moves: list[str]) -> list[str]:
    """The steps of a text's `moves`, if it has no syntax error and not too many."""
    _check_count(len(moves))
    steps = _split(game, moves, MAX_STEPS)
    text.check_syntax(len(game._steps) + len(steps) + 1)
    return steps


def _check_count(count: int, allowed: int = MAX_STEPS) -> None:
    if count > allowed:
        raise TooManyStepsError.of("too_many_steps", most=MAX_STEPS)


def _check_tags(game: Game[Any], text: Movetext) -> Sliced[None]:
    if tag := (yield from contradiction(text, game.name, game.options, game.position)):
        error = InvalidMoveError.of("tag_disagrees", tag=tag, step=len(game._steps) + 1)
        error.step = len(game._steps) + 1
        raise error


def _split(game: Game[Any], moves: list[str], allowed: int) -> list[str]:
    for kind in dict.fromkeys(map(type, moves)):
        if not issubclass(kind, str):
            raise TypeError(f"a move must be a str, not {kind.__name__}")
    steps = game._notation.split(moves, allowed + 1)
    _check_count(len(steps), allowed)
    return steps


def _parse_and_push(game: Game[Any], text: str) -> None:
    number = len(game._steps) + 1
    try:
        step = game._notation.read(text)
    except InvalidMoveError as error:
        raise error.at_step(number, text) from None
    if not game._board.push(step):
        raise (_why_over(game) or game._why_illegal(step)).at_step(number, text)
    game._steps.append(step)


def _why_over(game: Game[Any]) -> IllegalMoveError | None:
    if not (result := game.result):
        return None
    if not game._steps:
        return IllegalMoveError.of("began_over")
    cause = f"after_{result.reason}" if result.reason in DRAWS_BY_RULE else "after_end"
    return IllegalMoveError.of(cause, last_step=len(game._steps))
