"""Calls that are past each limit, and the heaviest that are within them."""

import json
from base64 import b64encode
from collections.abc import Iterator
from typing import Any, NamedTuple

from bench.server.long_game import long_game
from kmcore import Morris, write_record
from kmserver.wire import MAX_BYTES

LONGEST_STEPS = 6300
USUAL_STEPS = 200

_ROOM_FOR_FIELDS = 200


class Case(NamedTuple):
    name: str
    path: str  # in which {room} stands for a Morris room's id
    body: bytes


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _fill(unit: str, spare: int = 0) -> str:
    """As many of `unit` as a body has room for, less `spare` bytes."""
    return unit * ((MAX_BYTES - _ROOM_FOR_FIELDS - spare) // (len(_json(unit)) - 2))


def _morris(name: str, path: str = "/v1/state", **fields: Any) -> Case:
    return Case(name, path, _json({"game": "morris", **fields}))


def _array(unit: bytes) -> bytes:
    return b"[%b]" % b",".join([unit] * ((MAX_BYTES - _ROOM_FOR_FIELDS) // (len(unit) + 1)))


def past_the_limits() -> Iterator[Case]:
    """Each must get too_large."""
    yield Case("size", "/v1/state", b" " * (MAX_BYTES + 1))
    yield Case("nesting: brackets", "/v1/state", b"[" * MAX_BYTES)
    yield Case("nesting: after strings", "/v1/state", _array(b'"["')[:-1] + b"," + b"[" * 40)
    yield Case("nesting: after escapes", "/v1/state", b"[%b," % _json(_fill("\\")) + b"[" * 40)
    yield Case("arrays and objects", "/v1/state", _array(b"[" * 30 + b"]" * 30))
    yield Case("batch: numbers", "/rpc", _array(b"1"))
    yield Case(
        "batch: objects", "/rpc", _array(b'{"jsonrpc":"2.0","method":"games.list","id":100000000}')
    )
    yield Case("steps: list", "/v1/state", b'{"game":"morris","moves":%b}' % _array(b'"a"'))
    call = {"jsonrpc": "2.0", "id": 1, "method": "games.state"}
    params = {"game": "morris", "moves": ["a"] * 65_000}
    yield Case("steps: list, by JSON-RPC", "/rpc", _json(call | {"params": params}))
    for name, unit in {"words": "a ", "numbered": "1. a ", "joined": "a1x"}.items():
        yield _morris(f"steps: {name}", moves=_fill(unit))
    yield _morris("steps: joined, in a list", moves=["a1xa1xa1"] * 10_000)
    yield _morris("steps: after a game", moves=[*long_game(LONGEST_STEPS), "a1x" * 60_000])
    for name, unit in {"comments": "{}", "tags": '[a""]'}.items():
        yield _morris(f"steps: after {name}", moves=_fill(unit, 20_002) + "a " * 10_001)
        yield _morris(f"steps: record of {name}", record=_fill(unit, 20_002) + "a " * 10_001)
        yield _morris(f"steps: joined, after {name}", record=_fill(unit, 20_002) + "1x" * 10_001)
    yield Case("steps: room move", "/v1/rooms/{room}/move", _json({"move": _fill("a1x")}))


def games(steps: int) -> Iterator[Case]:
    """Each way to give a game of so many steps, and each thing to ask of it."""
    moves = long_game(LONGEST_STEPS)[:steps]
    game = Morris()
    game.play(moves)
    text, record = " ".join(moves), write_record(game)
    yield _morris("state: list", moves=moves)
    yield _morris("state: text", moves=text)
    yield _morris("state: lower case", moves=text.lower())
    yield _morris("state: capitals, spaced", moves=text.upper().replace("-", " \u2013 "))
    yield _morris("state: record", record=record)
    yield _morris("state: illegal last step", moves=[*moves, moves[-1]])
    yield _morris("history", "/v1/history", moves=moves)
    yield _morris("record: lower case", "/v1/record", moves=text.lower())
    yield _morris("move: medium", "/v1/ai/move", moves=moves, level="medium")
    yield _morris("move: hard", "/v1/ai/move", moves=moves, level="hard", time_ms=1)
    yield _morris("hint: every step", "/v1/ai/hint", moves=moves, top=10_000, time_ms=1)
    yield _morris("review", "/v1/ai/review", moves=moves, time_ms=1)


def full_bodies() -> Iterator[Case]:
    """Whatever else fills a body, whether it is then answered or refused."""
    units = {
        "comments": "{}",
        "move numbers": "1.",
        "tags": '[a""]',
        "Game tags": '[Game"morris"]',
        "dashes": "-",
        "spaced dashes": "- ",
        "digits": "1",
        "Greek capitals": "\u03a3",
    }
    for name, unit in units.items():
        yield _morris(f"moves of {name}", moves=_fill(unit))
        yield _morris(f"record of {name}", record=_fill(unit))
    for name in ("dashes", "digits", "Greek capitals"):
        yield Case(
            f"room move of {name}", "/v1/rooms/{room}/move", _json({"move": _fill(units[name])})
        )
    yield _morris("tag of many words", record=f'[Position "{_fill("ab ")}"]')
    yield _morris("position of many words", position=_fill("ab "))
    yield _morris("position of many marks", position=_fill(".") + " 1 0 0 0 0")
    names: dict[str, Any] = {f"{number:x}": 1 for number in range(29_000)}
    yield _morris("unknown options", options=names)
    yield _morris("unknown options, with a record", options=names, record="*")
    yield _morris("unknown fields", **names)
    yield _morris("list with a number last", moves=[*["a"] * 9999, 1])
    file = b64encode(b"\x96" * (3 * (MAX_BYTES - _ROOM_FOR_FIELDS) // 4)).decode()
    yield Case("decode: Windows-1252", "/v1/record/decode", _json({"file": file}))
    yield Case("hint: all of the book", "/v1/ai/hint", _json({"game": "dots", "top": 10_000}))
    flying = "1......2......" * 8 + ".... 1 0 0 0 0"
    yield _morris("move: medium, flying", "/v1/ai/move", position=flying, level="medium")
    yield _morris("hint: flying", "/v1/ai/hint", position=flying, top=10_000, time_ms=500)
