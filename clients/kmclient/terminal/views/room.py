"""What has just happened in a room, and what is due next."""

from collections.abc import Iterator
from datetime import timedelta
from math import ceil

from rich.text import Text

from kmclient import Room
from kmclient.games import other
from kmclient.rooms import Request
from kmclient.terminal.views import theme
from kmclient.terminal.views.status import PAUSED, describe_status
from kmclient.terminal.views.words import REQUESTS, count, in_words

CLAIM_IS_DUE = "You can now type claim, to end the game."


def describe_room_status(room: Room) -> Text:
    if room.status == "waiting":
        return Text(f"Waiting for {'an opponent' if room.public else 'the other player to join'}.")
    if room.status == "paused":
        return PAUSED if room.you else Text("The game is paused.")
    return describe_status(room.state)


def describe_series(room: Room) -> Text:
    first, second, draws = room.series
    drawn = f", {count(draws, 'draw')}" if draws else ""
    score = theme.name(1), f" {first}, ", theme.name(2), f" {second}{drawn}."
    return Text.assemble(f"Round {room.round}. The series: ", *score)


def describe_presence(before: Room, after: Room) -> Iterator[Text]:
    """Who has come, gone or changed their name."""
    for player, (was, now) in enumerate(zip(before.seats, after.seats, strict=True), 1):
        who = theme.name(player)
        if was.taken and now.name and now.name != was.name:
            yield Text.assemble(who, " is now called ", theme.user_name(now.name), ".")
        if player == after.you:
            continue
        if now.taken and not was.taken:
            called = Text.assemble(", as ", theme.user_name(now.name)) if now.name else ""
            yield Text.assemble(who, " has joined", called, ".")
        elif now.connected != was.connected:
            yield Text.assemble(who, " is back." if now.connected else " is away.")


def seconds_to_claim(room: Room) -> float | None:
    """From the room's `now`, for a player whose opponent is away."""
    if room.you and room.claim_at and not room.seats[other(room.you) - 1].connected:
        return (room.claim_at - room.now).total_seconds()
    return None


def can_claim(room: Room) -> bool:
    seconds = seconds_to_claim(room)
    return seconds is not None and seconds <= 0


def describe_claim(room: Room, elapsed: timedelta) -> Iterator[Text]:
    if (seconds := seconds_to_claim(room)) is None or not room.claim_at:
        return
    if (wait := ceil(seconds - elapsed.total_seconds())) <= 0:
        yield Text(CLAIM_IS_DUE)
    else:
        when = f"{room.claim_at.astimezone():%H:%M:%S}, in {wait} s"
        yield Text(f"Unless your opponent returns, you can claim the game from {when}.")


def describe_request(room: Room) -> Iterator[Text]:
    if request := room.request:
        wish = in_words(request.kind, REQUESTS)
        if request.by == room.you:
            yield Text(f"You have asked {wish}. Type decline to withdraw.")
            return
        answer = " Type accept or decline." if room.you else ""
        yield Text.assemble(theme.name(request.by), f" asks {wish}.{answer}")
        if room.you and request.kind == "rematch" and (loss := rematch_loss(room)):
            yield Text(loss)


def rematch_loss(room: Room) -> str | None:
    if room.status not in ("playing", "paused") or not room.state.moves:
        return None
    played = count(len(room.state.moves), "step")
    return f"A rematch drops this unfinished game of {played}, and nobody wins it."


def describe_outcome(request: Request, before: Room, after: Room, *, by_us: bool) -> Iterator[Text]:
    """What became of a request that is no longer open, unless the game itself shows that."""
    wish = f"request {in_words(request.kind, REQUESTS)}"
    if before.version != after.version:
        if before.round == after.round and len(after.state.moves) > len(before.state.moves):
            yield Text(f"The move cancels the {wish}.")
    elif not after.you:
        yield Text(f"The {wish} was declined or withdrawn.")
    elif by_us:
        yield Text(
            f"You have {'withdrawn your' if request.by == after.you else 'declined the'} {wish}."
        )
    else:
        deed = "declined your" if request.by == after.you else "withdrawn the"
        yield Text.assemble(theme.name(other(after.you)), f" has {deed} {wish}.")
