"""Game records: tags and numbered turns, after the manner of PGN."""

import json
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from kmcore.errors import GameOverError, InvalidOptionsError, InvalidRecordError, quote
from kmcore.game import Game
from kmcore.movetext import read_movetext
from kmcore.options import read_options
from kmcore.registry import find_game, new_game
from kmcore.tags import Tags, describe, find_tag, tag_for
from kmcore.values import Player

FORMAT = "1"

_RESULT_BY_WINNER = {1: "1-0", 2: "0-1", None: "1/2-1/2"}
_ESCAPES_AS_CP1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}


def write_record(game: Game[Any], resigned: Player | None = None) -> str:
    """The game as text. `resigned` is the player who gave up an unfinished game, if one did."""
    tags = {"Format": FORMAT, **describe(game.name, game.options)}
    if game.start is not None:
        tags["Position"] = game.start
    if resigned is not None:
        if resigned not in (1, 2):
            raise ValueError(f"resigned must be player 1 or 2, not {resigned!r}")
        if game.result:
            raise GameOverError("the game is over, so nobody can resign it")
        tags |= {"Result": _RESULT_BY_WINNER[3 - resigned], "Termination": "resigned"}
    elif game.result:
        tags["Result"] = _RESULT_BY_WINNER[game.result.winner]
    header = [f'[{name} "{value}"]' for name, value in tags.items()]
    turns = [f"{number}. {' '.join(steps)}" for number, steps in enumerate(_turns(game), 1)]
    return "\n".join([*header, "", *turns, tags.get("Result", "*"), ""])


def read_record(
    record: str | bytes, game: str | None = None, options: Mapping[str, object] | None = None
) -> Game[Any]:
    """Replay a record. `game` and `options` fill in for tags that it lacks."""
    text = read_movetext(decode_record(record) if isinstance(record, bytes) else record)
    if not text.moves:
        text.check_syntax(1)  # a malformed tag is the cause of any that seem to be missing
    tags = text.tags
    version = find_tag(tags, "Format")
    if version not in (None, FORMAT):
        raise InvalidRecordError(f"the record has format {quote(version)}; only {FORMAT} is known")
    name = (find_tag(tags, "Game") or "").lower() or game
    if name is None:
        raise InvalidRecordError("the record has no Game tag, and no game was named beside it")
    # Options that were meant for another game than the record's say nothing about it.
    beside = dict(options or {}) if game is None or find_game(game).name == name else {}
    replayed = new_game(name, beside | _tagged_options(tags, name), find_tag(tags, "Position"))
    replayed.play(text.moves)
    text.check_syntax(len(replayed.moves) + 1)
    return replayed


def decode_record(content: bytes) -> str:
    """A file's text. A record begins with ASCII, as JSON does, so JSON's detection is exact.

    Bytes that are not UTF-8 count as Windows-1252: outside comments that is an en dash or a
    no-break space, on which the Windows code pages agree.
    """
    encoding = json.detect_encoding(content)
    try:
        text = content.decode(encoding, "surrogateescape" if "utf-8" in encoding else "strict")
    except UnicodeDecodeError as error:
        raise InvalidRecordError(f"the file is damaged: {error}") from None
    return text.translate(_ESCAPES_AS_CP1252)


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


def _turns(game: Game[Any]) -> list[list[str]]:
    rewound = game.copy()
    made = [(rewound.pop(), rewound.turn) for _ in game.moves]
    turns = groupby(reversed(made), key=lambda step_and_player: step_and_player[1])
    return [[step for step, _ in turn] for _, turn in turns]
