"""What time alone brings about. A printed clock stands still, so these are said as they come."""

from collections.abc import Iterator
from typing import NamedTuple

from rich.text import Text

from kmclient import Room
from kmclient.terminal.views import theme
from kmclient.terminal.views.room import CLAIM_IS_DUE, seconds_to_claim

_WARNINGS_S = (60, 30, 10)
_FIRST_TURN_S = 60
_CORRESPONDENCE_S = 3600  # from this initial time up, a first turn has no limit of its own


class Reminder(NamedTuple):
    seconds: float  # after the room's `now`
    text: str


def reminders_for(room: Room) -> list[Reminder]:
    """Those still to come if the room stays as it is, soonest first."""
    reminders = []
    if (seconds := seconds_to_claim(room)) is not None:
        reminders.append(Reminder(seconds, CLAIM_IS_DUE))
    if room.you and _is_on_the_clock(room):
        left = (room.seats[room.you - 1].clock_ms or 0) / 1000
        reminders += [Reminder(left - each, f"You have {each} s left.") for each in _WARNINGS_S]
    return sorted(each for each in reminders if each.seconds > 0)


def first_turn_warning(room: Room) -> Iterator[Text]:
    """The one deadline that the clocks don't show."""
    if not (room.you and room.clock and _is_on_the_clock(room)):
        return
    is_first = room.state.undo_to[room.you - 1] is None
    if is_first and _FIRST_TURN_S < room.clock.initial_s < _CORRESPONDENCE_S:
        yield Text(f"A first turn that takes {_FIRST_TURN_S} s aborts the game.", theme.LABEL)


def _is_on_the_clock(room: Room) -> bool:
    return bool(room.clock) and room.status == "playing" and room.state.turn == room.you
