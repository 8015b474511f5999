"""The search's tunable parameters. `python -m bench.morris.match` plays one set against another.

Depths are in quarters of a turn, and scores in hundredths of a piece.
"""

from typing import NamedTuple

from kmcore.morris.values import BoardName


class SearchParams(NamedTuple):
    max_turns: int = 60  # of iterative deepening
    qsearch_turns: int = 2  # of mills, that the quiescence search plays out
    aspiration_delta: int = 25  # half the width of the first aspiration window
    history_weight: int = 220  # the most that the history heuristic adds to a step's score
    block_depth: int = 3  # what blocking a mill costs, in place of a turn: a fractional extension
    iir_depth: int = 4  # internal iterative reduction

    # Late move pruning.
    lmp: bool = True  # False searches every step
    lmp_base: int = 4  # the quiet steps searched are lmp_base + lmp_growth * turns² / 4
    lmp_growth: int = 4
    lmp_forcing_percent: int = 100  # the share of those, where there is a forcing step
    lmp_captures: int = 4  # the captures searched are 1 + lmp_captures * (turns + 1) / 4
    lmp_root_factor: int = 3  # the root searches this many times the usual steps

    # Late move reductions.
    lmr_scale: int = 80  # percent of ln(turns + 1) * ln(move count + 1), in turns
    lmr_policy: int = 7  # the further depth lost by a step 4 logits below the best quiet one
    lmr_forcing_percent: int = 70  # of the reduction, for a forcing step
    lmr_eval: int = 0  # the depth lost by a node for each 1,024 between evaluation and window

    # Futility pruning. Each margin is for one turn of remaining depth.
    futility_turns: int = 3  # the greatest depth at which it applies
    rfp_margin: int = 50  # reverse futility: the lead over beta that fails high at once
    fp_margin: int = 20  # the deficit under alpha that leaves only one quiet step
    probcut_margin: int = 0  # by which ProbCut's shallow search must miss the window; 0 is off

    # Early stopping. Each percentage is of the budget.
    early_stop: bool = True  # False uses it all, unless there is a proof or only one step
    settle_turns: int = 14  # the least depth at which a step counts as stable or forced
    stable_percent: int = 40  # after which a step that has always been the best is played
    unstable_percent: int = 100  # and one that has only just become the best
    one_sided_score: int = 1000  # a lead that halves both; 0 is off
    forced_percent: int = 4  # after which a forced step is played
    forced_margin: int = 300  # by which a forced step leads every other


PARAMS: dict[BoardName, SearchParams] = {
    "cube": SearchParams(),
    "classic": SearchParams(
        aspiration_delta=40,
        history_weight=96,
        block_depth=2,
        lmp_growth=2,
        lmp_forcing_percent=25,
        lmp_captures=6,
        lmr_policy=6,
        lmr_eval=48,
        rfp_margin=40,
        fp_margin=25,
        probcut_margin=60,
        settle_turns=5,
        stable_percent=50,
        one_sided_score=500,
    ),
}
