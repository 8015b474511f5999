"""A round of a room as a game record."""

from datetime import UTC, datetime

from kmcore import GameError, new_game
from kmcore.record import write_record_sliced
from kmcore.replay import play_sliced
from kmcore.slicing import Sliced
from kmserver.rooms.state.codec import unreadable
from kmserver.rooms.state.model import PLAYERS, RoomState
from kmserver.rooms.state.rounds import Round


def write_round(room: RoomState, played: Round) -> Sliced[str]:
    game = new_game(room.game, room.options, room.position)
    try:
        yield from play_sliced(game, played.moves.split())
    except GameError as error:
        raise unreadable(f"round {played.number} can't be replayed ({error})") from None
    tags = {
        "Date": f"{datetime.fromtimestamp(played.date / 1000, UTC):%Y.%m.%d}",
        "Round": str(played.number),
    }
    for player, name in zip(PLAYERS, played.names, strict=True):
        if name is not None:
            tags[f"Player{player}"] = name
    if room.clock:
        tags["TimeControl"] = f"{room.clock.initial_s}+{room.clock.increment_s}"
    return (yield from write_record_sliced(game, played.result, tags))
