"""Time controls as players write them: 5+3 is five minutes, and three seconds more a turn."""

import re
from argparse import ArgumentTypeError

from kmclient import Clock

DEFAULT_CLOCK = Clock(300, 3)

_LONGEST = Clock(604_800, 86_400)  # checked here too, since the server's refusal is in seconds
_SECONDS = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
_CLOCK = re.compile(r"([0-9]{1,7})([dhms]?)(?:\+([0-9]{1,7})s?)?")


def read_clock(text: str) -> Clock:
    if not (parts := _CLOCK.fullmatch(text.lower().replace(" ", ""))):
        raise ArgumentTypeError("write it as 10+5, for 10 minutes and 5 seconds more a turn")
    clock = Clock(int(parts[1]) * _SECONDS[parts[2] or "m"], int(parts[3] or 0))
    if not 0 < clock.initial_s <= _LONGEST.initial_s or clock.increment_s > _LONGEST.increment_s:
        raise ArgumentTypeError(f"a clock is from 1s+0 to {write_clock(_LONGEST)}")
    return clock


def write_clock(clock: Clock) -> str:
    initial = clock.initial_s
    unit = next(unit for unit, seconds in _SECONDS.items() if initial % seconds == 0)
    return f"{initial // _SECONDS[unit]}{unit.replace('m', '')}+{clock.increment_s}"
