"""What has just happened in a game or a room, and what is due next."""

from collections.abc import Iterator

from rich.text import Text

from kmclient import DotsState, Room, State
from kmclient.terminal.views import theme
from kmclient.terminal.views.words import ENDINGS, REQUESTS, count, in_words

PAUSED = Text("The game is paused. Type resume to go on.")


def tell_steps(before: State, after: State) -> Text:
    """`after` has the steps of `before`, and more."""
    steps = after.moves[len(before.moves) :]
    is_one_move = all(step.startswith("x") for step in steps[1:])
    if not (before.turn and is_one_move):
        return Text(f"Played: {' '.join(steps)}.")
    kinds = [event.type for event in after.events]
    if "ko" in kinds:
        feat = " and fills a whole face. KO!"
    elif "square" in kinds:
        feat = " and closes a square. Well done!"
    elif "mill" in kinds:
        feat = " and closes a mill."
    elif "box" in kinds:
        feat = f" and takes {count(kinds.count('box'), 'box', 'boxes')}."
    else:
        feat = "."
    return Text.assemble(theme.name(before.turn), " plays ", (" ".join(steps), "bold"), feat)


def tell_standing(state: State) -> Text:
    """The result, or else who must do what."""
    if result := state.result:
        cause = in_words(result.reason, ENDINGS)
        if isinstance(state, DotsState) and result.reason == "all_boxes":
            cause = f"{count(max(state.scores), 'box', 'boxes')} to {min(state.scores)}"
        if result.winner is None:
            return Text.assemble(("A draw", "bold"), f": {cause}.")
        cause = cause.replace("{loser}", theme.NAMES[3 - result.winner])
        return Text.assemble(theme.name(result.winner), f" wins: {cause}.")
    player = state.turn or 1
    if isinstance(state, DotsState):
        task = "draw an edge"
    elif state.captures_owed:
        task = f"capture {count(state.captures_owed, 'piece')}"
    else:
        task = f"{state.phase[player - 1]} a piece"
    example = "".join(f", such as {step}" for step in state.legal[:1])
    return Text.assemble(theme.name(player), f" to {task}", (example, theme.LABEL), ".")


def tell_room_standing(room: Room) -> Text:
    if room.status == "waiting":
        return Text("Waiting for the other player to join.")
    if room.status == "paused":
        return PAUSED if room.you else Text("The game is paused.")
    return tell_standing(room.state)


def tell_play(before: Room, after: Room) -> Iterator[Text]:
    """How the game has changed."""
    old, new = before.state.moves, after.state.moves
    if after.round != before.round:
        yield Text(f"Round {after.round} begins.")
    elif new[: len(old)] != old:
        yield Text("A move was taken back.")
    elif new != old:
        yield tell_steps(before.state, after.state)


def tell_company(before: Room, after: Room) -> Iterator[Text]:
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


def tell_request(room: Room) -> Iterator[Text]:
    if request := room.request:
        wish = in_words(request.kind, REQUESTS)
        if request.by == room.you:
            yield Text(f"You have asked {wish}. Type decline to withdraw.")
        else:
            answer = " Type accept or decline." if room.you else ""
            yield Text.assemble(theme.name(request.by), f" asks {wish}.{answer}")
