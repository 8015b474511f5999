"""The table of operations. Every transport, both schemas and /docs are read from it."""

from kmserver.operations import ai, games, lobby, room_actions, rooms
from kmserver.operations.operation import Operation

OPERATIONS: dict[str, Operation] = {
    operation.name: operation
    for module in (games, ai, rooms, room_actions, lobby)
    for operation in module.OPERATIONS
}
