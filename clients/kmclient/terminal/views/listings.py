"""Rooms in a line each: those of the lobby, and one's own."""

from collections.abc import Sequence

from rich.text import Text

from kmclient import Clock, ListedRoom, Room
from kmclient.games import Options, Player, other
from kmclient.terminal.clocks import write_clock
from kmclient.terminal.views import theme
from kmclient.terminal.views.games import VIEWS
from kmclient.terminal.views.words import count


def describe_kind(game: str, options: Options, clock: Clock | None) -> str:
    board = VIEWS[game].describe_board(options) if game in VIEWS else f"{game} (unknown to km)"
    return f"{board}, {write_clock(clock)}" if clock else board


def describe_listed(room: ListedRoom) -> Text:
    kind = describe_kind(room.game, room.options, room.clock) + ", set start" * room.custom_start
    names = [_who(seat.name, player) for player, seat in enumerate(room.seats, 1) if seat.taken]
    if room.status == "waiting":
        return _row(Text("join", theme.SUGGESTED), kind, [*names[:1], " is waiting"])
    against = Text(" against ").join(names)
    return _row(Text("watch"), kind, [against, (f", {count(room.steps, 'step')}", theme.LABEL)])


def describe_seat(room: Room, player: Player | None) -> Text:
    """A seat that an older km saved does not say which `player` it is."""
    kind = describe_kind(room.state.game, room.state.options, room.clock)
    sides = [_who(seat.name, each) for each, seat in enumerate(room.seats, 1) if seat.taken]
    if room.status == "waiting":
        who = Text("nobody has joined")
    elif player:
        who = Text.assemble("against ", sides[other(player) - 1])
    else:
        who = Text(" against ").join(sides)
    return _row(_standing(room, player), kind, [who, (f", round {room.round}", theme.LABEL)], 10)


def _standing(room: Room, player: Player | None) -> Text:
    result = room.state.result
    if player and room.status == "playing":
        return (
            Text("your turn", theme.SUGGESTED) if room.state.turn == player else Text("their turn")
        )
    if player and result and result.winner:
        return Text("won" if result.winner == player else "lost")
    return Text(room.status)


def _who(name: str | None, player: int) -> Text:
    return theme.user_name(name) if name else theme.name(player)


def _row(
    verb: Text, kind: str, rest: Sequence[Text | str | tuple[str, str]], width: int = 5
) -> Text:
    return Text.assemble(verb, " " * (width - verb.cell_len), f"  {kind:24}  ", *rest)
