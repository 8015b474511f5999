"""A room's rounds, read from their records."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from kmclient import ApiError, Client, Room, Spec, State
from kmclient.games import Player, Result
from kmclient.terminal.endings import ended_by
from kmclient.terminal.errors import KmError
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.replay import Replay
from kmclient.terminal.views import theme
from kmclient.terminal.views.room import describe_series
from kmclient.terminal.views.status import describe_status
from kmclient.terminal.views.words import count

NO_ADVICE = "the computer gives no advice during an online game"

_WINNERS: dict[str, Player] = {"1-0": 1, "0-1": 2}
_ENDING = re.compile(r'^\[Result "(.*)"\]\n\[Termination "(.*)"\]$', re.MULTILINE)


class Round(NamedTuple):
    number: int
    state: State
    record: str


def open_round(client: Client, room: Room, number: int) -> Round:
    if not 1 <= number <= room.round:
        raise KmError(f"there is no round {number}: the room is in round {room.round}", "no_round")
    try:
        record = client.room_record(room.id, number)
    except ApiError as error:
        if error.code != "not_found":
            raise
        raise KmError(f"the server no longer has round {number}", "no_round") from None
    state = client.state(Spec(record=record))
    if ending := _ENDING.search(record):
        state = ended_by(state, Result(_WINNERS.get(ending[1]), ending[2]))
    return Round(number, state, record)


def replay_round(presenter: Presenter, room: Room, number: int) -> Replay:
    """No round has verdicts while one is played, since an earlier one may have its position."""
    played = open_round(presenter.client, room, number)
    no_advice = None if room.status == "finished" else NO_ADVICE
    return Replay(presenter, played.state, record=played.record, no_advice=no_advice)


def list_rounds(presenter: Presenter, room: Room) -> None:
    screen, rounds = presenter.screen, list(_kept_rounds(presenter.client, room))[::-1]
    results = [{"round": each.number, "result": each.state.result} for each in rounds]
    screen.emit("rounds", series=room.series, rounds=results)
    for number, state, _ in rounds:
        unfinished = Text("In play." if number == room.round else "Left unfinished.")
        outcome = describe_status(state) if state.result else unfinished
        length = f" {count(len(state.moves), 'step')}."
        screen.say(Text.assemble((f"{number:4}. ", theme.LABEL), outcome, (length, theme.LABEL)))
    screen.say(describe_series(room), "Type replay and a round's number to open it.")


def _kept_rounds(client: Client, room: Room) -> Iterator[Round]:
    """Newest first, as far back as the server has them."""
    for number in range(room.round, 0, -1):
        try:
            yield open_round(client, room, number)
        except KmError:
            return
