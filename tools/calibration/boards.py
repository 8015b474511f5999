"""The boards that are calibrated, and the files that the results are shipped in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from kmcore import Game
from kmcore.boards import new_board

SETUPS: dict[str, tuple[str, dict[str, object]]] = {
    **{f"dots-{side}x{side}": ("dots", {"rows": side, "cols": side}) for side in (4, 5, 7)},
    "classic": ("classic", {}),
    "cube": ("cube", {}),
}
BOARDS: dict[str, Callable[[], Game[Any]]] = {
    board: partial(new_board, *setup) for board, setup in SETUPS.items()
}


def points(game: Game[Any], player: int) -> float:
    assert game.result
    return 0.5 if game.result.winner is None else float(game.result.winner == player)


def update_shipped(path: Path, board: str, value: object) -> None:
    """Replace one board's entry. An innermost object takes one line, so that diffs are plain."""
    entries = msgspec.json.decode(path.read_bytes()) | {board: msgspec.to_builtins(value)}
    path.write_text(_format(dict(sorted(entries.items()))) + "\n")


def _format(value: Any, indent: str = "") -> str:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    if not any(isinstance(part, dict | list) for part in parts):
        return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    is_object, inner = isinstance(value, dict), indent + "  "
    labels = [f'"{key}": ' if is_object else "" for key in value]
    lines = (
        inner + label + _format(part, inner) for label, part in zip(labels, parts, strict=True)
    )
    opening, closing = "{}" if is_object else "[]"
    return opening + "\n" + ",\n".join(lines) + "\n" + indent + closing
