"""Game records: tags and numbered turns, after the manner of PGN."""

import json
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from kmcore.errors import GameError, GameOverError, InvalidOptionsError, InvalidRecordError, quote
from kmcore.game import Game
from kmcore.options import later_options_set, omitted_defaults, read_options
from kmcore.registry import GAMES, find_game, new_game
from kmcore.replay import play_sliced, read_movetext, steps_of
from kmcore.slicing import Sliced, run_to_end
from kmcore.tags import Tags, describe, find_tag, read_tags, tag_for
from kmcore.values import Player, Result

FORMAT = "1"
FORMAT_WITH_LATER_OPTIONS = "2"  # so that kmcore 0.1 refuses it, and does not ignore their tags

_TURNS_PER_SLICE = 400
_CHARACTERS_PER_SLICE = 8192
_RESULT_BY_WINNER = {1: "1-0", 2: "0-1", None: "1/2-1/2"}
_TAG_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"'})  # as in PGN
_ESCAPES_AS_CP1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


def write_record(game: Game[Any], resigned: Player | None = None) -> str:
    """The game as text. `resigned` is the player who gave up an unfinished game, if one did."""
    return run_to_end(write_record_sliced(game, resignation(game, resigned)))


def read_record(
    record: str | bytes, game: str | None = None, options: Mapping[str, object] | None = None
) -> Game[Any]:
    """Replay a record. `game` and `options` fill in for tags that it lacks."""
    text = run_to_end(decode_record_sliced(record)) if isinstance(record, bytes) else record
    return run_to_end(read_record_sliced(text, game, options))


def resignation(game: Game[Any], resigned: Player | None) -> Result | None:
    if resigned is None:
        return None
    if resigned not in (1, 2):
        raise ValueError(f"resigned must be player 1 or 2, not {resigned!r}")
    if game.result:
        raise GameOverError("the game is over, so nobody can resign it")
    return Result(2 if resigned == 1 else 1, "resigned")


def write_record_sliced(
    game: Game[Any], result: Result | None, more_tags: Mapping[str, str] | None = None
) -> Sliced[str]:
    """`result` counts only if the board has none, as after a resignation or on time."""
    version = FORMAT_WITH_LATER_OPTIONS if later_options_set(game.options) else FORMAT
    tags = {"Format": version, **describe(game.name, game.options)}
    if game.start is not None:
        tags["Position"] = game.start
    tags |= more_tags or {}
    if game.result:
        tags["Result"] = _RESULT_BY_WINNER[game.result.winner]
    elif result:
        tags["Result"] = "*" if result.reason == "aborted" else _RESULT_BY_WINNER[result.winner]
        tags["Termination"] = result.reason
    header = [f'[{name} "{value.translate(_TAG_ESCAPES)}"]' for name, value in tags.items()]
    turns = yield from _numbered_turns(game)
    return "\n".join([*header, "", *turns, tags.get("Result", "*"), ""])


def read_record_sliced(
    record: str, game: str | None, options: Mapping[str, object] | None
) -> Sliced[Game[Any]]:
    text = yield from read_movetext(record)
    of_options = [
        tag_for(name) for kind in GAMES.values() for name in kind.options_type.__struct_fields__
    ]
    tags = yield from read_tags(text, ["Format", "Game", "Position", *of_options])
    try:
        replayed = _set_up(tags, game, options)
    except GameError:
        text.check_syntax(len(text.moves) + 1)  # it is the cause of any tag that seems missing
        raise
    yield from play_sliced(replayed, steps_of(replayed, text))
    return replayed


def decode_record_sliced(content: bytes) -> Sliced[str]:
    """A file's text. A record begins with ASCII, as JSON does, so JSON's detection is exact.

    Bytes that are not UTF-8 count as Windows-1252: outside comments that is an en dash or a
    no-break space, on which the Windows code pages agree.
    """
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding, "surrogateescape" if "utf-8" in encoding else "strict")
    except UnicodeDecodeError as error:
        raise InvalidRecordError(f"the file is damaged: {error}") from None
    parts = []
    for start in range(0, len(text), _CHARACTERS_PER_SLICE):
        if start:
            yield
        parts.append(text[start : start + _CHARACTERS_PER_SLICE].translate(_ESCAPES_AS_CP1252))
    return "".join(parts)


def _set_up(tags: Tags, game: str | None, options: Mapping[str, object] | None) -> Game[Any]:
    version = find_tag(tags, "Format")
    if version not in (None, FORMAT, FORMAT_WITH_LATER_OPTIONS):
        raise InvalidRecordError(f"the record has format {quote(version)}; only 1 and 2 are known")
    name = (find_tag(tags, "Game") or "").lower() or game
    if name is None:
        raise InvalidRecordError("the record has no Game tag, and no game was named beside it")
    # Options that were meant for another game than the record's say nothing about it.
    beside = dict(options or {}) if game is None or find_game(game).name == name else {}
    tagged = _tagged_options(tags, name)
    if version:  # one of our own, where an option that is omitted at its default is not lacking
        kind = find_game(name).options_type
        defaults = omitted_defaults(kind)
        read_options(kind, {option: beside.get(option) for option in defaults})
        beside |= defaults
        if version == FORMAT_WITH_LATER_OPTIONS and defaults.keys().isdisjoint(tagged):
            raise InvalidRecordError("the record has format '2', but lacks the tag that needs it")
    return new_game(name, beside | tagged, find_tag(tags, "Position"))


def _tagged_options(tags: Tags, game: str) -> dict[str, object]:
    try:
        kind = find_game(game).options_type
        texts = {
            name: value.lower()
            for name in kind.__struct_fields__
            if (value := find_tag(tags, tag_for(name))) is not None
        }
        options = read_options(kind, texts, from_text=True)
    except InvalidOptionsError as error:
        raise InvalidRecordError(f"the record can't be used: {error}") from None
    values = {name: getattr(options, name) for name in texts}
    if None in values.values():
        raise InvalidRecordError("the record can't be used: an option's tag says \"null\"")
    return values


def _numbered_turns(game: Game[Any]) -> Sliced[list[str]]:
    moves = game.moves
    turns = groupby(range(len(moves)), key=game._board.mover)
    lines = []
    for number, (_, indexes) in enumerate(turns, 1):
        lines.append(f"{number}. {' '.join(map(moves.__getitem__, indexes))}")
        if number % _TURNS_PER_SLICE == 0:
            yield
    return lines
