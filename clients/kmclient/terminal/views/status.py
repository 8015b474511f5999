"""What has just happened in a game or a room, and what is due next."""

from collections.abc import Iterator

from rich.text import Text

from kmclient import Room, State
from kmclient.terminal.views import theme
from kmclient.terminal.views.games import VIEWS
from kmclient.terminal.views.words import REQUESTS, in_words

PAUSED = Text("The game is paused. Type resume to go on.")


def describe_steps(before: State, after: State) -> Text:
    """`after` has the steps of `before`, and more."""
    steps = after.moves[len(before.moves) :]
    start = after.last_move_start
    is_one_move = len(steps) == 1 or (start is not None and start <= len(before.moves))
    if not (before.turn and is_one_move):
        return Text(f"Played: {' '.join(steps)}.")
    effect = VIEWS[after.game].describe_events(after.events)
    return Text.assemble(theme.name(before.turn), " plays ", (" ".join(steps), "bold"), effect)


def describe_status(state: State) -> Text:
    """The result, or else who must do what."""
    view = VIEWS[state.game]
    if result := state.result:
        cause = view.describe_ending(state, result.reason)
        if result.reason == "aborted":
            return Text.assemble(("The game was aborted", "bold"), f": {cause}.")
        if result.winner is None:
            return Text.assemble(("A draw", "bold"), f": {cause}.")
        cause = cause.replace("{loser}", theme.NAMES[3 - result.winner])
        return Text.assemble(theme.name(result.winner), f" wins: {cause}.")
    player = state.turn or 1
    task = view.prompt(state, player)
    example = "".join(f", such as {step}" for step in state.legal[:1])
    return Text.assemble(theme.name(player), f" to {task}", (example, theme.LABEL), ".")


def describe_room_status(room: Room) -> Text:
    if room.status == "waiting":
        return Text("Waiting for the other player to join.")
    if room.status == "paused":
        return PAUSED if room.you else Text("The game is paused.")
    return describe_status(room.state)


def describe_change(before: Room, after: Room) -> Iterator[Text]:
    """How the game has changed."""
    old, new = before.state.moves, after.state.moves
    if after.round != before.round:
        yield Text(f"Round {after.round} begins.")
    elif new[: len(old)] != old:
        yield Text("A move was taken back.")
    elif new != old:
        yield describe_steps(before.state, after.state)


def describe_presence(before: Room, after: Room) -> Iterator[Text]:
    """Who has come or gone, and what became of a request."""
    for player, (was, now) in enumerate(zip(before.seats, after.seats, strict=True), 1):
        if player == after.you:
            continue
        if now.taken and not was.taken:
            yield Text.assemble(theme.name(player), " has joined.")
        elif now.connected != was.connected:
            yield Text.assemble(theme.name(player), " is back." if now.connected else " is away.")
    if before.request and not after.request and before.version == after.version:
        yield Text("The request was declined.")


def describe_request(room: Room) -> Iterator[Text]:
    if request := room.request:
        wish = in_words(request.kind, REQUESTS)
        if request.by == room.you:
            yield Text(f"You have asked {wish}. Type decline to withdraw.")
        else:
            answer = " Type accept or decline." if room.you else ""
            yield Text.assemble(theme.name(request.by), f" asks {wish}.{answer}")
