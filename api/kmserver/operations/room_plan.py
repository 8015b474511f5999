"""Checks what a caller asks of a new room."""

import unicodedata
from typing import Any

from msgspec import to_builtins

from kmcore import Game, Player
from kmserver import wire
from kmserver.operations.caller import Caller
from kmserver.operations.operation import invalid
from kmserver.operations.opponent import opponent_for
from kmserver.operations.room_params import (
    MAX_METADATA_BYTES,
    MAX_OPENING_STEPS,
    ClockParams,
    CreateParams,
)
from kmserver.operations.spec import Spec
from kmserver.problems import ProblemError
from kmserver.rooms.rules.creation import Plan
from kmserver.rooms.secrets import idempotency_record, new_secret
from kmserver.rooms.state.model import ClockState, Start

# Control characters, line ends, and what would turn the text around a name the other way.
_BANNED_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_BANNED_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_INVISIBLE = {"Zs", "Cf"}  # spaces, and the joiners and marks that some scripts need


async def plan_room(
    params: CreateParams, caller: Caller, action: str = ""
) -> tuple[Plan, str | None]:
    """The plan, and its idempotency record."""
    if params.public and not params.clock:
        raise invalid("clock", "a public room needs a clock, so that its game always ends")
    spec = Spec(
        game=params.game, options=params.options, position=params.position, moves=params.moves
    )
    game = await caller.run_sliced(spec.replay())
    opponent = opponent_for(game, params.level, params.strength)
    plan = Plan(
        game=params.game,
        options=to_builtins(game.options),
        seat=_random_seat(params.key) if params.seat == "random" else params.seat,
        level=opponent.level if params.mode == "computer" else None,
        require_presence=params.require_presence,
        clock=_clock_of(params.clock) if params.clock else None,
        public=params.public,
        name=check_name(params.name),
        metadata=_check_metadata(params.metadata),
        start=_start_of(game),
        strength=opponent.strength if params.mode == "computer" else None,
    )
    # Newer fields are left out at their defaults, so that every release finds the same record.
    defaults = Plan._field_defaults.items()
    asked = dict(each for each in plan._asdict().items() if each not in defaults)
    asked |= {"seat": params.seat, **({"action": action} if action else {})}
    owner = caller.client.key_name
    return plan._replace(owner=owner), idempotency_record(params.key, asked)


def check_name(name: str | None) -> str | None:
    for character in name or "":
        is_banned = unicodedata.category(character) in _BANNED_CATEGORIES
        if is_banned or unicodedata.bidirectional(character) in _BANNED_DIRECTIONS:
            raise invalid(
                "name", f"a name may not have the control character U+{ord(character):04X}"
            )
    if name is not None and all(unicodedata.category(each) in _INVISIBLE for each in name):
        raise invalid("name", "a name may not be blank; leave it out instead")
    return name


def _clock_of(clock: ClockParams) -> ClockState:
    return ClockState(initial_s=clock.initial_s, increment_s=clock.increment_s or 0)


def _random_seat(key: str | None) -> Player:
    """Derived from the key, if there is one, so that a retry asks for the same."""
    return 1 if int(new_secret("seat", key), 16) % 2 else 2


def _check_metadata(metadata: dict[str, Any] | None) -> dict[str, Any] | None:
    if (size := len(wire.encode(metadata))) > MAX_METADATA_BYTES:
        detail = f"metadata may have {MAX_METADATA_BYTES} bytes as JSON, and this has {size}"
        raise invalid("metadata", detail)
    if _has_rounded_number(metadata):
        raise invalid("metadata", "a number past 64 bits would come back rounded; send it as text")
    return metadata


def _has_rounded_number(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_rounded_number, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float) and abs(value) >= 2**63


def _start_of(game: Game[Any]) -> Start | None:
    moves = game.moves
    if len(moves) > MAX_OPENING_STEPS:
        detail = f"a room may start after {MAX_OPENING_STEPS} steps at most; give its position"
        raise ProblemError("too_large", detail, field="moves")
    if game.turn is None:
        raise invalid("moves" if moves else "position", "a room can't start from a finished game")
    if game.start is None and not moves:
        return None
    return Start(position=game.start, moves=" ".join(moves), turn=game.turn)
