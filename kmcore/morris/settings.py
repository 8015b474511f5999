"""The numbers that shape the search. `python -m bench.morris.match` plays one set against another.

Depths are in quarters of a turn, and scores in hundredths of a piece.
"""

from typing import NamedTuple

from kmcore.morris.values import BoardName


class Settings(NamedTuple):
    max_turns: int = 60
    selective: bool = True  # False searches every step, and cuts off by alpha-beta alone
    quiescence_turns: int = 4  # how many turns of mills are played out past the horizon
    quiescence_width: int = 2  # the mills and captures tried in the first of them; later, one
    width_base: int = 3  # the quiet steps tried are width_base + width_growth * turns² / 4
    width_growth: int = 4
    capture_width: int = 3  # the captures tried are 1 + capture_width * (turns + 1) / 4
    reduction: int = 50  # percent of ln(turns + 1) * ln(steps tried + 1) that a late step loses
    history_weight: int = 200  # the most that cut-offs can add to a step's guess
    block_cost: int = 2  # the depth that blocking a mill uses up
    threat_cost: int = 4  # the same for placing or flying so as to make an open two
    futility_margin: int = 60  # for each turn left, the lead over beta that ends a search
    null_reduction: int = 8  # the depth saved when the mover passes; 0 never passes
    aspiration: int = 25  # how far a score is expected to move from one pass to the next
    hopeless_margin: int = 0  # for each turn left, the lag behind alpha that ends quiet steps
    unknown_reduction: int = 0  # the depth lost by a position that the table has no step for
    mill_cost: int = 4
    flying_margin: int = 100
    forcing_spared: int = 99


SETTINGS: dict[BoardName, Settings] = {"cube": Settings(), "classic": Settings()}
