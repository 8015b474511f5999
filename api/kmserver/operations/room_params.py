"""What the room.* operations take."""

from typing import Annotated

from msgspec import Meta

from kmcore import Level, Player
from kmserver.ai.player import DEFAULT_LEVEL
from kmserver.operations.operation import Params
from kmserver.rooms.view import Mode
from kmserver.shapes import AnyOptions, GameName

MAX_WAIT_SECONDS = 25
SHORTEST_KEY = 22  # 128 random bits in base 64

_KEY = "An idempotency key: a random secret, new for each call, that makes the call safe to repeat."
_TOKEN = "A seat's token. REST takes it as `Authorization: Bearer TOKEN`."

Key = Annotated[str, Meta(min_length=SHORTEST_KEY, description=_KEY)]


class CreateParams(Params, frozen=True, kw_only=True):
    game: GameName
    options: AnyOptions | None = None
    mode: Annotated[Mode, Meta(description="Who takes the other seat.")] = "online"
    level: Annotated[Level, Meta(description="The computer's level, if it plays.")] = DEFAULT_LEVEL
    seat: Annotated[Player, Meta(description="Your seat. Player 1 moves first.")] = 1
    require_presence: Annotated[
        bool, Meta(description="Whether online moves need both seats connected.")
    ] = True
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


class WriteParams(RoomParams, frozen=True, kw_only=True):
    key: Key | None = None


class JoinParams(WriteParams, frozen=True, kw_only=True):
    invite: Annotated[str | None, Meta(description="Required, unless there is a token.")] = None


class VersionParams(WriteParams, frozen=True, kw_only=True):
    version: Annotated[
        int | None, Meta(description="Refuse the call unless the game is at this version.")
    ] = None


class StepParams(VersionParams, frozen=True, kw_only=True):
    move: Annotated[str, Meta(description="One step, with any captures joined to it.")]


class LevelParams(WriteParams, frozen=True, kw_only=True):
    level: Level


class AnswerParams(WriteParams, frozen=True, kw_only=True):
    request_id: Annotated[str, Meta(description="The `id` of the room's `request`.")]
