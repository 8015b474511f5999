"""The search's tunable parameters. `python -m bench.morris.match` plays one set against another.

Depths are in quarters of a turn, and scores in hundredths of a piece.
"""

from typing import NamedTuple

from kmcore.morris.values import BoardName


class SearchParams(NamedTuple):
    max_turns: int = 60  # of iterative deepening
    qsearch_turns: int = 2  # of mills, that the quiescence search plays out
    aspiration_delta: int = 40  # half the width of the first aspiration window
    history_weight: int = 500  # the most that the history heuristic adds to a step's score
    block_depth: int = 2  # what blocking a mill costs, in place of a turn: a fractional extension
    iir_depth: int = 4  # internal iterative reduction

    # Late move pruning.
    lmp: bool = True  # False searches every step
    lmp_base: int = 4  # the quiet steps searched are lmp_base + lmp_growth * turns² / 4
    lmp_growth: int = 2
    lmp_forcing_percent: int = 100  # the share of those, where there is a forcing step
    lmp_captures: int = 4  # the captures searched are 1 + lmp_captures * (turns + 1) / 4

    # Late move reductions.
    lmr_scale: int = 60  # percent of ln(turns + 1) * ln(move count + 1), in turns
    lmr_policy: int = 8  # the further depth lost by a step that scores 512 below the best quiet one

    # Futility pruning. Each margin is for one turn of remaining depth.
    futility_turns: int = 3  # the greatest depth at which it applies
    rfp_margin: int = 50  # reverse futility: the lead over beta that fails high at once
    fp_margin: int = 50  # the deficit under alpha that leaves only one quiet step


PARAMS: dict[BoardName, SearchParams] = {
    "cube": SearchParams(),
    "classic": SearchParams(
        history_weight=300,
        lmp_forcing_percent=25,
        lmp_captures=6,
        lmr_scale=80,
        rfp_margin=40,
    ),
}
