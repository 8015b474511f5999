"""What the room.* operations take."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from kmcore import Level
from kmserver.operations.operation import Params
from kmserver.operations.opponent import LevelParam, StrengthParam
from kmserver.rooms.view import Mode
from kmserver.shapes import AnyOptions, GameName

MAX_WAIT_SECONDS = 25
MAX_NAME_CHARACTERS = 30
MAX_METADATA_BYTES = 1024
MAX_OPENING_STEPS = 1000
SHORTEST_KEY = 22  # 128 random bits in base 64

_KEY = "An idempotency key: a random secret, new for each call, that makes the call safe to repeat."
_TOKEN = "A seat's token. REST takes it as `Authorization: Bearer TOKEN`."

Key = Annotated[str, Meta(min_length=SHORTEST_KEY, description=_KEY)]
Name = Annotated[str, Meta(max_length=MAX_NAME_CHARACTERS, description="Your seat's name.")]


class ClockParams(Params, frozen=True, kw_only=True):
    """Each player's time for a round, and what each of their turns adds to it."""

    initial_s: Annotated[int, Meta(ge=1, le=604_800)]
    increment_s: Annotated[int, Meta(ge=0, le=86_400)] | None = 0


class CreateParams(Params, frozen=True, kw_only=True):
    game: GameName
    options: AnyOptions | None = None
    mode: Annotated[Mode, Meta(description="Who takes the other seat.")] = "online"
    level: LevelParam = None
    strength: StrengthParam = None
    seat: Annotated[
        Literal[1, 2, "random"], Meta(description="Your seat. Player 1 moves first.")
    ] = 1
    require_presence: Annotated[
        bool, Meta(description="Whether online moves need both seats connected.")
    ] = True
    clock: ClockParams | None = None
    public: Annotated[
        bool, Meta(description="Whether it is in the lobby, and open to anyone. It needs a clock.")
    ] = False
    name: Name | None = None
    metadata: Annotated[
        dict[str, Any] | None, Meta(description="Your own object, up to 1 KiB. Spectators see it.")
    ] = None
    position: Annotated[str | None, Meta(description="Where each round starts.")] = None
    moves: Annotated[
        list[str] | str | None, Meta(description="Steps that begin each round. Undo stops there.")
    ] = None
    key: Key | None = None


class RoomParams(Params, frozen=True, kw_only=True):
    id: Annotated[str, Meta(description="The room.")]
    token: Annotated[str | None, Meta(description=_TOKEN)] = None


class GetParams(RoomParams, frozen=True, kw_only=True):
    after: Annotated[int | None, Meta(description="The `seq` that you have seen.")] = None
    wait: Annotated[
        float, Meta(ge=0, le=MAX_WAIT_SECONDS, description="Seconds to wait for another `seq`.")
    ] = 0


class SubscribeParams(RoomParams, frozen=True, kw_only=True):
    resume: Annotated[
        str | None, Meta(description="In an automatic reconnect, the `connection` that was lost.")
    ] = None


class RoundParams(RoomParams, frozen=True, kw_only=True):
    round: Annotated[
        Annotated[int, Meta(ge=1)] | None, Meta(description="An earlier round, of the last 20.")
    ] = None


class WriteParams(RoomParams, frozen=True, kw_only=True):
    key: Key | None = None


class JoinParams(WriteParams, frozen=True, kw_only=True):
    invite: Annotated[
        str | None, Meta(description="Required, unless the room is public or there is a token.")
    ] = None
    name: Name | None = None


class VersionParams(WriteParams, frozen=True, kw_only=True):
    version: Annotated[
        int | None, Meta(description="Refuse the call unless the game is at this version.")
    ] = None


class StepParams(VersionParams, frozen=True, kw_only=True):
    move: Annotated[str, Meta(description="One step, with any captures joined to it.")]


class LevelParams(WriteParams, frozen=True, kw_only=True):
    """One of `level` and `strength` is required."""

    level: Level | None = None
    strength: StrengthParam = None


class AnswerParams(WriteParams, frozen=True, kw_only=True):
    request_id: Annotated[str, Meta(description="The `id` of the room's `request`.")]
