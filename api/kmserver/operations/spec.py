"""How a call without a room says which game it is about."""

from typing import Annotated, Any

from msgspec import Meta

from kmcore import Game, InvalidPositionError, new_game
from kmcore.record import read_record_sliced
from kmcore.replay import play_sliced
from kmcore.slicing import Sliced
from kmserver.operations.operation import Params, invalid
from kmserver.problems import ProblemError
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

    def replay(self) -> Sliced[Game[Any]]:
        if self.record is not None:
            for name in ("position", "moves"):
                if getattr(self, name) is not None:
                    raise invalid(name, f"give either a record or {name}, not both")
            try:
                return (yield from read_record_sliced(self.record, self.game, self.options))
            except InvalidPositionError as error:
                raise ProblemError("invalid_position", str(error), field="record") from None
        if self.game is None:
            raise invalid("game", "game is required, unless there is a record")
        game = new_game(self.game, self.options, self.position)
        if self.moves:
            yield from play_sliced(game, self.moves)
        return game
