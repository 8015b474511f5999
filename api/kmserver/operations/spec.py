"""How a call without a room says which game it is about."""

from typing import Annotated, Any

from msgspec import Meta

from kmcore import Game, InvalidPositionError, InvalidRecordError, new_game
from kmcore.record import read_record_sliced
from kmcore.replay import play_sliced
from kmcore.slicing import Sliced
from kmcore.tags import checked_description
from kmserver.operations.operation import Params, invalid
from kmserver.problems import from_engine
from kmserver.shapes import AnyOptions, GameName

SPEC_ERRORS = ("invalid_position", "invalid_move", "illegal_move")


class Spec(Params, frozen=True, kw_only=True):
    game: GameName | None = None
    options: AnyOptions | None = None
    position: Annotated[
        str | None, Meta(description="A position string to start from, instead of the empty board.")
    ] = None
    moves: Annotated[
        list[str] | str | None, Meta(description="The steps to play, as a list or as one text.")
    ] = None
    record: Annotated[
        str | None,
        Meta(
            description="A game record, in place of `position` and `moves`. `game` and `options` "
            "then only fill in for tags that it lacks; without a record, `game` is required."
        ),
    ] = None
    record_number: Annotated[
        Annotated[int, Meta(ge=1)] | None,
        Meta(description="Which game to take, from 1, if the record has several."),
    ] = None
    tags: Annotated[
        dict[str, str] | None,
        Meta(description="A state's `tags`, so that they reach the next state and the record."),
    ] = None

    def replay(self) -> Sliced[Game[Any]]:
        game = yield from (self._play() if self.record is None else self._read(self.record))
        try:
            game.tags |= checked_description(self.tags) if self.tags else {}
        except InvalidRecordError as error:
            raise from_engine(error, "tags") from None
        return game

    def _play(self) -> Sliced[Game[Any]]:
        if self.game is None:
            raise invalid("game", "game is required, unless there is a record")
        if self.record_number:
            raise invalid("record_number", "record_number needs a record")
        game = new_game(self.game, self.options, self.position)
        if self.moves:
            yield from play_sliced(game, self.moves)
        return game

    def _read(self, record: str) -> Sliced[Game[Any]]:
        for name in ("position", "moves"):
            if getattr(self, name) is not None:
                raise invalid(name, f"give either a record or {name}, not both")
        try:
            return (
                yield from read_record_sliced(record, self.game, self.options, self.record_number)
            )
        except InvalidPositionError as error:
            raise from_engine(error, "record") from None
