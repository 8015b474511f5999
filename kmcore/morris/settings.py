"""The numbers that shape the search. `python -m bench.morris.match` plays one set against another.

Depths are in quarters of a turn, and scores in hundredths of a piece.
"""

from typing import NamedTuple

from kmcore.morris.values import BoardName


class Settings(NamedTuple):
    max_turns: int = 60
    selective: bool = True  # False tries every step, whatever the widths
    quiescence_turns: int = 2  # how many turns of mills are played out past the horizon
    width_base: int = 4  # the quiet steps tried are width_base + width_growth * turns² / 4
    width_growth: int = 2
    capture_width: int = 4  # the captures tried are 1 + capture_width * (turns + 1) / 4
    urgent_share: int = 100  # percent of the quiet steps tried where a mill is one step away
    reduction: int = 60  # percent of ln(turns + 1) * ln(steps tried + 1) that a late step loses
    doubt: int = 8  # the further depth that it loses if its guess is 512 below the best
    history_weight: int = 500  # the most that cut-offs can add to a step's guess
    block_cost: int = 2  # the depth that blocking a mill uses up
    futile_turns: int = 3  # the next two margins apply with at most this many turns left
    futility_margin: int = 50  # for each of them, the lead over beta that ends a search
    hopeless_margin: int = 50  # and the lag behind alpha that leaves only one quiet step
    unknown_reduction: int = 4  # the depth lost by a position that the table has no step for
    aspiration: int = 40  # how far a score is expected to move from one pass to the next
    lone_caution: int = 350  # what a placement must gain to come before the only mill or block
    caution: int = 200  # and one on the frame, to come before several that are all elsewhere


SETTINGS: dict[BoardName, Settings] = {
    "cube": Settings(),
    "classic": Settings(
        capture_width=6,
        urgent_share=25,
        reduction=80,
        history_weight=300,
        futility_margin=40,
        lone_caution=0,
    ),
}
