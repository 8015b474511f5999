"""A stored room's JSON. Fields that this release does not know pass through it unchanged."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.inspect import StructType, TupleType, Type, UnionType, type_info

from kmserver.problems import ProblemError
from kmserver.rooms.state.model import FORMAT, RoomState

_UNKNOWN = "unknown_fields"
_ROOM = type_info(RoomState)


class _Header(Struct):
    format: int


def encode(room: RoomState) -> bytes:
    stored = msgspec.json.encode(room)
    if _UNKNOWN.encode() not in stored:
        return stored
    return msgspec.json.encode(_spread_unknown(msgspec.json.decode(stored)))


def decode(stored: bytes) -> RoomState:
    try:
        found = msgspec.json.decode(stored, type=_Header).format
        if found != FORMAT:
            raise unreadable(f"it has format {found}, and this server knows only {FORMAT}")
        try:
            return msgspec.json.decode(stored, type=RoomState)
        except msgspec.ValidationError:  # damage fails again below
            return msgspec.convert(_gather_unknown(msgspec.json.decode(stored)), RoomState)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise unreadable(f"it is damaged ({error})") from None


def unreadable(cause: str) -> ProblemError:
    return ProblemError("room_unreadable", f"the stored room can't be used: {cause}")


def _gather_unknown(room: Any) -> Any:
    for part, known in _objects(room, _ROOM):
        part[_UNKNOWN] = {name: part.pop(name) for name in list(part) if name not in known}
    return room


def _spread_unknown(room: Any) -> Any:
    for part, _ in _objects(room, _ROOM):
        part |= part.pop(_UNKNOWN, {}) | part
    return room


def _objects(value: Any, kind: Type) -> list[tuple[dict[str, Any], set[str]]]:
    """Each JSON object within `value` that stands for a struct, with that struct's field names."""
    if isinstance(kind, UnionType):
        return [found for choice in kind.types for found in _objects(value, choice)]
    if isinstance(kind, TupleType) and isinstance(value, list):
        items = zip(value, kind.item_types, strict=False)
        return [found for item in items for found in _objects(*item)]
    if isinstance(kind, StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in kind.fields if field.name != _UNKNOWN}
        inner = [found for name in fields for found in _objects(value.get(name), fields[name])]
        return [(value, set(fields)), *inner]
    return []
